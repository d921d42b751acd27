package mcpserver

import (
	"fmt"

	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/window"
)

// A size is a limit on a text, which has to be within both numbers.
type size struct{ chars, tokens int }

// A page leaves room in a reply for what stands around it, such as its note.
const pageChars, pageTokens = MaxReplyChars - 1000, MaxReplyTokens - 500

var replySize, pageSize = size{MaxReplyChars, MaxReplyTokens}, size{pageChars, pageTokens}

func (s size) String() string { return fmt.Sprintf("%d characters and %d tokens", s.chars, s.tokens) }

// share returns the part of the text that is within the size, if the text is alike throughout.
// It is 1 if all of it is.
func (s size) share(text string) float64 {
	if chars := shorten.UTF16Len(text); chars > s.chars {
		return float64(s.chars) / float64(chars)
	}
	// No token is shorter than a byte, so a short text does not need the vocabulary to be loaded.
	if len(text) <= s.tokens {
		return 1
	}
	return min(1, float64(s.tokens)/float64(window.CountInParts(text)))
}

func (s size) fits(text string) bool { return s.share(text) == 1 }

// mostWithin returns about the largest number, from 1 to n, for which render gives a text
// within the size. It returns 1 if even that is too large.
func (s size) mostWithin(n int, render func(n int) string) int {
	const margin = 0.98 // so that the second try usually fits
	for n > 1 {
		share := s.share(render(n))
		if share == 1 {
			break
		}
		n = max(1, int(float64(n)*share*margin))
	}
	return n
}

// splitPage returns the start of the text that fits a page, and the rest. wrap gives the
// reply that would hold a part of the text.
func splitPage(text string, wrap func(part string) string) (head, rest string) {
	// A part is never shorter than this, so that a reader always gets on.
	const minChars = 1000
	chars := pageSize.mostWithin(min(pageChars, len(text)), func(chars int) string {
		head, _ := splitText(text, chars)
		return wrap(head)
	})
	return splitText(text, max(chars, minChars))
}

func asItIs(text string) string { return text }

// abridgeToPage cuts the text to one page, with a mark.
func abridgeToPage(text string) string {
	if head, rest := splitPage(text, asItIs); rest != "" {
		return head + window.CutMark
	}
	return text
}
