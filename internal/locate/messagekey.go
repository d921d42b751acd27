package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/symbols"
)

// followMessageKeys moves a quoted message from a constant or a table to the functions that
// report it by its key, if there are few. They decide when it appears.
func (s *placeSearch) followMessageKeys() {
	const maxTables = 5
	if s.query.isAboutWording {
		return // The text itself is to change.
	}
	tables := lists.Filter(s.all, func(c *candidate) bool { return c.message != "" && c.Kind != symbols.Function })
	for _, table := range lists.First(tables, maxTables) {
		keys := table.messageKeys()
		users := lists.Filter(s.all, func(c *candidate) bool {
			return c.Kind == symbols.Function && slices.ContainsFunc(keys, c.reports) && s.mayBeShown(c)
		})
		if len(users) == 0 || len(users) > maxCopies {
			continue
		}
		for _, c := range users {
			c.message, c.raises = table.message, true
		}
		table.message, table.isPassedOver = "", true
	}
}

var (
	// keyBefore matches `const errTooLong =` and `"tooLong":`.
	keyBefore = regexp.MustCompile(`^(?:\w+ )*["']?([\w-]+)["']?\s*[:=]`)
	// keyAfter matches a line that is only `"too-long",`, and the variant below Rust's #[error("…")].
	keyAfter = regexp.MustCompile(`^["']?([\w-]+)["']?(?:,$|\(.*\),$| \{)`)
)

// messageKeys returns the names that the candidate gives to its message, but for plain words.
func (c *candidate) messageKeys() []string {
	i := c.messageLine
	line := c.lines[i].Code
	keys := []string{firstGroup(keyBefore, line)}
	startsWithString := strings.IndexAny(line, "\"'`") == 0 && keys[0] == ""
	if startsWithString && i > 0 {
		keys = append(keys, firstGroup(keyBefore, c.lines[i-1].Code))
	}
	if (startsWithString || strings.HasPrefix(line, "#[")) && i+1 < len(c.lines) {
		keys = append(keys, firstGroup(keyAfter, c.lines[i+1].Code))
	}
	return lists.Filter(keys, func(key string) bool {
		return key != "" && (isCompound(key) || strings.ContainsAny(key, "-0123456789"))
	})
}

// reports is true if the place raises, returns or reports what the key names, and does not only test for it.
func (p *place) reports(key string) bool {
	for i, line := range p.lines {
		if !hasIdentifier(line.Code, key) && !slices.Contains(line.Strings, key) {
			continue
		}
		isGiven := p.hasWordBefore(i, key, words().Raising) || p.hasWordBefore(i, key, words().Reporting)
		if isGiven && !p.hasWordBefore(i, key, words().Branches) && !comparison.MatchString(line.Code) {
			return true
		}
	}
	return false
}

var comparison = regexp.MustCompile(`[=!]=|\b(?:Is|isinstance|instanceof|matches)\b`)
