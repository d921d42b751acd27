package history

import (
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
)

// relate takes issues as a title, a line break and a body. The request is issue 100, and the others count from 1.
func relate(request string, others ...string) []plan.Related {
	r := Request{Number: 100, Places: []plan.Place{parseFlags}, Templates: []string{"Paste the log, as in `Error: the gadget jammed`.\n"}}
	r.Title, r.Body, _ = strings.Cut(request, "\n")
	var found []github.Issue
	for i, text := range others {
		title, body, _ := strings.Cut(text, "\n")
		found = append(found, github.Issue{Number: i + 1, Title: title, Body: body})
	}
	return relatedIssues(r, readClues(r.Title, r.Body, r.Templates[0]), found, "acme/widgets")
}

func TestWhatRelatesTwoIssues(t *testing.T) {
	const sameError, template = "has the same error", "\nPaste the log, as in `Error: the gadget jammed`.\n- [x] I ran parse_flags"
	for name, test := range map[string]struct{ request, other, want string }{
		"an error with other values":  {"A\nIOError: frame 12 of /tmp/a/b.mp4 lacks a codec", "B\n```\nIOError: frame 7 of C:\\x\\y.avi lacks a codec\n```", sameError},
		"an error quoted in Japanese": {"A\n「unknown codec」というエラーが出ます", "B\nerror: unknown codec", sameError},
		"a common error":              {"A\nError: no such file or directory", "B\nError: no such file or directory", ""},
		"a build tool's error":        {"A\nerror: could not compile `widgets`", "B\nerror: could not compile `widgets`", ""},
		"the heading of an error":     {"A\nError: Graph execution error:", "B\nError: Graph execution error:", ""},
		"a quoted name":               {"A\nIt throws `codec.load`", "B\nIt throws `codec.load`", ""},
		"a quotation near a failure":  {"A\nIt fails when I click \"Export subtitles\"", "B\nError: export subtitles", ""},
		"a short error as a phrase":   {"A\nError: unknown codec", "B\nWarn about an unknown codec.", ""},
		"template text":               {"A" + template, "B" + template, ""},
		"surface words":               {"Dark theme is unreadable on GitHub", "Dark theme is unreadable on GitHub", ""},
		"a name in both titles":       {"Speed up load_codec", "codecs.load_codec leaks", "also names `load_codec`"},
		"a name and a title's word":   {"load_codec ignores subtitles", "Subtitles vanish\nI call `load_codec`.", "also names `load_codec`"},
		"a name in passing":           {"load_codec ignores subtitles", "Dark theme\nI call `load_codec`.", ""},
		"the name of a place":         {"A\nSee parse_flags.", "B\nIt is in `parse_flags`.", "also names `parse_flags`"},
		"a name in a stack trace":     {"A\nSee parse_flags.", "B\n    at parse_flags (a.js)", ""},
		"an environment dump":         {"A\n| commit_hash | 1 |\nbuild_os: linux\nRUST_LOG=1", "B\n| commit_hash | 1 |\nbuild_os: linux\nRUST_LOG=1", ""},
		"an issue that is cited":      {"Speed up load_codec\nSee #1", "load_codec leaks", ""},
		"one of Baton's sub-issues":   {"Speed up load_codec", "Speed up load_codec\n<!-- baton:task v1 100 5 T1 -->\n", ""},
	} {
		got := ""
		if items := relate(test.request, test.other); len(items) > 0 {
			got = items[0].Reason
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestManyIssuesMakeANameCommonButNotAnError(t *testing.T) {
	if got := relate("load_codec is slow", slices.Repeat([]string{"load_codec leaks"}, maxSharing+1)...); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
	if got := relate("Error: unknown codec", slices.Repeat([]string{"Error: unknown codec"}, 9)...); len(got) != MaxIssues {
		t.Errorf("got %+v", got)
	}
}
