# Written by internal/fit. docs/files.md says how, and from which data.
file:
  sharesWords: 0.741
  sharesProse: 0.965
  sharesTitle: 0.758
  coversTitle: 0.358
  sharesSpans: 0.880
  sharesPairs: 1.236
  usesNames: 0.625
  hasPassage: 1.073
  definesTitle: 0.635
  definesNames: 0.000
  definesProseName: 0.828
  nameMatches: 1.192
  wholeNameInBody: 0.558
  folderMatches: 0.488
  folderInTitle: 0.439
  isNamed: 1.661
  isMentioned: 0.180
  isInTrace: 0.502
  isFrame: 2.016
  branches: 0.308
  isBesideBest: 0.717
  isUsedByBest: 0.668
  hasLikeTest: 0.539
place:
  sharesWords: 0.184
  sharesProse: 0.607
  sharesTitle: 0.632
  sharesSpans: 0.744
  sharesPairs: 0.693
  usesNames: 0.552
  codeHasWords: 1.155
  codeHasTitle: 0.479
  usesProseNames: 0.328
  nameHasWords: 1.178
  namedInProse: 0.431
  namedWithParent: 0.161
  parentIsNamed: 0.380
  isCalledByNamed: 1.042
  isCalledByBest: 0.190
  inTrace: 0.636
  traceDepth: 1.011
  hasCitedLine: 1.196
  hasMessage: 0.793
  hasQuotedCode: 0.366
  codeLines: 0.532
  branches: 0.183
  isFunction: 0.117
  isOutside: 1.259
  isConstructor: 0.004
  fileScore: 0.586
feedback:
  fileScore: 0.521
  bestPlace: 0.365
confidence:
  constant: 0.342
  fileOdds: 0.764
  placesInFile: 0.866
threshold:
  shown: 0.520
