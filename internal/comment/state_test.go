package comment

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/baton-action/baton/internal/plan"
)

// wrap hides any JSON as a plan comment would.
func wrap(data []byte) string {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write(data)
	_ = zipper.Close()
	return "<!-- baton:plan v1 " + base64.StdEncoding.EncodeToString(packed.Bytes()) + " -->"
}

func TestStateIsInput(t *testing.T) {
	good := mustRender(t, stateOf(2, func(*plan.Task) {}))
	tasks := func(list string) string { return wrap([]byte(`{"plan": {"version": 1, "tasks": [` + list + `]}}`)) }
	for name, c := range map[string]struct {
		body string
		want error
	}{
		"CRLF":            {strings.ReplaceAll(good, "\n", "\r\n"), nil},
		"a changed sign":  {good[:50] + "+" + good[51:], ErrDamaged},
		"cut short":       {good[:60], ErrDamaged},
		"no state":        {"<!-- baton:plan -->", ErrDamaged},
		"a bomb":          {wrap(bytes.Repeat([]byte(" "), 2*MaxUnpacked)), ErrDamaged},
		"a cycle":         {tasks(`{"id": "T1", "title": "x", "status": "pending", "dependencies": ["T1"]}`), ErrDamaged},
		"markup as an id": {tasks(`{"id": "@all", "title": "x", "status": "pending"}`), ErrDamaged},
		"a newer format":  {"<!-- baton:plan v2 whatever comes", ErrNewer},
		"a newer plan":    {wrap([]byte(`{"plan": {"version": 2}}`)), ErrNewer},
	} {
		if _, err := Parse(c.body); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestHandledKeepsItsSizeAndForgetsNothing(t *testing.T) {
	var h Handled
	for id := int64(2); id < 4*maxHandled; id += 2 {
		h.Add(id)
	}
	if !h.Has(2) || !h.Has(4*maxHandled-2) || h.Has(4*maxHandled-3) || len(h.IDs) > maxHandled {
		t.Errorf("got %+v", h)
	}
}

func readFixture(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../testdata/formats/comment-v1/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// wantJSON fails if the value, as JSON, lacks or alters anything in the fixture.
func wantJSON(t *testing.T, fixture string, value any) {
	t.Helper()
	var want, got any
	data, err := json.Marshal(value)
	if err := errors.Join(err, json.Unmarshal(data, &got), json.Unmarshal([]byte(readFixture(t, fixture)), &want)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s did not open whole (-want +got):\n%s", fixture, diff)
	}
}

func TestVersion1Opens(t *testing.T) {
	state, err := Parse(readFixture(t, "plan.md"))
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "plan.json", state)
	result, err := ParseResult(readFixture(t, "result.md"))
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "result.json", result)
	if reply, ok := ParseReply(readFixture(t, "reply.md")); !ok || reply.To == "" || len(reply.Shown) != 64 {
		t.Errorf("got the reply %+v", reply)
	}
	if sub, ok := ParseSubIssue(readFixture(t, "sub-issue.md")); !ok || sub.Parent != 1 || sub.Plan == 0 || sub.Task != "T2" {
		t.Errorf("got the sub-issue %+v", sub)
	}
}

var awkward = rapid.Map(rapid.SliceOfN(rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
	"`", "``", "```", "@claude", "-->", "<!--", "<b>", "\n", "\n- [x] **T9** ", "\\", "*", "_", "~~", "[a](b)", "![", "]", " ", " · ",
	"https://a.example/@b_c", "www.a.example/", "&#64;", "# ", "1. ", "- ", "[ ] ", "|", "</details>", "::error::",
})), 0, 6), func(parts []string) string { return strings.Join(parts, "") })

func TestAnyTextSurvivesTheTripAndStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := func() string { return awkward.Draw(t, "text") }
		s := stateOf(rapid.IntRange(1, 5).Draw(t, "tasks"), func(task *plan.Task) {
			task.Title, task.Description, task.Summary, task.Check = "x"+words(), words(), words(), words()
			task.Steps, task.Files = []plan.Step{{Text: words()}}, []string{words()}
			task.Status = rapid.SampledFrom(plan.Statuses()).Draw(t, "status")
		})
		s.Plan.Constraints, s.Plan.Warnings, s.Source.Commit = []string{words()}, []string{words()}, "abc"
		body, err := Render(s, site)
		if err != nil {
			t.Fatal(err)
		}
		back, err := Parse(body)
		if diff := cmp.Diff(*s, back, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("%v\n%s", err, diff)
		}
		lines := Lines(body)
		if len(lines) != len(s.Plan.Tasks) {
			t.Fatalf("%d lines in:\n%s", len(lines), body)
		}
		for i, line := range lines {
			if task := s.Plan.Tasks[i]; line.ID != task.ID || line.Ticked != task.Status.Closed() || line.Mode != task.Mode {
				t.Fatalf("%+v reads back as %+v in:\n%s", task, line, body)
			}
		}
		if edits := HandEdits(body, ""); len(edits) > 0 {
			t.Fatalf("found the edits %+v in:\n%s", edits, body)
		}
		if problem := markupIn(body, len(lines)); problem != "" {
			t.Fatalf("%s in:\n%s", problem, body)
		}
	})
}

// markupIn parses the comment as GitHub would, and names what only a user's text
// can have put there.
func markupIn(body string, tasks int) (problem string) {
	_, visible, _ := strings.Cut(body, "\n")
	if strings.Contains(body, "@claude") || strings.Contains(visible, "<!--") {
		return "a mention or an HTML comment"
	}
	source := []byte(visible)
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n := node.(type) {
		case *ast.Image, *ast.Heading, *ast.ThematicBreak, *ast.CodeBlock:
			problem = n.Kind().String()
		case *ast.Link:
			if !bytes.HasPrefix(n.Destination, []byte(site.RepositoryURL)) {
				problem = "a link"
			}
		case *ast.RawHTML:
			if tag := string(n.Segments.Value(source)); !slices.Contains([]string{"<sub>", "</sub>", "<code>", "</code>"}, tag) {
				problem = tag
			}
		}
		if entering && node.Kind().String() == "TaskCheckBox" {
			tasks--
		}
		return ast.WalkContinue, nil
	})
	if tasks != 0 {
		return "another number of boxes than of tasks"
	}
	return problem
}

func FuzzParse(f *testing.F) {
	f.Add(`{"plan": {"version": 1, "tasks": [{"id": "T1", "title": "x", "status": "pending"}]}, "cut": true}`, "- [x] **T1** ~~a~~ · `code` · after T2–T9")
	f.Fuzz(func(t *testing.T, hiddenJSON, visible string) {
		_, _ = ParseResult(resultMarker + visible)
		_, _ = ParseSubIssue(subIssueMarker + visible)
		HandEdits(wrap([]byte(hiddenJSON))+"\n"+visible, "")
		s, err := Parse(wrap([]byte(hiddenJSON)) + "\n" + visible)
		if lines := Lines(visible); err != nil {
			if len(lines) > strings.Count(visible, "**T") {
				t.Errorf("found the lines %+v", lines)
			}
			return
		}
		if body, err := Render(&s, site); err == nil && len(Lines(body)) != len(s.Plan.Tasks) {
			t.Errorf("the comment lost or gained a line:\n%s", body)
		}
	})
}
