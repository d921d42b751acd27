package outline

import "strings"

// visible removes HTML comments, and rewrites the tags that give structure as
// Markdown. Code is left alone.
func visible(text string) string {
	h := htmlReader{text: text}
	var f fence
	for line := range strings.Lines(text) {
		h.end += len(line)
		if !h.inComment {
			_, rest := splitIndent(strings.TrimSuffix(line, "\n"))
			if inCode, _ := f.step(rest); inCode {
				h.out.WriteString(line)
				continue
			}
		}
		h.line(line)
	}
	return h.out.String()
}

// WithoutComments returns a line of text without its HTML comments.
func WithoutComments(line string) string { return strings.TrimSpace(visible(line)) }

type htmlReader struct {
	text string
	// end is the offset in text of the end of the line being read.
	end int
	// nextClose and nextBlank remember where the searches of closesInParagraph ended.
	nextClose, nextBlank int
	out                  strings.Builder
	inComment            bool
	// lists counts the <ul> and <ol> that are open.
	lists int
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
		seen, size := h.mark(s[:min(len(s), MaxLine)])
		h.out.WriteString(seen)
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

func (h *htmlReader) mark(s string) (seen string, size int) {
	if s[0] == '`' {
		size = codeSpan(s)
		return s[:size], size
	}
	name, size := tagAt(s)
	closing := strings.HasPrefix(s, "</")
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
		return either(closing, "\n\n######\n\n", "\n"), size
	case "summary":
		return either(closing, "\n\n", "\n\n###### "), size
	case "li":
		return either(closing, "", "\n"+strings.Repeat("  ", min(max(h.lists-1, 0), MaxDepth))+"- "), size
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return either(closing, "\n\n", "\n\n"+strings.Repeat("#", int(name[1]-'0'))+" "), size
	}
	return "<", 1
}

func either(closing bool, end, start string) string {
	if closing {
		return end
	}
	return start
}
