package outline

import (
	"regexp"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
)

// withoutHTML removes HTML comments, and rewrites the tags that give structure as
// Markdown. Code is left alone.
func withoutHTML(text string) string {
	h := htmlReader{text: text, isClosed: map[string]bool{}}
	for _, m := range closingTag.FindAllStringSubmatch(text, -1) {
		h.isClosed[strings.ToLower(m[1])] = true
	}
	var fence markdown.Fence
	for line := range strings.Lines(text) {
		h.end += len(line)
		if !h.inComment && fence.Next(line) != markdown.Prose && fence.Info != tasklistInfo {
			h.out.WriteString(line)
		} else {
			h.line(line)
		}
	}
	return h.out.String()
}

var (
	closingTag = regexp.MustCompile(`</(\w+)>`)
	comment    = regexp.MustCompile(`<!--.*?-->|^<!--.*`)
)

// WithoutComments returns a line of text without its HTML comments.
func WithoutComments(line string) string { return comment.ReplaceAllString(line, "") }

type htmlReader struct {
	text string
	// end is the offset in text of the end of the line being read.
	end int
	// nextClose and nextBlank are the offsets of the next "-->" and the next blank line.
	// They are kept so that a text with many "<!--" is searched only once.
	nextClose, nextBlank int
	out                  strings.Builder
	inComment            bool
	// lists counts the <ul> and <ol> that are open.
	lists int
	// isClosed has the names of the closing tags. Any other tag is one that the author writes about.
	isClosed map[string]bool
}

func (h *htmlReader) line(s string) {
	afterMarks := len(strings.TrimLeft(s, " \t>-*+0123456789."))
	for s != "" {
		if h.inComment {
			var closed bool
			_, s, closed = strings.Cut(s, "-->")
			h.inComment = !closed
			continue
		}
		at := strings.IndexAny(s, "<`")
		if at < 0 {
			h.out.WriteString(s)
			return
		}
		h.out.WriteString(s[:at])
		s = s[at:]
		// Inside a line, "<!--" is text unless its paragraph closes it.
		if strings.HasPrefix(s, "<!--") && (len(s) == afterMarks || h.closesInParagraph(h.end-len(s))) {
			h.inComment, s = true, s[len("<!"):]
			continue
		}
		converted, size := h.mark(s[:min(len(s), MaxLine)])
		h.out.WriteString(converted)
		s = s[size:]
	}
}

func (h *htmlReader) closesInParagraph(at int) bool {
	next := func(known int, mark string) int {
		if known > at {
			return known
		}
		if i := strings.Index(h.text[at:], mark); i >= 0 {
			return at + i
		}
		return len(h.text)
	}
	h.nextClose, h.nextBlank = next(h.nextClose, "-->"), next(h.nextBlank, "\n\n")
	return h.nextClose < h.nextBlank
}

// mark converts the tag or code span at the start of s, and returns its size in s.
func (h *htmlReader) mark(s string) (converted string, size int) {
	if s[0] == '`' {
		size = codeSpan(s)
		return s[:size], size
	}
	name, size := tagAt(s)
	if !h.isClosed[name] && (name != "li" || h.lists == 0) {
		return "<", 1
	}
	closing := strings.HasPrefix(s, "</")
	replace := func(ifOpening, ifClosing string) (string, int) {
		if closing {
			return ifClosing, size
		}
		return ifOpening, size
	}
	switch name {
	case "pre":
		return "\n```\n", size
	case "del", "s", "strike":
		return "~~", size
	case "ul", "ol":
		if h.lists++; closing {
			h.lists = max(h.lists-2, 0)
		}
		return "\n", size
	case "details":
		return replace("\n", "\n\n######\n\n")
	case "summary":
		return replace("\n\n###### ", "\n\n")
	case "li":
		return replace("\n"+strings.Repeat("  ", min(max(h.lists-1, 0), MaxDepth))+"- ", "")
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return replace("\n\n"+strings.Repeat("#", int(name[1]-'0'))+" ", "\n\n")
	}
	return "<", 1
}
