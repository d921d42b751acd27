package ranking

// A FileFeature is one measure of how a file matches a request. Most run from 0 to 1, where 1
// is the best file's value.
type FileFeature int

// The features of a file. Those before [Signals] are measured for every file of the tree.
const (
	SharesWords      FileFeature = iota // BM25 of all the request's words
	SharesTitle                         // BM25 of the title's
	SharesSpans                         // BM25 of the words and names in backticks
	SharesPairs                         // BM25 of pairs of words, as in a quoted message
	UsesNames                           // BM25 of whole identifiers
	HasPassage                          // the title's words stand close together
	DefinesTitle                        // the title's words are in names that it defines
	DefinesNames                        // it defines an identifier of the request
	NameMatches                         // its name is made of the request's words
	SharesProse                         // BM25 of the words outside code blocks
	DefinesTitleName                    // it defines an identifier of the title
	DefinesProseName                    // it defines an identifier of the prose
	WholeNameInTitle                    // its whole name is an identifier or a word of the title
	WholeNameInBody                     // its whole name is an identifier of the body
	FolderInTitle                       // its folders are named with the title's words
	CoversTitle                         // the title's words that it has at all
	IsMentioned                         // its path is in pasted text or in an aside
	IsInTrace                           // it is in a stack trace
	NameInTitle                         // its name is made of the title's
	FolderMatches                       // its folders are named with the request's words
	IsNamed                             // the request gives its path
	IsFrame                             // it is in a stack trace, and the innermost frame counts most
	Branches                            // the logarithm of the number of its branches
	Length                              // the logarithm of the number of its words
	IsBesideBest                        // it is in the folder of one of the best files
	IsUsedByBest                        // one of the best files imports it, or uses its name
	HasLikeTest                         // its own test reads like the request
	FileFeatures                        // the number of features

	Signals = Branches
)

// FileNames are the names of the features in weights.yaml.
var FileNames = []string{
	SharesWords: "sharesWords", SharesTitle: "sharesTitle", SharesSpans: "sharesSpans", SharesPairs: "sharesPairs",
	UsesNames: "usesNames", HasPassage: "hasPassage", DefinesTitle: "definesTitle", DefinesNames: "definesNames",
	NameMatches: "nameMatches", NameInTitle: "nameInTitle", FolderMatches: "folderMatches", IsNamed: "isNamed", IsFrame: "isFrame",
	SharesProse: "sharesProse", DefinesTitleName: "definesTitleName", DefinesProseName: "definesProseName", WholeNameInTitle: "wholeNameInTitle",
	WholeNameInBody: "wholeNameInBody", FolderInTitle: "folderInTitle", CoversTitle: "coversTitle", IsMentioned: "isMentioned", IsInTrace: "isInTrace",
	Branches: "branches", Length: "length", IsBesideBest: "isBesideBest", IsUsedByBest: "isUsedByBest", HasLikeTest: "hasLikeTest",
}

// A PlaceFeature is one measure of how a place matches a request.
type PlaceFeature int

// The features of a place. Those before [PlaceSignals] are divided by the best place's value.
const (
	PlaceWords      PlaceFeature = iota // BM25 of all the request's words
	PlaceTitle                          // BM25 of the title's
	PlaceSpans                          // BM25 of the words and names in backticks
	PlacePairs                          // BM25 of pairs of words
	PlaceNames                          // BM25 of whole identifiers
	CodeHasTitle                        // the title's words that are in its code, and not only in comments
	NameHasTitle                        // the title's words that are in its name
	NameHasWords                        // the request's words that are in its name
	PlaceProse                          // BM25 of the words outside code blocks
	CodeHasWords                        // the request's words that are in its code
	UsesProseNames                      // the identifiers of the prose that are in its code
	NamedInTitle                        // the title has its name
	NamedInProse                        // the prose has its name, written as code
	NamedInCode                         // a code block has its name
	NamedWithParent                     // the request has its name after its parent's, as in Bucket.take
	ParentIsNamed                       // the request has the name of its type
	IsCalledByNamed                     // a place that the request names uses its name
	InTrace                             // it is in a stack trace
	TraceDepth                          // the same, divided by its distance from the innermost frame
	HasCitedLine                        // the request gives the number of one of its lines
	HasMessage                          // it has a string that the request quotes
	HasQuotedCode                       // it has lines that the request quotes
	CodeLines                           // the logarithm of the number of its lines of code
	PlaceBranches                       // the logarithm of the number of its branches
	IsFunction                          // it is a function or a part of one
	IsOutside                           // it is outside all definitions
	IsConstructor                       // it is a constructor
	IsInlineTest                        // it is a test within a source file
	FileScore                           // the score of its file, which [Weights.Rank] fills in
	PlaceFeatures                       // the number of features

	PlaceSignals = NamedInTitle
)

// PlaceFeatureNames are the names of the features in weights.yaml.
var PlaceFeatureNames = []string{
	PlaceWords: "sharesWords", PlaceTitle: "sharesTitle", PlaceSpans: "sharesSpans", PlacePairs: "sharesPairs", PlaceNames: "usesNames",
	PlaceProse: "sharesProse", CodeHasWords: "codeHasWords", UsesProseNames: "usesProseNames",
	CodeHasTitle: "codeHasTitle", NameHasTitle: "nameHasTitle", NameHasWords: "nameHasWords",
	NamedInTitle: "namedInTitle", NamedInProse: "namedInProse", NamedInCode: "namedInCode", NamedWithParent: "namedWithParent",
	ParentIsNamed: "parentIsNamed", IsCalledByNamed: "isCalledByNamed", InTrace: "inTrace", TraceDepth: "traceDepth",
	HasCitedLine: "hasCitedLine", HasMessage: "hasMessage", HasQuotedCode: "hasQuotedCode", CodeLines: "codeLines",
	PlaceBranches: "branches", IsFunction: "isFunction", IsOutside: "isOutside", IsConstructor: "isConstructor",
	IsInlineTest: "isInlineTest", FileScore: "fileScore",
}
