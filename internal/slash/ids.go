package slash

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// The parts of a list of ids. Each takes its full-width form too. An id may be bold or code.
const (
	idLetters = "TtＴｔ"
	blank     = `[\t\p{Zs}]`
	fullID    = "[*`]*[" + idLetters + "][0-9０-９]+[*`]*"
	anyID     = "[*`]*[" + idLetters + "]?[0-9０-９]+[*`]*"
	dash      = `(?:[-‐‑–—−－ー~〜～]|\.\.)`
	comma     = `(?:[\s\p{Zs},，、・&]|and|と)+`
	// rangeWord stands between the ends of a range, in place of a dash.
	rangeWord = `(?:` + blank + `+(?i:to|through|thru)` + blank + `+|` + blank + `*から` + blank + `*)`
	// rangeEnd is what follows a range's first id among other words.
	rangeEnd = `(?:` + dash + anyID + `|` + rangeWord + fullID + `)(?:まで)?`

	// anyItem is an id or a range in a text that has nothing but ids. Among other
	// words an id needs its "T" and a dash has no spaces, as in fullItem.
	anyItem  = `(` + anyID + `)(?:(?:` + blank + `*` + dash + blank + `*|` + rangeWord + `)(` + anyID + `)(?:まで)?)?`
	fullItem = fullID + `(?:` + rangeEnd + `)?`
	fullList = fullItem + `(?:` + comma + fullItem + `)*`
	// finalList ends a text, so its dashes may have spaces.
	finalList = fullList + `(?:` + blank + `*` + dash + blank + `*` + fullID + `)?`
	wordEnd   = `(?:$|[^0-9A-Za-z０-９])`
)

// lazyPattern compiles on first use, so that a hook's start does not pay for it.
func lazyPattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	idOrRange   = lazyPattern(anyItem)
	onlyIDs     = lazyPattern(`^\s*` + anyItem + `(?:(?:` + comma + `|[/／;；+]\s*)+` + anyItem + `)*[\s\p{Zs}.。．,，、]*$`)
	leadingID   = lazyPattern(`^(` + anyID + `(?:` + dash + anyID + `)?)` + wordEnd)
	leadingList = lazyPattern(`^(` + anyID + `(?:` + rangeEnd + `)?(?:` + comma + fullItem + `)*)` + wordEnd)
	// joiner is the punctuation between the ids and the text that follows them.
	joiner = lazyPattern(`^(?:[:：,，、。]|\.(?:\s|$)|` + blank + `*[-–—:：]+` + blank + `)`)
)

// readIDList returns the ids of a text that has nothing else. It adds those inside ranges to c.Implied.
func (c *Command) readIDList(text string) (ids []string, ok bool) {
	if !onlyIDs().MatchString(text) {
		return nil, false
	}
	for _, match := range idOrRange().FindAllStringSubmatch(text, -1) {
		first, last := idNumber(match[1]), idNumber(match[1])
		if match[2] != "" {
			last = idNumber(match[2])
		}
		if first == 0 || last < first {
			return nil, false
		}
		if max(len(ids), len(c.Implied))+last-first >= plan.MaxTasks {
			c.Passed = Limit{"tasks", plan.MaxTasks}
			return nil, false
		}
		for n := first; n <= last; n++ {
			ids = append(ids, plan.ID(n))
			if n != first && n != last {
				c.Implied = append(c.Implied, plan.ID(n))
			}
		}
	}
	return lists.Unique(ids), true
}

// idNumber returns the number of an id as it was typed, or 0.
func idNumber(typed string) int {
	id, _ := plan.ParseID(strings.Trim(norm.NFKC.String(typed), "*`"))
	return plan.Number(id)
}

// cutID splits a text after the id or the range that it starts with.
func cutID(text string) (id, rest string) { return cutAfter(leadingID(), text, text) }

// cutIDList splits a text after the ids that its first line starts with.
func cutIDList(text string) (ids, rest string) {
	line, following, _ := strings.Cut(text, "\n")
	if onlyIDs().MatchString(line) {
		return line, following
	}
	return cutAfter(leadingList(), line, text)
}

// cutAfter splits the text after the pattern's first group, which it looks for in head, the text's beginning.
func cutAfter(pattern *regexp.Regexp, head, text string) (match, rest string) {
	groups := pattern.FindStringSubmatch(head)
	if groups == nil {
		return "", text
	}
	return groups[1], strings.TrimSpace(joiner().ReplaceAllString(text[len(groups[1]):], ""))
}
