package ranking

// A FileFeature is one measure of how a file matches a request. Most run from 0 to 1, where 1
// is the best file's value.
type FileFeature int

// The features of a file. Those before [Signals] depend on the request and on this file alone.
const (
	SharesWords      FileFeature = iota // BM25 of all the request's words
	SharesProse                         // BM25 of the words outside code blocks
	SharesTitle                         // BM25 of the title's words
	CoversTitle                         // the title's words that it has at all
	SharesSpans                         // BM25 of the words and names in backticks
	SharesPairs                         // BM25 of pairs of words, as in a quoted message
	UsesNames                           // BM25 of whole identifiers
	HasPassage                          // the title's words stand close together
	DefinesTitle                        // the title's words are in names that it defines
	DefinesNames                        // it defines an identifier of the request
	DefinesProseName                    // it defines an identifier of the prose
	NameMatches                         // its name is made of the request's words
	WholeNameInBody                     // its whole name is an identifier of the body
	FolderMatches                       // its folders are named with the request's words
	FolderInTitle                       // its folders are named with the title's words
	IsNamed                             // the request gives its path
	IsMentioned                         // its path is in pasted text or in an aside
	IsInTrace                           // it is in a stack trace
	IsFrame                             // the same, divided by its distance from the innermost frame
	Branches                            // the logarithm of the number of its branches
	IsBesideBest                        // it is in the folder of one of the best files
	IsUsedByBest                        // one of the best files imports it, or uses its name
	HasLikeTest                         // its own test reads like the request
	FileFeatures                        // the number of features

	Signals = Branches
)

// FileFeatureNames are the names of the features in weights.yaml.
var FileFeatureNames = []string{
	SharesWords: "sharesWords", SharesProse: "sharesProse", SharesTitle: "sharesTitle", CoversTitle: "coversTitle",
	SharesSpans: "sharesSpans", SharesPairs: "sharesPairs", UsesNames: "usesNames", HasPassage: "hasPassage",
	DefinesTitle: "definesTitle", DefinesNames: "definesNames", DefinesProseName: "definesProseName",
	NameMatches: "nameMatches", WholeNameInBody: "wholeNameInBody", FolderMatches: "folderMatches", FolderInTitle: "folderInTitle",
	IsNamed: "isNamed", IsMentioned: "isMentioned", IsInTrace: "isInTrace", IsFrame: "isFrame",
	Branches: "branches", IsBesideBest: "isBesideBest", IsUsedByBest: "isUsedByBest", HasLikeTest: "hasLikeTest",
}

// A PlaceFeature is one measure of how a place matches a request.
type PlaceFeature int

// The features of a place. Those before [PlaceSignals] are divided by the best place's value, and
// those before [PlaceMatches] say how it matches the request.
const (
	PlaceWords      PlaceFeature = iota // BM25 of all the request's words
	PlaceProse                          // BM25 of the words outside code blocks
	PlaceTitle                          // BM25 of the title's words
	PlaceSpans                          // BM25 of the words and names in backticks
	PlacePairs                          // BM25 of pairs of words
	PlaceNames                          // BM25 of whole identifiers
	CodeHasWords                        // the request's words that are in its code, and not only in comments
	CodeHasTitle                        // the same for the title's words
	UsesProseNames                      // the same for the identifiers of the prose
	NameHasWords                        // the request's words that are in its name
	NamedInProse                        // the prose has its name, and more so if that can mean no other function
	NamedWithParent                     // the request has its name after its parent's, as in Bucket.take
	ParentIsNamed                       // the request has the name of its type
	IsCalledByNamed                     // a function that the request names calls it
	IsCalledByBest                      // one of the functions with the most words of the request calls it
	InTrace                             // it is in a stack trace
	TraceDepth                          // the same, divided by its distance from the innermost frame
	HasCitedLine                        // the request gives the number of one of its lines
	HasMessage                          // it has a string that the request quotes
	HasQuotedCode                       // it has a line that the request quotes
	CodeLines                           // the logarithm of the number of its lines of code
	PlaceBranches                       // the logarithm of the number of its branches
	IsFunction                          // it is a function or a part of one
	IsOutside                           // it is outside all definitions
	IsConstructor                       // it is a constructor
	FileScore                           // how far its file is behind the best, which [Weights.Rank] fills in
	PlaceFeatures                       // the number of features

	PlaceSignals = NamedInProse
	PlaceMatches = CodeLines
)

// PlaceFeatureNames are the names of the features in weights.yaml.
var PlaceFeatureNames = []string{
	PlaceWords: "sharesWords", PlaceProse: "sharesProse", PlaceTitle: "sharesTitle", PlaceSpans: "sharesSpans",
	PlacePairs: "sharesPairs", PlaceNames: "usesNames", CodeHasWords: "codeHasWords", CodeHasTitle: "codeHasTitle",
	UsesProseNames: "usesProseNames", NameHasWords: "nameHasWords", NamedInProse: "namedInProse", NamedWithParent: "namedWithParent",
	ParentIsNamed: "parentIsNamed", IsCalledByNamed: "isCalledByNamed", IsCalledByBest: "isCalledByBest",
	InTrace: "inTrace", TraceDepth: "traceDepth", HasCitedLine: "hasCitedLine", HasMessage: "hasMessage", HasQuotedCode: "hasQuotedCode",
	CodeLines: "codeLines", PlaceBranches: "branches", IsFunction: "isFunction", IsOutside: "isOutside", IsConstructor: "isConstructor",
	FileScore: "fileScore",
}
