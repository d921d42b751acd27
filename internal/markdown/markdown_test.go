package markdown

import (
	"errors"
	"strings"
	"testing"
)

func TestFence(t *testing.T) {
	// Each letter is the kind of one line: Prose, Opening, Code or Ending.
	for text, want := range map[string]string{
		"a\n```go\nb\n```\nc":          "POCEP",
		"```\n  ~~~~^^^^\n~~~\n```":    "OCCE",
		"~~~\n~~~~^^^^\n```\n~~~~\r\n": "OCCE",
		"````\n```\n````":              "OCE",
		"```\n```go\n```":              "OCE",
		"- 1. ```\n  a\n  ```":         "OCE",
		"```span``` here\na":           "PP",
		"2024 ```\n-```":               "PP",
	} {
		var fence Fence
		got := ""
		for line := range strings.Lines(text) {
			got += string("POCE"[fence.Next(line)])
		}
		if got != want || fence.IsOpen() {
			t.Errorf("%q: got %s and open %t, want %s and closed", text, got, fence.IsOpen(), want)
		}
	}
}

func TestSplitFrontMatter(t *testing.T) {
	for text, want := range map[string]Parts{
		"---\na: 1\n---\nbody":          {"---\n", "a: 1\n", "---\n", "body"},
		"\r\n--- \r\na: 1\r\n---":       {"\r\n--- \r\n", "a: 1\r\n", "---", ""},
		"---\na: 1\n----\nb: 2\n---\nc": {"---\n", "a: 1\n----\nb: 2\n", "---\n", "c"},
		"title\n---\nbody\n---\n":       {Body: "title\n---\nbody\n---\n"},
	} {
		if got, err := SplitFrontMatter(text, 20); got != want || err != nil {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for _, text := range []string{"---\na: 1\n", "---\n" + strings.Repeat("a: 1\n", 5) + "---\n"} {
		if got, err := SplitFrontMatter(text, 20); got.Body != text || !errors.Is(err, ErrUnclosedFrontMatter) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
