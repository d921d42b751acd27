package roomodes

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/textfile"
)

// MaxRuleFiles bounds the files and folders read for all modes' rules.
const MaxRuleFiles = 500

const rulesRoot = ".roo"

// litter is the endings of what editors and systems leave in a folder.
const litter = ".ds_store .bak .cache .db .lock .log .old .orig .part .pyc .swo .swp .temp .tmp ~"

var errRulesLimit = fmt.Errorf("the rules are over the limit of %d files or %d MiB, so the rest is left out", MaxRuleFiles, MaxBytes>>20)

// A rule is the text of one rules file.
type rule struct{ path, text string }

// A ruleReader reads rules within one budget for all modes.
type ruleReader struct {
	fsys         fs.FS
	files, bytes int
	spent        bool
	warnings     []Warning
}

// addRules appends each mode's rules to its instructions: the files under
// .roo/rules-{slug}, or else the file .roorules-{slug}.
func addRules(fsys fs.FS, root []fs.DirEntry, modes mode.Set) []Warning {
	r := ruleReader{fsys: fsys}
	var folders []fs.DirEntry
	if entry := find(root, rulesRoot); entry != nil && r.isDir(rulesRoot, entry) {
		folders = r.list(rulesRoot)
	}
	for i := range modes {
		m := &modes[i]
		rules := r.read(rulesRoot, find(folders, "rules-"+m.Slug))
		if len(rules) == 0 {
			rules = r.read(".", find(root, ".roorules-"+m.Slug))
		}
		if len(rules) == 0 {
			continue
		}
		slices.SortStableFunc(rules, func(a, b rule) int {
			return cmp.Compare(strings.ToLower(path.Base(a.path)), strings.ToLower(path.Base(b.path)))
		})
		parts := []string{strings.TrimSpace(m.CustomInstructions)}
		for _, rule := range rules {
			parts = append(parts, "Rules in "+rule.path+":\n\n"+rule.text)
		}
		m.CustomInstructions = strings.TrimSpace(strings.Join(parts, "\n\n"))
	}
	return r.warnings
}

// read returns the rules in an entry of dir, be it a file, a folder or nil.
func (r *ruleReader) read(dir string, entry fs.DirEntry) []rule {
	if entry == nil || r.spent || isLitter(entry.Name()) {
		return nil
	}
	name := path.Join(dir, entry.Name())
	if r.files++; r.files > MaxRuleFiles {
		r.warn(name, errTooLarge)
		return nil
	}
	if r.isDir(name, entry) {
		var rules []rule
		for _, child := range r.list(name) {
			rules = append(rules, r.read(name, child)...)
		}
		return rules
	}
	text, err := readText(r.fsys, name, entry, max(MaxBytes-r.bytes, 0))
	r.warn(name, err)
	r.bytes += len(text)
	if text = strings.TrimSpace(text); text == "" || strings.Contains(text, "\x00") {
		return nil
	}
	return []rule{{name, textfile.UnixLineEnds(text)}}
}

func (r *ruleReader) isDir(name string, entry fs.DirEntry) bool {
	kind, err := typeOf(r.fsys, name, entry)
	return err == nil && kind.IsDir()
}

func (r *ruleReader) list(dir string) []fs.DirEntry {
	entries, err := fs.ReadDir(r.fsys, dir)
	r.warn(dir, err)
	return entries
}

func (r *ruleReader) warn(name string, err error) {
	switch {
	case errors.Is(err, errTooLarge):
		r.spent = true
		r.warnings = append(r.warnings, Warning{File: name, Cause: errRulesLimit.Error()})
	case err != nil:
		r.warnings = append(r.warnings, Warning{File: name, Cause: "these rules are left out: " + reason(err)})
	}
}

func isLitter(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(strings.Fields(litter), func(end string) bool { return strings.HasSuffix(name, end) })
}
