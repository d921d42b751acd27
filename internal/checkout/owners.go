package checkout

import (
	"slices"
	"strings"
)

// Owners is the rules of a CODEOWNERS file.
type Owners []ownerRule

type ownerRule struct {
	pattern
	owners []string
}

// Owners reads the first CODEOWNERS file in the places where GitHub looks.
func (t Tree) Owners() Owners {
	for _, path := range []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"} {
		if t.Has(path) {
			return parseOwners(t.Text(path))
		}
	}
	return nil
}

// parseOwners passes over a line that is not valid, as GitHub does.
func parseOwners(text string) Owners {
	var rules Owners
	for _, line := range ruleLines(text) {
		const space = "\x00" // stands for an escaped space while the line is cut
		fields := strings.Fields(strings.ReplaceAll(line, `\ `, space))
		if at := slices.IndexFunc(fields, func(f string) bool { return f[0] == '#' }); at >= 0 {
			fields = fields[:at]
		}
		if len(fields) == 0 || fields[0][0] == '!' || slices.ContainsFunc(fields[1:], notOwner) {
			continue
		}
		// CODEOWNERS has no ranges: brackets are part of a name, as in app/[id]/.
		glob := strings.NewReplacer(space, " ", `\[`, `\[`, "[", `\[`).Replace(fields[0])
		rules = append(rules, ownerRule{parsePattern(glob), fields[1:]})
	}
	return rules
}

// notOwner reports whether a field is neither @user, @org/team nor an address.
func notOwner(field string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@/._+-"
	return strings.Count(field, "@") != 1 || strings.HasSuffix(field, "@") || strings.Trim(field, allowed) != ""
}

// Of returns a file's owners as they are written. The last rule that matches wins.
func (o Owners) Of(file string) []string {
	for i := len(o) - 1; i >= 0; i-- {
		rule := &o[i]
		if !strings.Contains(file, rule.literal) {
			continue
		}
		// Unlike in .gitignore, docs/* does not reach into the folders in docs.
		shallow := strings.HasSuffix(rule.glob, "/*") && !rule.dirOnly
		if shallow && rule.matches(file, false) || !shallow && rule.matchesWithin(file) {
			return append([]string(nil), rule.owners...)
		}
	}
	return nil
}
