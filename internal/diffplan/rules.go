package diffplan

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/baton-action/baton/internal/embedded"
)

// A ruleSet is rules.yaml, which describes the fields.
type ruleSet struct {
	Risks               []*risk
	SensitiveWords      string `yaml:"sensitiveWords"`
	Signals             []signal
	Branch, Import, Log *regexp.Regexp
	Public              *regexp.Regexp
	PrivatePath         *regexp.Regexp `yaml:"privatePath"`
	Exported            globs
	UpkeepTitles        []*regexp.Regexp `yaml:"upkeepTitles"`
	RemovalTitle        *regexp.Regexp   `yaml:"removalTitle"`
	NoChangelog         *regexp.Regexp   `yaml:"noChangelog"`
	ChangelogTask       *regexp.Regexp   `yaml:"changelogTask"`
	NoFragment          *regexp.Regexp   `yaml:"noFragment"`
	Unreleased, Release *regexp.Regexp

	Names struct {
		DefinesBefore    *regexp.Regexp `yaml:"definesBefore"`
		DefinesAfter     *regexp.Regexp `yaml:"definesAfter"`
		Inherits         *regexp.Regexp
		GeneratesMembers *regexp.Regexp   `yaml:"generatesMembers"`
		PastLine         *regexp.Regexp   `yaml:"pastLine"`
		PastPath         *regexp.Regexp   `yaml:"pastPath"`
		CommonFolders    embedded.WordSet `yaml:"commonFolders"`
	}
	Tests struct {
		Starts       []*regexp.Regexp
		Mark, Inline *regexp.Regexp
	}
	Migrations struct {
		Globs         globs
		Hazards       []signal
		DropsIfExists *regexp.Regexp `yaml:"dropsIfExists"`
		CreatesTable  *regexp.Regexp `yaml:"createsTable"`
		Undo          *regexp.Regexp
	}
	Workflows struct {
		Globs   globs
		Label   *regexp.Regexp
		Hazards []signal
	}
}

//go:embed rules.yaml
var rulesYAML []byte

var rules = embedded.YAML[ruleSet](rulesYAML)

// A signal is a kind of line that a reviewer should know of.
type signal struct {
	Name            string
	Pattern, Unless *regexp.Regexp
	Removed         bool
	InExistingCode  bool `yaml:"inExistingCode"`
	Minor           bool
}

// find returns the text of the pattern's last group, or else of the whole match. It returns "" if the line is not of this kind.
func (s signal) find(line string) string {
	groups := s.Pattern.FindStringSubmatch(line)
	if groups == nil || s.Unless != nil && s.Unless.MatchString(line) {
		return ""
	}
	return groups[len(groups)-1]
}

type globs []string

func (g globs) match(path string) bool {
	path = strings.ToLower(path)
	return slices.ContainsFunc(g, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
}
