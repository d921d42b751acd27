package roomodes

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/mode"
)

const scribeYAML = `customModes:
  - slug: scribe
    name: "Scribe 🚀"
    roleDefinition: "You write, briefly."
    groups:
      - read
      - - edit
        - fileRegex: "\\.md$"
      - browser
    source: project
`

const scribeJSON = `{
	// Ours
	"customModes": [{
		"slug": "scribe", "name": "Scribe \ud83d\ude80",
		"roleDefinition": "You write, briefly.", "whenToUse": null,
		"groups": ["read", ["edit", {"fileRegex": "\\.md$"}]]
	}]
}`

func repo(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

func curl(text string) string {
	open := false
	return strings.Map(func(r rune) rune {
		if r != '"' {
			return r
		}
		if open = !open; open {
			return '“'
		}
		return '”'
	}, text)
}

func utf16LE(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestSpellingsOfOneFile(t *testing.T) {
	want := mode.Builtin().With([]mode.Mode{{
		Slug: "scribe", Name: "Scribe 🚀", RoleDefinition: "You write, briefly.", Custom: true,
		Groups: []mode.Grant{{Group: mode.Read}, {Group: mode.Edit, FileRegex: `\.md$`}},
	}})
	spellings := map[string]func(string) string{
		"plain":           func(s string) string { return s },
		"BOM":             func(s string) string { return "\ufeff" + s },
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"no-break spaces": strings.NewReplacer(" ", "\u00a0").Replace,
		"zero width":      strings.NewReplacer("slug", "slug\u200b", "read", "read\u200d").Replace,
		"dashes":          strings.NewReplacer("- ", "– ").Replace,
		"curly quotes":    curl,
		"UTF-16":          utf16LE,
	}
	for name, spell := range spellings {
		for _, text := range []string{scribeYAML, scribeJSON} {
			got, warnings := Load(repo(File, spell(text)))
			if diff := cmp.Diff(want, got); diff != "" || warnings != nil {
				t.Errorf("%s of %.1s: %v\n%s", name, text, warnings, diff)
			}
		}
	}
}

func TestPunctuationInTextStays(t *testing.T) {
	const role = "Say “hi” — it’s 👩‍💻 work"
	for _, value := range []string{`"` + role + `"`, `'` + role + `'`, role, "“" + role + "”"} {
		modes, warnings := Load(repo(File, "customModes:\n- slug: a\n  name: A\n  groups: []\n  roleDefinition: "+value))
		if m, _ := modes.Find("a"); m.RoleDefinition != role || warnings != nil {
			t.Errorf("%s: got %q, %v", value, m.RoleDefinition, warnings)
		}
	}
}

func TestOneBadModeLeavesTheOthers(t *testing.T) {
	const named = "{slug: a, name: A, roleDefinition: R, "
	for bad, want := range map[string]string{
		"{name: A}":          `mode 2 is left out: it needs a "slug"`,
		"{slug: a, name: A}": `mode "a" is left out: it needs a "roleDefinition"`,
		"{slug: ../a, name: A, roleDefinition: R}":               "ASCII letters, digits and hyphens",
		"{slug: a, name: [A]}":                                   `"name" must be text`,
		"just text":                                              "a map of keys and values",
		"&loop {<<: *loop}":                                      "limit of 200 keys",
		named + "groups: read}":                                  `needs a "groups" list`,
		named + "groups: [git-write]}":                           `unknown group "git-write"`,
		named + "groups: [[edit, {fileRegex: '('}]]}":            "not a JavaScript regular expression",
		named + "groups: [[edit, 'md$']]}":                       "a map of keys and values",
		named + "groups: [edit, [edit, {fileRegex: a}]]}":        "given twice",
		"{slug: scribe, name: A, roleDefinition: R, groups: []}": "line 2 has the same slug",
	} {
		modes, warnings := Load(repo(File, scribeYAML+"  - "+bad+"\n  - {slug: z, name: Z, roleDefinition: R, groups: []}"))
		if got := fmt.Sprint(warnings); len(warnings) != 1 || !strings.HasPrefix(got, "[.roomodes:11: ") || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", bad, got, want)
		}
		if diff := cmp.Diff(append(mode.Builtin().Slugs(), "scribe", "z"), modes.Slugs()); diff != "" {
			t.Errorf("%s: %s", bad, diff)
		}
	}
}

func TestUnusableFileGivesBuiltinModes(t *testing.T) {
	bomb := "big: &big " + strings.Repeat("x", MaxBytes/3) + "\ncustomModes:\n"
	for i := range 3 {
		bomb += fmt.Sprintf("- {slug: m%d, name: M, roleDefinition: *big, groups: []}\n", i)
	}
	for text, want := range map[string]string{
		"":                              "[]",
		"# nothing yet\ncustomModes:":   "[]",
		"customModes:\n  - a\n\t- b":    "not valid YAML",
		"customModes:\n\t- slug: a":     ".roomodes:2: not valid YAML: the line is indented with a tab",
		"```yaml\ncustomModes:\n```":    ".roomodes:1: not valid YAML: the line is a Markdown code fence",
		"{\n\"customModes\": [\n{]}":    ".roomodes:3: not valid JSON",
		"[]":                            `.roomodes:1: the file must be a map with a "customModes" list`,
		"a: 1\ncustomModes: {slug: a}":  `.roomodes:2: "customModes" must be a list`,
		bomb:                            ".roomodes:5: with its aliases filled in",
		strings.Repeat("#", MaxBytes+1): "limit of 4 MiB",
		"customModes:\n" + strings.Repeat("- a\n", MaxModes+1): "limit of 1000 modes",
	} {
		modes, warnings := Load(repo(File, text))
		if !strings.Contains(fmt.Sprint(warnings), want) || !cmp.Equal(modes, mode.Builtin()) {
			t.Errorf("%.40q: got %v and %v, want %s", text, modes.Slugs(), warnings, want)
		}
	}
}

func TestModeReplacesBuiltinWhole(t *testing.T) {
	modes, warnings := Load(repo(File, `
shared: &shared {name: Shared, roleDefinition: R, groups: [read]}
customModes:
  - {slug: code, name: Mine, model: opus, <<: *shared}`))
	want := mode.Mode{Slug: "code", Name: "Mine", RoleDefinition: "R", Model: "opus", Groups: []mode.Grant{{Group: mode.Read}}, Custom: true}
	got, _ := modes.Find("code")
	if diff := cmp.Diff(want, got); diff != "" || warnings != nil {
		t.Error(diff, warnings)
	}
}

func TestRules(t *testing.T) {
	modes, warnings := Load(repo(File, scribeYAML+"    customInstructions: Own.",
		".roo/rules-scribe/B.md", "Second.\r\n",
		".roo/rules-scribe/more/a.xml", "\ufeffFirst.",
		".roo/rules-scribe/B.md.bak", "Litter.",
		".roo/rules-scribe/logo.png", "\x00",
		".roorules-scribe", "Hidden by the folder.",
		".roo/rules-code/empty.md", "",
		".roorules-code", "No folder."))
	for slug, want := range map[string]string{
		"scribe": "Own.\n\nRules in .roo/rules-scribe/more/a.xml:\n\nFirst.\n\nRules in .roo/rules-scribe/B.md:\n\nSecond.",
		"code":   "Rules in .roorules-code:\n\nNo folder.",
		"ask":    "",
	} {
		if m, _ := modes.Find(slug); m.CustomInstructions != want || warnings != nil {
			t.Errorf("%s: got %q, %v", slug, m.CustomInstructions, warnings)
		}
	}
}

func TestRulesHaveOneBudget(t *testing.T) {
	half := strings.Repeat("x", MaxBytes/2+1)
	_, warnings := Load(repo(File, "", ".roorules-ask", half, ".roorules-code", half, ".roorules-test", half))
	if len(warnings) != 1 || warnings[0].File != ".roorules-code" {
		t.Errorf("got %v", warnings)
	}
}

// openLog records what is opened. Stat is free, because GitHub's listing of a folder answers it.
type openLog struct {
	fsys  fs.FS
	names []string
}

func (l *openLog) Open(name string) (fs.File, error) {
	l.names = append(l.names, name)
	return l.fsys.Open(name)
}

func (l *openLog) Stat(name string) (fs.FileInfo, error) { return fs.Stat(l.fsys, name) }

func TestOpensFewPaths(t *testing.T) {
	for want, fsys := range map[string]fstest.MapFS{
		"[.]":           repo("README.md", "", ".roo/rules-code/a", "A"),
		"[. .roomodes]": repo(File, scribeYAML),
		"[. .roomodes .roo .roo/rules-code .roo/rules-code/a]": repo(File, "", ".roo/rules-code/a", "A", ".roo/rules-other/a", "A"),
	} {
		log := &openLog{fsys: fsys}
		if Load(log); fmt.Sprint(log.names) != want {
			t.Errorf("opened %v, want %s", log.names, want)
		}
	}
}

func TestPipeIsNotOpened(t *testing.T) {
	log := &openLog{fsys: fstest.MapFS{File: {Mode: fs.ModeNamedPipe}}}
	if _, warnings := Load(log); len(log.names) != 1 || !strings.Contains(fmt.Sprint(warnings), "not a regular file") {
		t.Errorf("opened %v, with %v", log.names, warnings)
	}
}

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{scribeYAML, scribeJSON, curl(scribeYAML), "customModes: &a [*a, {<<: [*a]}]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		modes, warnings := Load(repo(File, text))
		for _, m := range modes {
			if m.Slug == "" || !slugPattern.MatchString(m.Slug) || m.Groups == nil {
				t.Errorf("loaded %+v", m)
			}
		}
		for _, w := range warnings {
			if w.Cause == "" {
				t.Errorf("no cause: %+v", w)
			}
		}
	})
}

func BenchmarkLoad500KB(b *testing.B) {
	var text strings.Builder
	text.WriteString("customModes:\n")
	for i := range 200 {
		fmt.Fprintf(&text, "- slug: m%d\n  name: M\n  groups: [[edit, {fileRegex: 'md$'}]]\n  roleDefinition: %s\n", i, strings.Repeat("word ", 500))
	}
	fsys := repo(File, text.String())
	for b.Loop() {
		if _, warnings := Load(fsys); warnings != nil {
			b.Fatal(warnings)
		}
	}
}
