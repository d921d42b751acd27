# Written by internal/fit. docs/files.md says how, and from which data.
file:
  sharesWords: 0.917
  sharesProse: 0.851
  sharesTitle: 0.547
  coversTitle: 0.560
  sharesSpans: 0.954
  sharesPairs: 1.312
  usesNames: 0.709
  hasPassage: 0.922
  definesTitle: 0.745
  definesNames: 0.208
  definesProseName: 0.824
  nameMatches: 0.689
  wholeNameInBody: 0.735
  folderMatches: 0.464
  folderInTitle: 0.420
  isNamed: 1.922
  isMentioned: 0.331
  isInTrace: 0.533
  isFrame: 2.005
  branches: 0.293
  isBesideBest: 0.812
  isUsedByBest: 0.664
  hasLikeTest: 0.715
place:
  sharesWords: 0.466
  sharesProse: 0.457
  sharesTitle: 0.572
  sharesSpans: 0.871
  sharesPairs: 0.804
  usesNames: 0.534
  codeHasWords: 1.105
  codeHasTitle: 0.438
  usesProseNames: 0.800
  nameHasWords: 0.979
  namedInProse: 0.400
  namedWithParent: 0.115
  parentIsNamed: 0.226
  isCalledByNamed: 0.959
  isCalledByBest: 0.294
  inTrace: 0.725
  traceDepth: 0.942
  hasCitedLine: 0.982
  hasMessage: 1.272
  hasQuotedCode: 0.298
  codeLines: 0.398
  branches: 0.376
  isFunction: -0.307
  isOutside: 0.984
  isConstructor: 0.156
  fileScore: 0.598
feedback:
  fileScore: 0.596
  bestPlace: 0.310
confidence:
  constant: 0.597
  fileOdds: 0.703
  placesInFile: 0.522
  pointedTo: -0.235
threshold:
  pointedTo: 0.450
  others: 0.600
