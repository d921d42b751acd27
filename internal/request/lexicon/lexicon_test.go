package lexicon

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestScan(t *testing.T) {
	l := For("ja")
	for _, c := range []struct {
		text string
		cue  Cue
		want string
	}{
		{"Out-of-Scope", Role, "Out-of-Scope"},
		{"📝 Plan:", Role, "Plan"},
		{"Floor plan", Role, ""},
		{"Authentication", Risk, "Authentication"},
		{"Author", Risk, ""},
		{"OAuth認証を追加", Risk, "認証"},
	} {
		hit, _ := l.Scan(c.text).Longest(c.cue)
		if got := c.text[hit.Start:hit.End]; got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

// TestFiles finds the slips that would make a phrase or a cue silently useless.
func TestFiles(t *testing.T) {
	source, err := os.ReadFile("cue.go")
	if err != nil {
		t.Fatal(err)
	}
	unused := map[Cue]bool{}
	var declared []Cue
	for _, m := range regexp.MustCompile(`Cue = "(.*)"`).FindAllSubmatch(source, -1) {
		declared, unused[Cue(m[1])] = append(declared, Cue(m[1])), true
	}
	for language, load := range tables {
		for _, p := range slices.Concat(slices.Collect(maps.Values(load()))...) {
			known := slices.ContainsFunc(declared, p.cue.In)
			shortStem := p.isPrefix && len(p.text) < 3
			if !known || shortStem || p.text != fold(p.text) || p.text != strings.TrimSpace(p.text) || strings.ContainsAny(p.text, "（）？：") {
				t.Errorf("%s: %q under [%s] can never be used", language, p.text, p.cue)
			}
			for _, cue := range declared {
				unused[cue] = unused[cue] && !p.cue.In(cue)
			}
		}
	}
	for cue, missing := range unused {
		if missing {
			t.Errorf("no language has phrases for %s", cue)
		}
	}
}

// BenchmarkLoad is what the vocabulary adds to a run's start.
func BenchmarkLoad(b *testing.B) {
	for language := range tables {
		b.Run(language, func(b *testing.B) {
			for b.Loop() {
				load(language + ".txt")
			}
		})
	}
}
