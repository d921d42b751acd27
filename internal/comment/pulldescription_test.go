package comment

import (
	"errors"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// describedPull returns the description of a pull request for #7, with a task for each status.
func describedPull(statuses ...plan.Status) PullDescription {
	state := &State{Plan: plan.Empty(), Branches: plan.Branches{{Name: "baton/issue-7-1", Pull: 8}}}
	for i, status := range statuses {
		id := plan.ID(i + 1)
		state.Plan.Tasks = append(state.Plan.Tasks, plan.Task{ID: id, Title: "Write part " + id, Mode: "code", Status: status})
	}
	site := Site{RepositoryURL: "https://github.com/acme/widgets", Trigger: "/baton"}
	return PullDescription{State: state, Site: site, Issue: 7, PlanURL: site.RepositoryURL + "/issues/7", Branch: "baton/issue-7-1"}
}

func updatedBody(t *testing.T, p PullDescription, body string) string {
	t.Helper()
	updated, err := p.Update(body)
	if err != nil {
		t.Fatal(err)
	}
	return updated
}

func TestAnUpdateKeepsWhatPeopleWroteAnywhere(t *testing.T) {
	const code = "```go\nif a {\n\n\tb()\n}\n```"
	first := updatedBody(t, describedPull(plan.Complete, plan.Pending), "")
	for name, test := range map[string]struct{ old, typed, kept string }{
		"above":           {"<!-- baton:pull", "Mine.\n\n<!-- baton:pull", "Mine."},
		"below":           {pullEndMarker, pullEndMarker + "\n\nMine.", "Mine."},
		"between tasks":   {"- **T2**", "  Mine.\n- **T2**", "  Mine."},
		"a code block":    {pullEndMarker, code + "\n" + pullEndMarker, code},
		"after a marker":  {" -->\n", " --> Mine.\n", " Mine."},
		"before a marker": {pullEndMarker, "Mine." + pullEndMarker, "Mine."},
		"a changed line":  {"part T1", "part T1, tested on Windows", "- **T1** Write part T1, tested on Windows · done"},
		"a copied line":   {pullEndMarker, "- **T1** Write part T1 · done\n" + pullEndMarker, "- **T1** Write part T1 · done"},
		"no end marker":   {pullEndMarker, "Mine.", "Mine."},
	} {
		t.Run(name, func(t *testing.T) {
			edited := strings.ReplaceAll(strings.Replace(first, test.old, test.typed, 1), "\n", "\r\n") // as the browser sends it
			if got := updatedBody(t, describedPull(plan.Complete, plan.Pending), edited); got != edited {
				t.Errorf("with nothing new to say, the description became\n%s", got)
			}
			body := updatedBody(t, describedPull(plan.Complete, plan.Blocked), edited)
			body = updatedBody(t, describedPull(plan.Complete, plan.Complete), body)
			if got := WithoutPullSection(body); got != strings.TrimSpace(test.kept) || !strings.Contains(body, test.kept) {
				t.Errorf("people's text is %q, want %q, in\n%s", got, test.kept, body)
			}
			if strings.Count(body, "**T2**") != 1 || !strings.Contains(body, "\nCloses #7\n") {
				t.Errorf("got\n%s", body)
			}
		})
	}
}

func TestADeletedClosingLineStaysDeleted(t *testing.T) {
	body := strings.Replace(updatedBody(t, describedPull(plan.Complete), ""), "Closes #7\n", "", 1)
	body = updatedBody(t, describedPull(plan.Complete, plan.Skipped), body)
	if body = updatedBody(t, describedPull(plan.Complete, plan.Complete), body); strings.Contains(body, "Closes") || !strings.Contains(body, "T2") {
		t.Errorf("got\n%s", body)
	}
}

func TestADamagedSectionLosesItsClosingLineAndNoOtherText(t *testing.T) {
	body := strings.Replace(updatedBody(t, describedPull(plan.Complete), ""), "H4sI", "H4", 1)
	body = updatedBody(t, describedPull(plan.Complete, plan.Pending), strings.Replace(body, "Closes", "Mine.\nCloses", 1))
	if _, ok := ParsePullSection(body); !ok || strings.Contains(body, "Closes") || !strings.Contains(body, "Mine.") {
		t.Errorf("got\n%s", body)
	}
}

func TestAnotherIssuesOrANewerBatonsSectionIsLeftAlone(t *testing.T) {
	other := describedPull(plan.Pending)
	other.Issue = 9
	for _, body := range []string{updatedBody(t, other, ""), "<!-- baton:pull v2 abc -->\nText\n" + pullEndMarker} {
		if got := updatedBody(t, describedPull(plan.Complete), body); got != body {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestADescriptionStaysWithinGitHubsLimit(t *testing.T) {
	statuses := make([]plan.Status, 400)
	for i := range statuses {
		statuses[i] = plan.Complete
	}
	p := describedPull(statuses...)
	for _, task := range p.State.Plan.All() {
		task.Title, task.Summary = strings.Repeat("😀", 300), strings.Repeat(task.ID, 100)
	}
	mine := strings.Repeat("x", 40_000)
	fresh, err := p.NewBody(strings.Repeat("😀", MaxLength))
	for _, body := range []string{fresh, updatedBody(t, p, mine)} {
		if err != nil || shorten.UTF16Len(body) >= MaxLength || !strings.Contains(body, "more, which the plan lists\n\nCloses #7") {
			t.Errorf("got %d units and the error %v", shorten.UTF16Len(body), err)
		}
	}
	full := strings.Repeat("x", MaxLength-10)
	if body, err := p.Update(full); !errors.Is(err, ErrNoRoom) || body != full {
		t.Errorf("a full description gave the error %v", err)
	}
}

func TestATemplatesExampleClosesNoIssue(t *testing.T) {
	body, err := describedPull(plan.Pending).NewBody("## Issue\r\nFixes #123\r\n")
	if err != nil || !strings.Contains(body, "## Issue") || strings.Contains(body, "Fixes #123") {
		t.Errorf("got %v and\n%s", err, body)
	}
}

func TestAPlanWithAPullRequestOpens(t *testing.T) {
	state, err := Parse(readFixture(t, "pull-request-branches.md"))
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "pull-request-branches.json", state)

	result, err := ParseResult(readFixture(t, "pull-request-result.md"))
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "pull-request-result.json", result)

	body := readFixture(t, "pull-request-description.md")
	section, _ := ParsePullSection(body)
	wantJSON(t, "pull-request-description.json", section)
	if got := WithoutPullSection(body); got != "## Risks" {
		t.Errorf("people's text is %q", got)
	}
}
