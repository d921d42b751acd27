package runner_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/runner"
	"github.com/baton-action/baton/internal/runner/runnertest"
)

func start(t *testing.T) (*runnertest.Step, *runner.Runner, *strings.Builder) {
	step, log := runnertest.New(t, "issues", []byte(`{"action": "opened"}`), map[string]string{"GITHUB_REPOSITORY": "acme/widgets"}), &strings.Builder{}
	return step, runner.New(step.Getenv, log), log
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func says(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("error %v, want one that says %q", err, phrase)
	}
}

func TestInput(t *testing.T) {
	step, r, _ := start(t)
	step.SetInput("max_subtasks", " 12\n")
	step.Env["task"] = "a variable, not an input"
	if got, unset := r.Input("max_subtasks"), r.Input("task"); got != "12" || unset != "" {
		t.Errorf("got %q and %q", got, unset)
	}
}

func TestContextAndEvent(t *testing.T) {
	step, r, _ := start(t)
	c, err := r.Context()
	check(t, err)
	if c.EventName != "issues" || c.Repository != "acme/widgets" || c.APIURL != "https://api.github.com" || c.Workspace != step.Env["GITHUB_WORKSPACE"] {
		t.Errorf("got %+v", c)
	}
	payload, err := r.Event()
	check(t, err)
	if string(payload) != `{"action": "opened"}` {
		t.Errorf("got %s", payload)
	}

	check(t, os.Truncate(step.Env["GITHUB_EVENT_PATH"], runner.MaxEventBytes+1))
	_, err = r.Event()
	says(t, err, "limit of 25 MiB")
	clear(step.Env)
	_, err = r.Event()
	says(t, err, "GITHUB_EVENT_PATH is not set")
	_, err = r.Context()
	says(t, err, `use "baton plan"`)
}

func TestValuesStayValues(t *testing.T) {
	for _, value := range []string{"", "true", "a\nrun_agent=true\n", "EOF\nrun_agent<<EOF\ntrue\nEOF", "日本語\r\n"} {
		step, r, _ := start(t)
		check(t, r.SetOutput("plan", value))
		check(t, r.SaveState("dir", value))
		if got := step.Outputs(); len(got) != 1 || got["plan"] != value {
			t.Errorf("outputs %q, want only plan = %q", got, value)
		}
		if got := runner.New(step.Post().Getenv, io.Discard).State("dir"); got != value {
			t.Errorf("state %q, want %q", got, value)
		}
	}
}

func TestPostStepUnderAct(t *testing.T) {
	step, _, _ := start(t)
	step.Env["ACT"], step.Env["GITHUB_ACTION"], step.Env["github_token"] = "true", "baton", "the-default"
	main := runner.New(step.Getenv, io.Discard)
	check(t, main.SaveState("post", "true"))
	check(t, main.SaveState("dir", "/state"))

	step.Env["GITHUB_ACTION"] = "second"
	other := runner.New(step.Getenv, io.Discard)
	step.Env["GITHUB_ACTION"] = "baton"
	post := runner.New(step.Getenv, io.Discard)
	if got := post.State("post") + post.State("dir") + " " + post.Input("github_token"); got != "true/state the-default" {
		t.Errorf("the post step has %q", got)
	}
	nextJob := runner.New(step.Getenv, io.Discard)
	if got := main.State("post") + other.State("post") + nextJob.State("post"); got != "" {
		t.Errorf("a main step has the state %q", got)
	}
}

func TestFileErrors(t *testing.T) {
	step, r, _ := start(t)
	says(t, r.SetOutput("a=b", "c"), "cannot be a name")
	step.Env["GITHUB_OUTPUT"] = filepath.Join(t.TempDir(), "gone", "output")
	says(t, r.SetOutput("plan", "{}"), "GITHUB_OUTPUT")
}

func TestSummaryIsCutOnce(t *testing.T) {
	step, r, _ := start(t)
	for range 4 {
		check(t, r.AddSummary(strings.Repeat("あ", 150_000)))
	}
	got := step.Summary()
	if len(got) >= 1<<20 || len(got) < runner.MaxSummaryBytes || !utf8.ValidString(got) || strings.Count(got, "was cut") != 1 {
		t.Errorf("%d bytes that end in %q", len(got), got[len(got)-80:])
	}
}

func TestSecretIsWrittenNowhere(t *testing.T) {
	const secret = "made-up-secret"
	step, r, log := start(t)
	r.Hide(secret)
	r.Hide("")
	r.Hide("test")
	r.Info("test made-up\u200b-secret")
	r.Error("test " + secret)
	check(t, r.SetOutput("plan", "test "+secret))
	check(t, r.SaveState("plan", "test "+secret))
	check(t, r.AddSummary("test "+secret))
	all := log.String() + step.Outputs()["plan"] + step.Post().Env["STATE_plan"] + step.Summary()
	if strings.Contains(all, secret) || strings.Count(all, "test ***") != 5 {
		t.Errorf("wrote %q", all)
	}
}

func TestAnnotations(t *testing.T) {
	_, r, log := start(t)
	r.Info("std::vector stays")
	r.Notice("a")
	r.Warning("100%0A\r\nnext")
	r.Error("c")
	if want := "std::vector stays\n::notice::a\n::warning::100%250A%0Anext\n::error::c\n"; log.String() != want {
		t.Errorf("got %q, want %q", log, want)
	}
}

// commands counts the lines of a log that the runner would obey.
func commands(log string) (n int) {
	for line := range strings.FieldsFuncSeq(log, func(c rune) bool { return c == '\n' || c == '\r' }) {
		if line = strings.ReplaceAll(line, "\u200b", ""); strings.HasPrefix(strings.TrimSpace(line), "::") {
			n++
		}
		n += strings.Count(line, "##[")
	}
	return n
}

func FuzzTextIssuesNoCommand(f *testing.F) {
	for _, text := range []string{
		"::error::x", "a\n  ::add-mask::x", "a\r::stop-commands::x", "\u3000::error::x", "\u200b:\u200b:error::x",
		"see ##[error]x", "###[[error]x", "#\u200b#[error]x",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var log strings.Builder
		r := runner.New(os.Getenv, &log)
		r.Info(text)
		r.Warning(text)
		if n := commands(log.String()); n != 1 {
			t.Errorf("%d commands in %q, want only the warning", n, log.String())
		}
	})
}
