package outline

import (
	"strings"
	"testing"
)

func TestPlain(t *testing.T) {
	for raw, want := range map[string]string{
		"**Bold** and _soft_ `a_*b*`":           "Bold and soft `a_*b*`",
		"snake_case, __init__, *.go and 2 * 3":  "snake_case, __init__, *.go and 2 * 3",
		"[docs](https://a.b) ![shot](a.png) x":  "docs x",
		"<b>List<T></b> &amp; <code>go</code>":  "List<T> & `go`",
		`~~old~~ new \#1 <https://a.b> <x y=z>`: "new #1 https://a.b",
	} {
		if got := Plain(raw); got != want {
			t.Errorf("%q: got %q, want %q", raw, got, want)
		}
	}
}

func TestRawKeepsOnlyWhatIsShown(t *testing.T) {
	got := Parse(`**Read** [this](https://a.b "hidden") ![hidden](a.png)<span title="hidden">now</span>`)[0].Raw
	if want := "**Read** [this](https://a.b) now"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrappedLinesAreJoined(t *testing.T) {
	nodes := Parse("We should make the exporter write its rows one at a\ntime.\nRetry limits\nManual replay")
	if len(nodes) != 3 || !strings.HasSuffix(nodes[0].Text, "at a time.") {
		t.Errorf("got %d lines, the first %q", len(nodes), nodes[0].Text)
	}
}

func TestNestingIsBounded(t *testing.T) {
	n, depth := Parse(strings.Repeat("- ", 1000) + "end")[0], 0
	for ; len(n.Children) > 0; n = n.Children[0] {
		if n.Kind == List {
			depth++
		}
	}
	if depth != MaxDepth || !strings.HasSuffix(n.Text, "end") {
		t.Errorf("got depth %d and the text %q", depth, n.Text)
	}
}

func TestABacktickInAContractionOpensNoCodeSpan(t *testing.T) {
	if got, want := Clean("It can`t parse `in` or `to`"), "It can't parse `in` or `to`"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
