package planner

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/terms"
)

// A chooser picks among a repository's modes.
type chooser struct {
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

// maxSharers is how many modes may share a word before it tells none apart.
const maxSharers = 4

func newChooser(reader sentence.Reader, modes mode.Set) *chooser {
	c := &chooser{reader: reader, slugs: map[string]string{}, evidence: map[string][]weighted{}}
	for _, slug := range builtinSlugs {
		c.slugs[slug] = slug
	}
	for _, m := range modes {
		// A mode that replaces a built-in one gets that one's tasks already.
		if m.Custom && !slices.Contains(builtinSlugs, m.Slug) {
			c.slugs[strings.ToLower(m.Slug)] = m.Slug
			c.learn(m)
		}
	}
	return c
}

// learn weighs a mode's words. One that is in both its name and its purpose is
// enough to choose it, as is a proper name; of the others it takes two, or more if it has very many.
func (c *chooser) learn(m mode.Mode) {
	purpose := c.telling(cmp.Or(m.WhenToUse, m.Description, shorten.Prefix(m.RoleDefinition, 300)))
	name := c.telling(m.Slug + " " + m.Name)
	weights := map[string]float64{}
	for _, term := range purpose {
		weights[term] = min(1, 16/float64(len(purpose)))
	}
	for _, term := range c.telling(properNames(m.WhenToUse)) {
		weights[term] = enough
	}
	for _, term := range name {
		weights[term] += 1 + 1/float64(len(name))/2
	}
	if len(name) == 1 {
		weights[name[0]] = max(weights[name[0]], enough)
	}
	for term, weight := range weights {
		if len(c.evidence[term]) <= maxSharers {
			c.evidence[term] = append(c.evidence[term], weighted{len(c.custom), weight})
		}
	}
	c.custom = append(c.custom, m)
}

// properNames returns the words of a short text that have a capital in the middle
// of a sentence, such as "Helm". In a long one they are too many to tell by.
func properNames(text string) string {
	const mostWords = 30
	words := strings.Fields(text)
	var names []string
	for i := 1; i < len(words) && len(words) <= mostWords; i++ {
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

func (c *chooser) telling(text string) []string {
	words := terms.Of(c.reader.Without(lexicon.Commonplace, text))
	slices.Sort(words)
	return slices.Compact(words)
}

// enough is the weight of evidence that a custom mode needs.
const enough = 2

// closest returns the custom mode that fits the text better than the built-in
// one, or else the built-in one.
func (c *chooser) closest(text, builtin string) string {
	if len(c.custom) == 0 {
		return builtin
	}
	scores := map[int]float64{}
	for _, term := range c.telling(text) {
		if sharers := c.evidence[term]; len(sharers) <= maxSharers {
			for _, w := range sharers {
				scores[w.mode] += w.weight
			}
		}
	}
	best, most := -1, 0.0
	for i, score := range scores {
		if score >= c.needed(c.custom[i], builtin) && (score > most || score == most && i < best) {
			best, most = i, score
		}
	}
	if best < 0 {
		return builtin
	}
	return c.custom[best].Slug
}

// needed is higher for a mode that might not be allowed to do the work.
func (c *chooser) needed(m mode.Mode, builtin string) float64 {
	edits := builtin == mode.Code || builtin == mode.Test || builtin == mode.Docs
	purpose := builtinMode(c.reader, m.Name)
	if edits && !m.May(mode.Edit) || purpose != "" && purpose != mode.Code && purpose != builtin {
		return 2 * enough
	}
	return enough
}

// tag finds "[slug]" or "(mode: slug)" and returns the slug, and the text without it.
func (c *chooser) tag(text string) (slug, rest string) {
	text, original := lenticular.Replace(text), text
	masked := sentence.Mask(shorten.Prefix(text, sentence.MaxBytes))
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
		if slug = c.slugs[name]; slug != "" && (start == 0 || masked[start-1] == ' ' || masked[start-1] == ']' || masked[start-1] >= 0x80) {
			return slug, strings.TrimSpace(strings.TrimSpace(text[:start]) + " " + strings.TrimLeft(text[end+1:], " :"))
		}
	}
	return "", original
}

var lenticular = strings.NewReplacer("【", "[", "】", "]")
