package comment

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

func TestGoldenReports(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/reports/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var before plan.Plan
			var report Report
			files := archive.Files
			if err := errors.Join(json.Unmarshal(files[0].Data, &before), json.Unmarshal(files[1].Data, &report.Plan), json.Unmarshal(files[2].Data, &report)); err != nil {
				t.Fatal(err)
			}
			report.Changes = plan.Diff(&before, &report.Plan)
			got := report.Markdown(site, MaxReportLength) + "\n"
			if *update {
				files[3].Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(files[3].Data), got); diff != "" {
				t.Errorf("the report differs (-want +got); -update accepts it:\n%s", diff)
			}
		})
	}
}

func TestTheDocsShowARealReport(t *testing.T) {
	archive, errCase := txtar.ParseFile("../../testdata/reports/bug.txtar")
	page, errPage := os.ReadFile("../../docs/runs.md")
	if err := errors.Join(errCase, errPage); err != nil {
		t.Fatal(err)
	}
	unquoted := regexp.MustCompile(`(?m)^> ?`).ReplaceAllString(strings.ReplaceAll(string(page), "\r\n", "\n"), "")
	withoutLinks := regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`).ReplaceAllString(string(archive.Files[3].Data), "$1")
	if !strings.Contains(unquoted, withoutLinks) {
		t.Errorf("docs/runs.md should quote:\n%s", withoutLinks)
	}
}

func TestAReportFitsWhateverTheAgentWrote(t *testing.T) {
	before, after := plan.Empty(), plan.Empty()
	for i := range 300 {
		task := plan.Task{ID: plan.ID(i + 1), Title: strings.Repeat("<", plan.MaxLineChars), Mode: []string{"ask", "code"}[i%2], Status: plan.Pending}
		before.Tasks = append(before.Tasks, task)
		task.Status, task.Summary = []plan.Status{plan.Complete, plan.Complete, plan.Blocked}[i%3], task.ID+strings.Repeat(" @&\n", 200)
		after.Tasks = append(after.Tasks, task)
	}
	report := Report{Plan: after, Changes: plan.Diff(&before, &after), Command: "run", Cost: Cost{USD: 3}}
	got := report.Markdown(site, MaxReportLength)
	if shorten.UTF16Len(got) > MaxReportLength || !strings.Contains(got, "was cut to fit") || !strings.Contains(got, "$3.00") {
		t.Errorf("the report has %d units and ends with %q", shorten.UTF16Len(got), got[len(got)-300:])
	}
}

func TestAnAnswerStaysText(t *testing.T) {
	pieces := []string{
		"\n", "\n", "\n\n", " ", "    ", "\t", "- ", "1. ", "> ", "# ", "|", "`", "``", "```", "~~~", "\\", "**", "*", "---", "===", "a", "&#64;", "$$",
		"<img src=x>", "<details>", "<!--", "-->", "![a](https://a.test/p)", "![a][b]", "[b]: https://a.test", "[ ] ", "[^1]: ", "[", "]", "(", ")",
		"@claude", "/baton run", "www.a.test/", "HTTP://a.test/", "https://a.test/", "mermaid", "SEEN",
	}
	gitHub := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote), goldmark.WithRendererOptions(html.WithUnsafe()))
	live := regexp.MustCompile(`<(img|details|input|table|!--)|language-mermaid|@claude|(^|\s)/baton`)
	tag := regexp.MustCompile(`<[^>]*>`)
	rapid.Check(t, func(t *rapid.T) {
		answer := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 30).Draw(t, "pieces"), "")
		posted := withoutTrigger(prose(answer), site.Trigger) + "\n\n**The end**"
		var page strings.Builder
		if err := gitHub.Convert([]byte(posted), &page); err != nil {
			t.Fatal(err)
		}
		isWhole := strings.Count(tag.ReplaceAllString(page.String(), ""), "SEEN") >= strings.Count(answer, "SEEN")
		if live.MatchString(page.String()) || !isWhole || !strings.HasSuffix(page.String(), "<p><strong>The end</strong></p>\n") {
			t.Fatalf("%q is posted as\n%s\nand shown as\n%s", answer, posted, &page)
		}
	})
}
