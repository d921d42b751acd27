package sentence

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// Split cuts a line into sentences.
func (r Reader) Split(line string) []string {
	masked := Mask(line)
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
			// A bracket that is never closed must not hold the rest together.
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
	case mark == '。' || language.IsJapanese(last) && (mark != '.' || next >= utf8.RuneSelf || next == ' '):
		return true
	case next != ' ':
		return false
	case mark != '.':
		return true
	}
	tail := before[max(len(before)-12, 0):]
	word := tail[strings.LastIndexAny(tail, " (")+1:]
	_, short := r.Is(lexicon.Abbreviation, word)
	return !short && last != '.' && (len(word) < len(before) || strings.Trim(word, "0123456789.") != "")
}

// Mask hides the insides of code spans, addresses and 「quotations」, whose words are not the
// author's, and keeps every offset.
func Mask(text string) string {
	if !strings.Contains(text, "`") && !strings.Contains(text, "://") && !strings.Contains(text, "「") {
		return text
	}
	b := []byte(text)
	for i := 0; i < len(b); i++ {
		n := 0
		if b[i] == '`' {
			n = strings.IndexByte(text[i+1:], '`') + 2
		} else if b[i] == 'h' && (strings.HasPrefix(text[i:], "http://") || strings.HasPrefix(text[i:], "https://")) {
			n = addressLen(text[i:])
		}
		edge := 1
		if strings.HasPrefix(text[i:], "「") {
			edge = len("「")
			n = strings.Index(text[i:min(len(text), i+MaxBytes/4)], "」") + edge
		}
		for j := i + edge; j < i+n-edge; j++ {
			b[j] = '0'
		}
		i += max(n-1, 0)
	}
	return string(b)
}

func addressLen(s string) int {
	if end := strings.IndexFunc(s, func(r rune) bool { return r <= ' ' || r > '~' || r == ')' }); end >= 0 {
		s = s[:end]
	}
	return len(strings.TrimRight(s, ".,:;!?"))
}

// TrimJunk drops the emoji and arrows that decorate the start of a line.
func TrimJunk(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool { return r == ' ' || r == '※' || r > '~' && unicode.IsSymbol(r) })
}

// Without returns the start of a text with the cue's phrases blanked out.
func (r Reader) Without(cue lexicon.Cue, text string) string {
	text = shorten.Prefix(text, MaxBytes)
	blanked := []byte(text)
	for _, hit := range r.Cues(text).Of(cue) {
		for i := hit.Start; i < hit.End; i++ {
			blanked[i] = ' '
		}
	}
	return string(blanked)
}

// Circled respells ① and its like as numbers.
func Circled(text string) string {
	var b strings.Builder
	for _, r := range text {
		if '①' <= r && r <= '⑳' {
			b.WriteString(" " + strconv.Itoa(int(r-'①'+1)) + " ")
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
