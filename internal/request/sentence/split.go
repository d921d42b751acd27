package sentence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/terms"
)

// Split cuts a line into sentences.
func (r Reader) Split(line string) []string {
	masked := language.Mask(line)
	var sentences []string
	start, depth := 0, 0
	for i, c := range masked {
		switch c {
		case '(', '「':
			depth++
		case ')', '」':
			depth = max(depth-1, 0)
		case '.', '!', '?', '。':
			end := i + utf8.RuneLen(c)
			// After MaxBytes/2, an open bracket is assumed never to close.
			if (depth == 0 || i-start > MaxBytes/2) && r.endsSentence(masked[start:i], c, masked[end:]) {
				sentences = append(sentences, strings.TrimSpace(line[start:end]))
				start, depth = end, 0
			}
		}
	}
	if rest := strings.TrimSpace(line[start:]); rest != "" {
		sentences = append(sentences, rest)
	}
	return sentences
}

func (r Reader) endsSentence(before string, mark rune, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case strings.ContainsRune(".!?。", next):
		return false
	case mark == '。', language.IsJapanese(last) && (mark != '.' || next >= utf8.RuneSelf): // Japanese needs no space after the mark.
		return true
	case next != ' ':
		return false
	case mark != '.':
		return true
	}
	tail := before[max(len(before)-12, 0):]
	word := tail[strings.LastIndexAny(tail, " (")+1:]
	isItemNumber := word == before && strings.Trim(word, "0123456789.") == "" // "2. Add a flag"
	return !r.Is(lexicon.Abbreviation, word) && last != '.' && !isItemNumber
}

// TrimDecoration drops the emoji and arrows that decorate the start of a line.
func TrimDecoration(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool {
		return strings.ContainsRune(" ※\u200d\ufe0f", r) || r > '~' && unicode.IsSymbol(r)
	})
}

// TermsWithout returns the distinct terms of a text's start, without the cue's phrases.
func (r Reader) TermsWithout(cue lexicon.Cue, text string) []string {
	blanked := []byte(shorten.Prefix(text, MaxBytes))
	for _, hit := range r.Cues(text).Of(cue) {
		copy(blanked[hit.Start:], strings.Repeat(" ", hit.Len()))
	}
	return slices.Compact(slices.Sorted(slices.Values(terms.Of(string(blanked)))))
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

func isInBrackets(before string) bool { return strings.Count(before, "(") > strings.Count(before, ")") }
