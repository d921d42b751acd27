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

// temporaryEndings are those of the files that editors and systems leave in a folder.
const temporaryEndings = ".ds_store .bak .cache .db .lock .log .old .orig .part .pyc .swo .swp .temp .tmp ~"

var errRulesLimit = fmt.Errorf("the rules are over the limit of %d files or %d MiB, so the rest is left out", MaxRuleFiles, MaxBytes>>20)

// A rule is the text of one rules file.
type rule struct{ path, text string }

// A ruleReader reads rules within one budget for all modes.
type ruleReader struct {
	fsys         fs.FS
	files, bytes int
	isOverLimit  bool
	warnings     []Warning
}

// addRules appends each mode's rules to its instructions: the files under
// .roo/rules-{slug}, or else the file .roorules-{slug}.
func addRules(fsys fs.FS, root []fs.DirEntry, modes mode.Set) []Warning {
	r := ruleReader{fsys: fsys}
	var folders []fs.DirEntry
	if has(root, rulesRoot) && r.isDir(rulesRoot) {
		folders = r.list(rulesRoot)
	}
	for i := range modes {
		m := &modes[i]
		var rules []rule
		if has(folders, "rules-"+m.Slug) {
			rules = r.read(rulesRoot + "/rules-" + m.Slug)
		}
		if len(rules) == 0 && has(root, ".roorules-"+m.Slug) {
			rules = r.read(".roorules-" + m.Slug)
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

// read returns the rules in a file or a folder.
func (r *ruleReader) read(name string) []rule {
	if r.isOverLimit || isTemporary(name) {
		return nil
	}
	if r.files++; r.files > MaxRuleFiles {
		r.warn(name, textfile.TooLargeError(MaxBytes))
		return nil
	}
	if r.isDir(name) {
		var rules []rule
		for _, child := range r.list(name) {
			rules = append(rules, r.read(path.Join(name, child.Name()))...)
		}
		return rules
	}
	data, err := textfile.ReadFile(r.fsys, name, max(MaxBytes-r.bytes, 0))
	text := string(textfile.ToUTF8(data))
	r.warn(name, err)
	r.bytes += len(text)
	if text = strings.TrimSpace(text); text == "" || strings.Contains(text, "\x00") {
		return nil
	}
	return []rule{{name, textfile.UnixLineEnds(text)}}
}

func (r *ruleReader) isDir(name string) bool {
	info, err := fs.Stat(r.fsys, name)
	return err == nil && info.IsDir()
}

func (r *ruleReader) list(dir string) []fs.DirEntry {
	entries, err := fs.ReadDir(r.fsys, dir)
	r.warn(dir, err)
	return entries
}

func (r *ruleReader) warn(name string, err error) {
	if _, isTooLarge := errors.AsType[textfile.TooLargeError](err); isTooLarge {
		r.isOverLimit, r.warnings = true, append(r.warnings, Warning{File: name, Cause: errRulesLimit.Error()})
	} else if err != nil {
		r.warnings = append(r.warnings, Warning{File: name, Cause: "these rules are left out: " + textfile.Cause(err).Error()})
	}
}

func isTemporary(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(strings.Fields(temporaryEndings), func(end string) bool { return strings.HasSuffix(name, end) })
}
