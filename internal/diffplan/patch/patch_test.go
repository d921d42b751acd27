package patch

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"pgregory.net/rapid"
)

func textOf(lines []Line, without Op) string {
	var text strings.Builder
	for _, l := range lines {
		if l.Op != without {
			text.WriteString(l.Text + "\n")
		}
	}
	return text.String()
}

func TestEitherSideGivesBoth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var lines []Line
		for i, op := range rapid.SliceOfN(rapid.SampledFrom([]Op{Kept, Kept, Kept, Kept, Kept, Added, Removed}), 1, 60).Draw(t, "ops") {
			lines = append(lines, Line{Op: op, Text: strings.Repeat("x", i+1)})
		}
		before, after := textOf(lines, Added), textOf(lines, Removed)
		hunks := Parse(string(diff.Diff("a", []byte(before), "b", []byte(after))))
		for _, text := range []string{before, after, strings.ReplaceAll(before, "\n", "\r\n")} {
			whole, fits := Whole(hunks, text)
			if !fits || textOf(whole, Added) != before || textOf(whole, Removed) != after {
				t.Fatalf("%q gives %v", text, whole)
			}
			for i, l := range slices.DeleteFunc(whole, func(l Line) bool { return l.Op == Removed }) {
				if l.Number != i+1 {
					t.Fatalf("line %d has the number %d", i+1, l.Number)
				}
			}
		}
	})
}

const oneHunk = "@@ -2,5 +2,5 @@ func f() {\n b\n c\n-d\n+D\n e\n f\n\\ No newline at end of file"

func TestLinesKeepTheHeadsNumbersOnABaseThatMovedOn(t *testing.T) {
	whole, fits := Whole(Parse(oneHunk), "new\nnew\na\nB\nc\nd\ne\nf\n")
	if !fits || !slices.Contains(whole, Line{Added, "D", 4}) || !slices.Contains(whole, Line{Kept, "f", 6}) {
		t.Errorf("got %v", whole)
	}
}

func TestAConflictLeavesOnlyTheExcerpt(t *testing.T) {
	if _, fits := Whole(Parse(oneHunk), "a\nb\nc\nother\ne\nf\n"); fits {
		t.Error("the hunk fits")
	}
	if got := textOf(Excerpt(Parse(oneHunk)), Removed); got != "func f() {\nb\nc\nD\ne\nf\n" {
		t.Errorf("got %q", got)
	}
}

func FuzzAnyPatchIsRead(f *testing.F) {
	f.Add(oneHunk, "a\n")
	f.Add("+stray\n@@ -99999999,0 +0,0 @@\n\n@@ -1 +1 @@\n-a", "a\n")
	f.Fuzz(func(t *testing.T, patch, text string) {
		whole, _ := Whole(Parse(patch), text)
		if slices.ContainsFunc(whole, func(l Line) bool { return l.Number < 1 }) {
			t.Errorf("got %v", whole)
		}
	})
}
