package symbols

import (
	_ "embed"
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
)

// A language is one entry of languages.yaml, which describes the fields.
type language struct {
	Endings       embedded.WordSet
	Comments      []string
	BlockComments [][2]string `yaml:"blockComments"`
	Quotes        string
	LongStrings   [][2]string `yaml:"longStrings"`
	RegexLiterals bool        `yaml:"regexLiterals"`
	Definitions   []definitionRule
	Constant      pattern
	Private       pattern
	Scope         Scope
}

type definitionRule struct {
	Kind    Kind
	Braces  bool
	Pattern pattern
}

// A pattern is compiled on first use, because a search needs those of one or two languages.
type pattern struct{ compiled func() *regexp.Regexp }

func (p *pattern) UnmarshalText(text []byte) error {
	source := string(text)
	p.compiled = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
	return nil
}

type languageTable struct {
	Languages                 []language
	Statements, Continuations embedded.WordSet
}

//go:embed languages.yaml
var languagesYAML []byte

var table = embedded.YAML[languageTable](languagesYAML)

func languageOf(file string) *language {
	ending := strings.ToLower(path.Ext(file))
	if found := lists.Find(table().Languages, func(l language) bool { return l.Endings[ending] }); found != nil {
		return found
	}
	return &table().Languages[0]
}

// definitionIn returns what a statement defines, given its first and its last line.
func (l *language) definitionIn(first, last string) (Definition, bool) {
	const maxHeader = 300 // A longer line is data, and would make the patterns slow.
	if len(first) > maxHeader || table().Statements[firstWord(first)] {
		return Definition{}, false
	}
	endsInBrace := strings.HasSuffix(strings.TrimRight(last, ",;"), "}") || strings.HasPrefix(last, "} ") && !strings.Contains(last, ")")
	for _, rule := range l.Definitions {
		if rule.Braces && !endsInBrace {
			continue
		}
		re := rule.Pattern.compiled()
		groups := re.FindStringSubmatch(first)
		if groups == nil || groups[re.SubexpIndex("name")] == "function" {
			continue
		}
		d := Definition{Kind: rule.Kind, Name: groups[re.SubexpIndex("name")]}
		if in := re.SubexpIndex("in"); in >= 0 {
			d.Parent = groups[in]
		}
		return d, true
	}
	return Definition{}, false
}

// firstWord returns the letters, digits and underscores with which the text starts.
func firstWord(text string) string {
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return text[:len(text)-len(rest)]
}
