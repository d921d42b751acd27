package action

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// fromManual returns the group that the pattern matches in a page of the manual.
func fromManual(t *testing.T, page, pattern string) string {
	t.Helper()
	data, err := os.ReadFile("../../docs/" + page)
	must(t, err)
	match := regexp.MustCompile(pattern).FindStringSubmatch(strings.ReplaceAll(string(data), "\r\n", "\n"))
	if match == nil {
		t.Fatalf("docs/%s has nothing that matches %q", page, pattern)
	}
	return match[1]
}

const textBlock = "(?s)```text\n(.*?)\n```"

func TestTheManualsCommandsGiveItsPlan(t *testing.T) {
	w := planned(t, outsider)
	e := w.Comment(maintainer, 1, fromManual(t, "commands.md", textBlock))
	w.run(e)
	w.wantReactions(e, "+1")
	want := strings.ReplaceAll(fromManual(t, "commands.md", `((?:\n> .*)+)`), "\n> ", "\n")
	if got := w.comment(1).Body; !strings.Contains(got, want) {
		t.Errorf("docs/commands.md shows%s\nbut the comment is\n%s", want, got)
	}
}

func TestTheManualsStepGivesItsOutputs(t *testing.T) {
	w := newWorld(t)
	s := w.run(w.Dispatch(maintainer, nil), "task="+fromManual(t, "action.md", `task: (.*)`))
	for line := range strings.SplitSeq(fromManual(t, "action.md", textBlock), "\n") {
		name, want, _ := strings.Cut(line, "=")
		s.wantOutput(name, want)
	}
}
