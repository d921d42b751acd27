# Written by internal/fit. docs/files.md says how, and from which data.
file:
  sharesWords: 1.395
  sharesTitle: 0.761
  sharesSpans: 1.387
  sharesPairs: 1.278
  usesNames: 0.738
  hasPassage: 1.382
  definesTitle: 0.783
  definesNames: 0.821
  nameMatches: 0.652
  nameInTitle: 0.000
  folderMatches: 0.759
  isNamed: 2.013
  isFrame: 2.564
  branches: 0.303
  length: 0.000
  isBesideBest: 0.810
  isUsedByBest: 0.630
  hasLikeTest: 0.797
place:
  sharesWords: 1.269
  sharesTitle: 0.349
  sharesSpans: 1.347
  sharesPairs: 1.023
  usesNames: 0.786
  codeHasTitle: 1.165
  nameHasTitle: 0.000
  nameHasWords: 1.123
  namedInTitle: 0.000
  namedInProse: 0.925
  namedInCode: 0.000
  namedWithParent: 0.380
  parentIsNamed: 0.312
  isCalledByNamed: 1.434
  inTrace: 0.851
  traceDepth: 0.912
  hasCitedLine: 1.443
  hasMessage: 1.730
  hasQuotedCode: 0.248
  codeLines: 0.485
  branches: 0.314
  isFunction: -0.199
  isOutside: 1.074
  isConstructor: 0.234
  isInlineTest: 0.097
  fileScore: 0.600
feedback:
  fileScore: 0.627
  bestPlace: 0.287
confidence:
  constant: 0.779
  fileOdds: 0.800
  placeShare: 0.754
  titleWordsOnly: -0.342
  usesName: -0.094
  namedOrQuoted: -0.217
threshold:
  first: 0.600
  further: 0.600
