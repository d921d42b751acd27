// Package shorten cuts text to a limit without splitting a character.
package shorten

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Ellipsis marks the place where text was cut.
const Ellipsis = "…"

// Prefix returns the first maxBytes bytes of the text, or fewer where that would
// split a character. Use it to bound work. It leaves no mark.
func Prefix(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	end := max(maxBytes, 0)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// boundaries are the places where a cut reads well, the best first.
var boundaries = [][]string{{"\n\n"}, {"\n"}, {". ", "? ", "! ", "。", "？", "！"}, {" ", "、"}}

// AtBoundary is [Prefix], but ends after a paragraph, line, sentence or word if
// that costs less than a fifth of the text that fits.
func AtBoundary(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	head := Prefix(text, maxBytes)
	from := len(head) * 4 / 5
	for _, marks := range boundaries {
		end := 0
		for _, mark := range marks {
			if i := strings.LastIndex(head[from:], mark); i >= 0 {
				end = max(end, from+i+len(mark))
			}
		}
		if end > 0 {
			return head[:end]
		}
	}
	return head
}

// ToChars returns text for a reader, in at most maxChars characters. A longer
// text is cut, between words if that costs less than a third of what fits, and
// ends with an [Ellipsis]. A code span that the cut would leave open is closed.
//
// Stored plans recognise a removed task by a digest of its shortened title, so a
// change in where this cuts brings such tasks back.
func ToChars(text string, maxChars int) string {
	if utf8.RuneCountInString(text) <= maxChars {
		return text
	}
	kept := []rune(Prefix(text, utf8.UTFMax*maxChars))[:max(maxChars-len([]rune(spanEnding)), 0)]
	return withEllipsis(string(kept))
}

// ToBytes is [ToChars] for a limit in bytes.
func ToBytes(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	return withEllipsis(Prefix(text, maxBytes-len(spanEnding)))
}

// spanEnding is the longest ending that a cut adds.
const spanEnding = Ellipsis + "`"

func withEllipsis(head string) string {
	if space := strings.LastIndexByte(head, ' '); space > len(head)*2/3 {
		head = head[:space]
	}
	if strings.Count(head, "`")%2 == 1 {
		return head + spanEnding
	}
	return strings.TrimRight(head, " .,;:!?。、-–—") + Ellipsis
}

// List joins the first n items with commas, and counts the rest: "T1, T2 and 5 more".
func List(items []string, n int) string {
	if len(items) <= n {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:n], ", "), len(items)-n)
}

// UTF16Len returns the length of a text as JavaScript and GitHub measure it.
func UTF16Len(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}
