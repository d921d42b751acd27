package shorten

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestCuts(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Prefix("日本語", 7), "日本"},
		{AtBoundary("One whole sentence here. And more", 28), "One whole sentence here. "},
		{AtBoundary("a bcdefghijklmnop", 10), "a bcdefghi"},
		{ToChars("Short enough", 12), "Short enough"},
		{ToChars("Export the rows, columns and totals", 21), "Export the rows…"},
		{ToChars("Rename `a_very_long_name` now", 16), "Rename `a_very…`"},
		{ToChars("行と列と合計を出力する", 6), "行と列と…"},
		{ToBytes("行と列と合計を出力する", 16), "行と列と…"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestACutFitsAndKeepsTheStart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("ab `.\n語🎉"))).Draw(t, "text")
		limit := rapid.IntRange(4, 40).Draw(t, "limit")
		inChars, inBytes := ToChars(text, limit), ToBytes(text, limit)
		if utf8.RuneCountInString(inChars) > limit || len(inBytes) > limit {
			t.Fatalf("%q or %q is over the limit", inChars, inBytes)
		}
		for _, cut := range []string{inChars, inBytes} {
			if head, _, _ := strings.Cut(cut, Ellipsis); !utf8.ValidString(cut) || !strings.HasPrefix(text, head) {
				t.Fatalf("%q is not the start of the text", cut)
			}
		}
	})
}
