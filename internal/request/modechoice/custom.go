package modechoice

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// A Chooser picks among a repository's modes.
type Chooser struct {
	reader sentence.Reader
	// slugs maps each slug, in lower case, to its own spelling.
	slugs  map[string]string
	custom []mode.Mode
	// evidence gives, for a term, its weight for each custom mode that has it.
	evidence map[string][]weighted
}

type weighted struct {
	mode   int
	weight float64
}

var builtinSlugs = []string{mode.Architect, mode.Ask, mode.Code, mode.Debug, mode.Docs, mode.Orchestrator, mode.Review, mode.Test}

// maxModesPerTerm is how many modes may share a term before it is ignored.
const maxModesPerTerm = 4

// New returns a chooser for texts in the reader's language.
func New(reader sentence.Reader, modes mode.Set) *Chooser {
	c := &Chooser{reader: reader, slugs: map[string]string{}, evidence: map[string][]weighted{}}
	for _, slug := range builtinSlugs {
		c.slugs[slug] = slug
	}
	for _, m := range modes {
		// A mode that replaces a built-in one gets that one's tasks already.
		if m.Custom && !slices.Contains(builtinSlugs, m.Slug) {
			c.slugs[strings.ToLower(m.Slug)] = m.Slug
			c.addMode(m)
		}
	}
	return c
}

// addMode weighs a mode's words. A proper name is enough to choose the mode, and so is a word
// in both its name and its purpose. It takes two other words, or more if the purpose is long.
func (c *Chooser) addMode(m mode.Mode) {
	purpose := c.keywords(cmp.Or(m.WhenToUse, m.Description, shorten.Prefix(m.RoleDefinition, 300)))
	name := c.keywords(m.Slug + " " + m.Name)
	weights := map[string]float64{}
	for _, term := range purpose {
		weights[term] = min(1, 16/float64(len(purpose)))
	}
	for _, term := range c.keywords(properNames(m.WhenToUse)) {
		weights[term] = minScore
	}
	for _, term := range name {
		weights[term] += 1 + 1/float64(len(name))/2
	}
	if len(name) == 1 {
		weights[name[0]] = max(weights[name[0]], minScore)
	}
	for term, weight := range weights {
		if len(c.evidence[term]) <= maxModesPerTerm {
			c.evidence[term] = append(c.evidence[term], weighted{len(c.custom), weight})
		}
	}
	c.custom = append(c.custom, m)
}

// properNames returns the words of a short text that have a capital in the middle
// of a sentence, such as "Helm". A long text has too many of them to be useful.
func properNames(text string) string {
	const maxWords = 30
	words := strings.Fields(text)
	var names []string
	for i := 1; i < len(words) && len(words) <= maxWords; i++ {
		word := words[i]
		if 'A' <= word[0] && word[0] <= 'Z' && word != strings.ToUpper(word) && !strings.ContainsAny(words[i-1], ".:!-*") {
			names = append(names, word)
		}
	}
	if len(names)*2 > len(words) && len(words) > 4 { // a heading in title case
		return ""
	}
	return strings.Join(names, " ")
}

func (c *Chooser) keywords(text string) []string {
	return c.reader.TermsWithout(lexicon.Commonplace, text)
}

// minScore is the score that a custom mode needs to be chosen.
const minScore = 2

// Best returns the custom mode that fits the text better than the built-in
// one, or else the built-in one.
func (c *Chooser) Best(text, builtin string) string {
	if len(c.custom) == 0 {
		return builtin
	}
	scores := map[int]float64{}
	for _, term := range c.keywords(text) {
		if modes := c.evidence[term]; len(modes) <= maxModesPerTerm {
			for _, w := range modes {
				scores[w.mode] += w.weight
			}
		}
	}
	best, most := -1, 0.0
	for i, score := range scores {
		if score >= c.scoreNeeded(c.custom[i], builtin) && (score > most || score == most && i < best) {
			best, most = i, score
		}
	}
	if best < 0 {
		return builtin
	}
	return c.custom[best].Slug
}

// scoreNeeded is higher for a mode that might not be allowed to do the work.
func (c *Chooser) scoreNeeded(m mode.Mode, builtin string) float64 {
	cannotEdit := slices.Contains([]string{mode.Code, mode.Test, mode.Docs}, builtin) && !m.May(mode.Edit)
	purpose := Builtin(c.reader, m.Name)
	if cannotEdit || !slices.Contains([]string{"", mode.Code, builtin}, purpose) {
		return 2 * minScore
	}
	return minScore
}

// CutTag finds "[slug]" or "(mode: slug)" and returns the slug, and the text without it.
func (c *Chooser) CutTag(text string) (slug, rest string) {
	text, original := japaneseBrackets.Replace(text), text
	masked := language.Mask(shorten.Prefix(text, sentence.MaxBytes))
	for start := range len(masked) {
		if masked[start] != '[' && masked[start] != '(' {
			continue
		}
		end := start + strings.IndexAny(masked[start:min(len(masked), start+80)], "])")
		if end < start {
			continue
		}
		inner := strings.ToLower(strings.ReplaceAll(text[start+1:end], "モード", "mode"))
		name := strings.Trim(strings.TrimSuffix(strings.TrimPrefix(inner, "mode"), "mode"), " :=`")
		if c.slugs[inner] != "" {
			name = inner
		}
		isIndex := start > 0 && masked[start-1] < utf8.RuneSelf && strings.IndexByte(" ]", masked[start-1]) < 0 // items[dba]
		if slug = c.slugs[name]; slug != "" && !isIndex {
			return slug, strings.TrimSpace(strings.TrimSpace(text[:start]) + " " + strings.TrimLeft(text[end+1:], " :"))
		}
	}
	return "", original
}

var japaneseBrackets = strings.NewReplacer("【", "[", "】", "]")
