package window

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestCountIsNotByCharacters(t *testing.T) {
	if n := Count("hello world"); n != 2 {
		t.Errorf("two words are %d tokens", n)
	}
	japanese := "認証機能を実装し、権限の確認を追加する。"
	if n := Count(japanese); n < utf8.RuneCountInString(japanese)/2 {
		t.Errorf("Japanese is only %d tokens", n)
	}
}

func TestCutEndsAtABreak(t *testing.T) {
	for text, end := range map[string]string{
		"A first line of it\n":    "it\n",
		"This is one sentence. ":  "sentence. ",
		"これは一つの文です。":              "です。",
		"internationalisation ":   "internationalisation ",
		"Two lines\nof text.\n\n": "text.\n\n",
	} {
		got := Cut(strings.Repeat(text, 500), 100)
		if n := Count(got); n > 100 || n < 80 || !strings.HasSuffix(got, end+CutMark) {
			t.Errorf("%d tokens: %q", n, got)
		}
	}
}

func FuzzCut(f *testing.F) {
	f.Add("plain words, and more of them", 6)
	f.Add(strings.Repeat("𠮷野家👩‍👩‍👧", 80), 50)
	f.Add("\xff\x80\x80\x80\x80 broken", 1)
	f.Fuzz(func(t *testing.T, text string, budget int) {
		got := Cut(text, budget)
		head, marked := strings.CutSuffix(got, CutMark)
		switch {
		case got == "" || got == text && Count(got) <= budget:
		case Count(got) > budget, !marked, !strings.HasPrefix(text, head), utf8.ValidString(text) && !utf8.ValidString(got):
			t.Errorf("Cut(%q, %d) = %q", text, budget, got)
		}
	})
}

func TestWindowEvictsTheLowestPriorityThenTheOldest(t *testing.T) {
	var w Window
	ten := strings.Repeat(" word", 10)
	for _, step := range []struct {
		key      string
		priority int
		want     []string
	}{
		{"a", 1, []string{"a"}},
		{"b", 0, []string{"a", "b"}},
		{"c", 1, []string{"a", "b", "c"}},
		{"d", 1, []string{"a", "c", "d"}},
		{"a", 1, []string{"c", "d", "a"}},
		{"e", 1, []string{"d", "a", "e"}},
		{"f", 0, []string{"d", "a", "e"}},
	} {
		w.Put(step.key, ten, step.priority, 30)
		var keys []string
		for _, item := range w.Items {
			keys = append(keys, item.Key)
		}
		if !slices.Equal(keys, step.want) {
			t.Fatalf("after %s: %v, want %v", step.key, keys, step.want)
		}
	}
}

func TestWindowCutsALongItemToMakeRoom(t *testing.T) {
	var w Window
	w.Put("request", strings.Repeat("Some words. ", 1000), 0, 200)
	w.Put("summary", strings.Repeat(" word", 50), 1, 200)
	if n := Count(w.Text("request")); n < 120 || n > 150 || strings.Count(w.Text("request"), CutMark) != 1 || Count(w.Text("summary")) != 50 {
		t.Errorf("%+v", w)
	}
}

func TestWindowNeverExceedsItsSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var w Window
		for range 8 {
			size := rapid.IntRange(0, 120).Draw(t, "size")
			text := strings.Repeat(rapid.String().Draw(t, "text"), rapid.IntRange(0, 9).Draw(t, "times"))
			w.Put(rapid.StringMatching("[a-e]").Draw(t, "key"), text, rapid.IntRange(0, 2).Draw(t, "priority"), size)
			counted := 0
			for _, item := range w.Items {
				counted += Count(item.Text)
			}
			if counted > size || counted != w.Tokens() {
				t.Fatalf("%d tokens, recorded as %d, in a window of %d", counted, w.Tokens(), size)
			}
		}
	})
}
