package spec

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/taskfile"
)

var noon = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)

func allow(string) error { return nil }

func edit(repo, specPath string, change func(*Editor, *Spec) error) error {
	return Edit(repo, noon, allow, func(e *Editor) error {
		s, err := e.Find(specPath)
		if err != nil {
			return err
		}
		return change(e, s)
	})
}

func create(repo string, draft Draft) (s *Spec, err error) {
	err = Edit(repo, noon, allow, func(e *Editor) error {
		s, err = e.Create(draft)
		return err
	})
	return s, err
}

const handWritten = `---
# Kept by hand
zeta:   {a: 1}
status: "planned"  # for now
tags:
# the main one
- api # public
- web

related: [079]
assignee: kim
---

Text, with status: planned
---`

func TestUpdateChangesOnlyWhatWasAsked(t *testing.T) {
	for name, c := range map[string]struct {
		before   string
		change   Change
		old, new string
	}{
		"status":      {handWritten, Change{Status: Complete}, `"planned"`, `"complete"`},
		"new key":     {handWritten, Change{Priority: "low"}, "kim\n", "kim\npriority: low\n"},
		"removed key": {handWritten, Change{Assignee: new("")}, "assignee: kim\n", ""},
		"odd value":   {handWritten, Change{Assignee: new("@a: b\n---")}, "kim", `"@a: b\n---"`},
		"block list":  {handWritten, Change{Tags: &[]string{"api", "079", "no"}}, "- web\n", "- '079'\n- 'no'\n"},
		"flow list":   {readme("tags: ['a'] # few\n", ""), Change{Tags: &[]string{"b", "c"}}, "['a']", "['b', 'c']"},
		"no change":   {readme("updated_at: 2025-01-01\n", ""), Change{Status: Planned}, "", ""},
		"records": {"---\nstatus: planned\nupdated_at: x\ntransitions:\n- status: planned\n  at: y\n---\n", Change{Status: Complete},
			"planned\nupdated_at: x\ntransitions:\n- status: planned\n  at: y\n",
			"complete\nupdated_at: '2026-03-04T12:00:00.000Z'\ntransitions:\n- status: planned\n  at: y\n" +
				"- status: complete\n  at: '2026-03-04T12:00:00.000Z'\ncompleted_at: '2026-03-04T12:00:00.000Z'\n"},
		"no front matter": {"# A\n**Status**: Draft\n", Change{Priority: "low"}, "# A", "---\nstatus: draft\npriority: low\n---\n\n# A"},
	} {
		for _, save := range []func(string) string{strings.Clone, func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") }} {
			t.Run(name, func(t *testing.T) {
				repo := newRepo(t, "specs/001-a/README.md", save(c.before))
				must(t, edit(repo, "1", func(e *Editor, s *Spec) error { _, err := e.Update(s, c.change); return err }))
				same(t, get(t, repo, "specs/001-a/README.md"), save(strings.Replace(c.before, c.old, c.new, 1)))
			})
		}
	}
}

func TestUpdateThatWouldTouchMoreIsRefused(t *testing.T) {
	for _, text := range []string{"---\n{status: planned, created: 2025-01-01}\n---\n", "---\nstatus: &s planned\nwas: *s\n---\n"} {
		repo := newRepo(t, "specs/001-a/README.md", text)
		has(t, edit(repo, "1", func(e *Editor, s *Spec) error { _, err := e.Update(s, Change{Status: Complete}); return err }), "by hand")
		same(t, get(t, repo, "specs/001-a/README.md"), text)
	}
}

func TestCreateFollowsTheConfiguration(t *testing.T) {
	repo := newRepo(t,
		configFile, `{"specsDir": "docs/rfc", "templates": {"short": "s.md"}, "variables": {"team": "Core"}, "structure": {"prefix": "{YYYYMMDD}-", "sequenceDigits": 2}}`,
		templateDir+"/s.md", "---\nstatus: draft\nteam: {team}\n---\n# {name}\n\n## Why\n\n## How\n",
		"docs/rfc/archived/20250101-07-old/README.md", "broken")
	s, err := create(repo, Draft{Name: "Rate limits!", Description: "Floods.", Template: "short"})
	must(t, err)
	same(t, s.File(), "docs/rfc/20260304-08-rate-limits/README.md")
	has(t, get(t, repo, s.File()), "status: draft\nteam: Core\ncreated: '2026-03-04'\n")
	has(t, get(t, repo, s.File()), "# Rate limits!\n\n## Why\n\nFloods.\n\n## How\n")
	_, err = create(repo, Draft{Name: "../out"})
	has(t, err, "cannot name a spec")
	_, err = create(repo, Draft{Name: "a", Template: "../config.json"})
	has(t, err, "one of default, short")
}

