package locate

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/terms"
)

// This file finds the places that a request points to with what it has copied: stack
// frames, line numbers, messages and lines of code.

func (s *placeSearch) measureMentions() {
	const maxMentions = 200
	depth := 0
	for _, m := range lists.First(lists.Filter(s.query.mentions, func(m mention) bool { return len(m.files) > 0 }), maxMentions) {
		c := s.placeOfMention(m)
		switch {
		case c == nil:
		case !m.isFrame:
			c.citedLine, c.features[ranking.HasCitedLine] = m.line, 1
		case c.frame == 0:
			if depth++; m.function == "" {
				c.citedLine = m.line // Without a function, it may be a compiler's message and no trace.
			}
			c.frame, c.features[ranking.InTrace], c.features[ranking.TraceDepth] = depth, 1, 1/float32(depth)
		}
	}
}

// placeOfMention returns the place that a frame or a line number means, or nil. A trace often comes
// from another version, in which the lines have moved, so the name of its function counts first.
func (s *placeSearch) placeOfMention(m mention) *candidate {
	var nearest *candidate
	distance := func(c *candidate) int { return max(0, c.Start-m.line, m.line-c.End) }
	for i, match := range s.matches {
		if !slices.Contains(m.files, match.file) || m.function == "" && len(m.files) > 1 {
			continue
		}
		for _, c := range s.candidates[i] {
			isMeant := m.function == "" && c.Has(m.line) || m.function != "" && c.Name == m.function
			if isMeant && (nearest == nil || distance(c) < distance(nearest)) {
				nearest = c
			}
		}
	}
	return nearest
}

func (s *placeSearch) measureQuotations() {
	for _, c := range s.all {
		c.findQuotations(&s.query.quoted)
	}
	s.followMessageKeys()
	for _, c := range s.all {
		s.copies[c.message]++
		s.copies[c.quotedCode]++
	}
	// A longer quotation is better evidence, and one that many places have is worse.
	strength := func(text string) float32 { return float32(len(text)) / float32(len(text)+20) / s.copies[text] }
	for _, c := range s.all {
		c.features[ranking.HasMessage], c.features[ranking.HasQuotedCode] = strength(c.message), strength(c.quotedCode)
	}
}

func (c *candidate) findQuotations(q *quotations) {
	for i, line := range c.lines {
		if len(line.Code) > len(c.quotedCode) && c.Name != "" && q.hasCode(line) {
			c.quotedCode = line.Code
		}
		for _, literal := range line.Strings {
			if message := q.messageIn(literal); len(message) > len(c.message) {
				c.message, c.messageLine, c.raises = message, i, c.hasWordBefore(i, literal, words().Raising)
			}
		}
	}
}

// hasWordBefore reports whether one of the words is in the statement that has the text in the place's line i.
func (p *place) hasWordBefore(i int, text string, set embedded.WordSet) bool {
	before, _, _ := strings.Cut(p.lines[i].Code, text)
	if i > 0 && strings.HasSuffix(p.lines[i-1].Code, "(") {
		before = p.lines[i-1].Code + before
	}
	return slices.ContainsFunc(slices.Collect(terms.Tokens(strings.ToLower(before))), func(word string) bool { return set[word] })
}
