package lexicon

// A Cue is what a phrase signals. Names with a dot form a family. The comments
// in en.txt say what each one is for.
type Cue string

// Cues about sections, lists and tables.
const (
	Role         Cue = "role"
	WorkLead     Cue = "lead.work"
	Choice       Cue = "lead.choice"
	Announcement Cue = "announcement"
	Phase        Cue = "phase"
	Sequence     Cue = "sequence"
	Column       Cue = "column"
	Done         Cue = "status.done"
	Dropped      Cue = "status.dropped"
	Prompt       Cue = "residue.prompt"
	Blank        Cue = "residue.blank"
	Pledge       Cue = "residue.pledge"
	Routine      Cue = "residue.routine"
	Option       Cue = "residue.option"
	Field        Cue = "residue.field"
	Reference    Cue = "reference"
)

// Cues about what a sentence does.
const (
	WorkVerb      Cue = "verb.work"
	PlainVerb     Cue = "verb.plain"
	UserVerb      Cue = "verb.user"
	Irregular     Cue = "irregular"
	Determiner    Cue = "determiner"
	Finite        Cue = "finite"
	Filler        Cue = "filler"
	Tail          Cue = "tail"
	Preface       Cue = "preface"
	Condition     Cue = "condition"
	Courtesy      Cue = "courtesy"
	Opener        Cue = "ask"
	Wish          Cue = "ask.wish"
	Hedge         Cue = "ask.hedge"
	Object        Cue = "object"
	Praise        Cue = "praise"
	Passive       Cue = "passive"
	Expectation   Cue = "expectation"
	Reporter      Cue = "reporter"
	Remaining     Cue = "remaining"
	Prohibition   Cue = "prohibition"
	Preservation  Cue = "preservation"
	Unchanged     Cue = "unchanged"
	Alteration    Cue = "alteration"
	Bridge        Cue = "bridge"
	Inquiry       Cue = "inquiry"
	Joint         Cue = "joint"
	Aside         Cue = "aside"
	Ending        Cue = "ending"
	Conjugation   Cue = "conjugation"
	Abbreviation  Cue = "abbreviation"
	ProperNoun    Cue = "proper"
	Vague         Cue = "vague"
	Link          Cue = "link"
	After         Cue = "order.after"
	Before        Cue = "order.before"
	Order         Cue = "order"
	Prerequisite  Cue = "prerequisite"
	EverythingYet Cue = "everything"
)

// Cues about the kind, mode and weight of the work.
const (
	Label    Cue = "label"
	Headline Cue = "headline"
	Tone     Cue = "tone"
	Act      Cue = "act"
	Topic    Cue = "topic"
	Boundary Cue = "boundary"
	Generic  Cue = "generic"
	Risk     Cue = "risk"
	Trivial  Cue = "trivial"
	Broad    Cue = "broad"
	Surface  Cue = "surface"
	Evidence Cue = "evidence"
	Repair   Cue = "repair"
)
