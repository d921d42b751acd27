# Written by internal/fit. docs/contributing.md says how, and docs/figures.md from which data.
file:
  sharesWords: 0.743
  sharesProse: 0.960
  sharesTitle: 0.756
  coversTitle: 0.364
  sharesSpans: 0.872
  sharesPairs: 1.239
  usesNames: 0.622
  hasPassage: 1.073
  definesTitle: 0.640
  definesNames: 0.000
  definesProseName: 0.828
  nameMatches: 1.201
  wholeNameInBody: 0.555
  folderMatches: 0.493
  folderInTitle: 0.432
  isNamed: 1.662
  isMentioned: 0.179
  isInTrace: 0.502
  isFrame: 2.015
  branches: 0.308
  isBesideBest: 0.727
  isUsedByBest: 0.670
  hasLikeTest: 0.534
place:
  sharesWords: 0.183
  sharesProse: 0.604
  sharesTitle: 0.635
  sharesSpans: 0.746
  sharesPairs: 0.694
  usesNames: 0.553
  codeHasWords: 1.158
  codeHasTitle: 0.477
  usesProseNames: 0.330
  nameHasWords: 1.176
  namedInProse: 0.430
  namedWithParent: 0.161
  parentIsNamed: 0.380
  isCalledByNamed: 1.038
  isCalledByBest: 0.203
  inTrace: 0.636
  traceDepth: 1.011
  hasCitedLine: 1.196
  hasMessage: 0.791
  hasQuotedCode: 0.365
  codeLines: 0.531
  branches: 0.183
  isFunction: 0.114
  isOutside: 1.257
  isConstructor: 0.004
  fileScore: 0.585
feedback:
  fileScore: 0.518
  bestPlace: 0.365
confidence:
  constant: 0.330
  fileOdds: 0.762
  placesInFile: 0.887
threshold:
  shown: 0.580
