# Written by internal/fit. docs/files.md says how, and from which data.
file:
  sharesWords: 0.906
  sharesProse: 0.843
  sharesTitle: 0.527
  coversTitle: 0.557
  sharesSpans: 1.006
  sharesPairs: 1.301
  usesNames: 0.750
  hasPassage: 0.920
  definesTitle: 0.740
  definesNames: 0.149
  definesProseName: 0.871
  nameMatches: 0.680
  wholeNameInBody: 0.714
  folderMatches: 0.467
  folderInTitle: 0.400
  isNamed: 1.924
  isMentioned: 0.331
  isInTrace: 0.541
  isFrame: 2.012
  branches: 0.294
  isBesideBest: 0.808
  isUsedByBest: 0.677
  hasLikeTest: 0.723
place:
  sharesWords: 0.477
  sharesProse: 0.447
  sharesTitle: 0.562
  sharesSpans: 0.827
  sharesPairs: 0.807
  usesNames: 0.517
  codeHasWords: 1.082
  codeHasTitle: 0.407
  usesProseNames: 0.924
  nameHasWords: 0.992
  namedInProse: 0.350
  namedWithParent: 0.143
  parentIsNamed: 0.189
  isCalledByNamed: 0.967
  isCalledByBest: 0.281
  inTrace: 0.715
  traceDepth: 0.922
  hasCitedLine: 0.991
  hasMessage: 1.282
  hasQuotedCode: 0.309
  codeLines: 0.405
  branches: 0.358
  isFunction: -0.295
  isOutside: 0.933
  isConstructor: 0.172
  fileScore: 0.618
feedback:
  fileScore: 0.614
  bestPlace: 0.298
confidence:
  constant: 0.525
  fileOdds: 0.751
  placesInFile: 0.348
  pointedTo: -0.018
threshold:
  pointedTo: 0.450
  others: 0.550