func TestConcurrentCreatesTakeDifferentNumbers(t *testing.T) {
	repo := t.TempDir()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if _, err := create(repo, Draft{Name: "a"}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	f := opened(t, repo)
	same(t, []int{len(f.Specs), f.Specs[7].Number, len(f.Validate(f.Specs, 0))}, "[8 8 0]")
}

// The fixture is what version 1 wrote. Later versions have to read it.
func TestSavedPlanOfVersion1(t *testing.T) {
	const fixture = "../../testdata/formats/spec-v1"
	f := opened(t, fixture)
	s, err := f.Find("1")
	must(t, err)
	same(t, []any{s.Title, s.Status, s.Tags, s.Created, len(f.Validate(f.Specs, 0))}, "[Limit requests planned [api] 2026-03-04 0]")
	text := strings.ReplaceAll(get(t, fixture, s.File()), "\r\n", "\n")
	p, ok, err := taskfile.Parse(text, taskfile.Options{})
	if !ok || err != nil {
		t.Fatal(ok, err)
	}
	var tasks []any
	for _, task := range p.Tasks {
		tasks = append(tasks, task.ID, task.Mode, task.Status, task.Dependencies)
	}
	same(t, tasks, "[T1 architect complete [] T2 code in-progress [T1] T4 docs pending []]")

	p.Constraints = []string{"Keep the public API as it is"}
	p.Tasks[0].Imported, p.Tasks[1].Imported, p.Tasks[2].Imported = nil, nil, nil
	repo := t.TempDir()
	s, err = create(repo, Draft{Name: "rate-limits", Description: "One client can flood the server.", Tags: []string{"api"}, Plan: &p})
	must(t, err)
	same(t, get(t, repo, s.File()), text)
}

func runGit(t *testing.T, repo, day string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-C", repo, "-c", "user.name=Kim", "-c", "user.email=kim@example.com"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_AUTHOR_DATE="+day+"T10:00:00+02:00")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %s", args, out)
	}
}

func TestBackfill(t *testing.T) {
	body := "# A\n" + strings.Repeat("A line that stays.\n", 50) + "status: archived\n"
	repo := t.TempDir()
	runGit(t, repo, "2025-01-01", "init")
	commit := func(day, dir, status string) {
		must(t, os.RemoveAll(filepath.Join(repo, "specs")))
		put(t, repo, "specs/"+dir+"/README.md", "---\nstatus: "+status+"\n---\n"+body)
		runGit(t, repo, day, "add", "-A")
		runGit(t, repo, day, "commit", "-m", day)
	}
	commit("2025-01-01", "001-a", Planned)
	commit("2025-02-01", "001-a", Complete)
	commit("2025-03-01", "001-新 name", Complete)
	put(t, repo, "specs/002-new/README.md", readme("", ""))
	backfill := func(repo string, o BackfillOptions) (counts []int, err error) {
		err = Edit(repo, noon, allow, func(e *Editor) error {
			changed, skipped, err := e.Backfill(context.Background(), e.Specs, o)
			counts = []int{len(changed), len(skipped)}
			return err
		})
		return counts, err
	}
	for i, want := range []string{"[1 1]", "[1 1]", "[0 1]"} {
		counts, err := backfill(repo, BackfillOptions{DryRun: i == 0, Assignee: true, Transitions: true})
		must(t, err)
		same(t, counts, want)
	}
	same(t, get(t, repo, "specs/001-新 name/README.md"), `---
status: complete
created: '2025-01-01'
created_at: '2025-01-01T08:00:00.000Z'
updated_at: '2025-03-01T08:00:00.000Z'
completed_at: '2025-02-01T08:00:00.000Z'
assignee: Kim
transitions:
  - status: planned
    at: '2025-01-01T08:00:00.000Z'
  - status: complete
    at: '2025-02-01T08:00:00.000Z'
---
`+body)

	shallow := t.TempDir()
	runGit(t, shallow, "2025-03-01", "clone", "--depth=1", "file://"+filepath.ToSlash(repo), ".")
	_, err := backfill(shallow, BackfillOptions{})
	same(t, err, ErrShallow.Error())
}

func FuzzFrontMatter(f *testing.F) {
	f.Add(handWritten, "sam")
	f.Add("---\r\ntags: [a,\r\n  b] # c\r\nassignee: >\r\n  x\r\n---\r\n", "'")
	f.Add("\n---\n  status: a\n  transitions: []\n---", "")
	f.Fuzz(func(t *testing.T, text, value string) {
		_ = new(Spec).read(text)
		Checklist(text)
		d, err := parseDocument(text)
		if err != nil {
			return
		}
		same(t, d, text)
		body, had, others := d.parts.Body, d.hasFrontMatter(), d.text("created")
		err = Change{Status: Complete, Assignee: &value, Tags: &[]string{value, "b"}}.apply(d)
		_ = d.addTransitions([]transition{{Complete, value}}, false)
		if had && d.parts.Body != body || d.text("created") != others {
			t.Errorf("more changed:\n%s", d)
		}
		if err == nil && (d.text("status") != Complete || d.text("assignee") != strings.TrimSpace(value) || !slices.Contains(d.list("tags"), "b")) {
			t.Errorf("the change did not take:\n%s", d)
		}
	})
}
