package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// MaxTitle is the most characters in a title.
const MaxTitle = 100

// Widths count a Japanese character as two. A title wider than roomyWidth
// loses its asides, as long as leastWidth is left.
const (
	roomyWidth = 72
	leastWidth = 20
)

// Shorten makes a title of a clause: one line, with no closing punctuation and,
// if it is long, without its reasons and asides.
func (r Reader) Shorten(text string) string {
	text = Tidy(text)
	if IsJapanese(text) {
		text = r.withoutReason(text)
	} else if _, main, ok := strings.Cut(text, ", "); ok && width(text) > MaxTitle && width(main) >= leastWidth && startsWith(r.Cues(text), lexicon.Preface) {
		text, _ = r.skipFillers(main) // "If it is fast enough, use it" is about using it
	}
	// A dash is as long as " - ", so the offsets hold.
	for _, aside := range r.Cues(strings.ReplaceAll(text, " - ", "—")).Of(lexicon.Aside) {
		if head := text[:aside.Start]; canEnd(text, aside) && balanced(head) && !r.dangles(head) {
			return shorten.ToChars(trimEnd(head), MaxTitle)
		}
	}
	return shorten.ToChars(text, MaxTitle)
}

// dangles reports whether a text stops on a word that needs another after it.
func (r Reader) dangles(text string) bool {
	text = trimEnd(text)
	last := text[strings.LastIndexByte(text, ' ')+1:]
	_, boundary := r.Is(lexicon.Boundary, last)
	_, finite := r.Is(lexicon.Finite, last)
	_, form, _ := r.verb(last)
	return boundary || finite || form == base && strings.HasSuffix(text, " to "+last)
}

func canEnd(text string, aside lexicon.Hit) bool {
	head := width(text[:aside.Start])
	if IsJapanese(text) && !strings.HasSuffix(text, ")") && text[aside.Start] != ':' {
		return false // the verb is at the end
	}
	// The marks in "f(x)" and "a.go:12" set nothing aside.
	if mark := text[aside.Start]; !IsJapanese(text) && (mark == '(' && head > 0 && text[aside.Start-1] != ' ' || mark == ':' && !strings.HasPrefix(text[aside.End:], " ")) {
		return false
	}
	switch aside.Name() {
	case "reason":
		return head >= leastWidth/2
	case "detail":
		return head >= leastWidth && width(text) > roomyWidth
	}
	return head >= 2*leastWidth && width(text) > MaxTitle
}

// Tidy is the least that a title needs: short references and no closing mark.
func Tidy(text string) string { return trimEnd(shortReferences(shorten.Prefix(text, MaxBytes))) }

// withoutReason drops "〜なので、" from the front of a long title.
func (r Reader) withoutReason(text string) string {
	reasons := r.Cues(text).Of(lexicon.Preface)
	for i := len(reasons) - 1; i >= 0 && width(text) > 2*leastWidth; i-- {
		if rest := strings.TrimLeft(text[reasons[i].End:], "、, "); width(rest) >= leastWidth*3/4 && balanced(rest) {
			return rest
		}
	}
	return text
}

func trimEnd(text string) string { return strings.TrimRight(text, " .,;:!?。、-–—") }

func width(text string) int { return (len(text) + utf8.RuneCountInString(text)) / 2 }

func balanced(text string) bool {
	return strings.Count(text, "(") == strings.Count(text, ")") && strings.Count(text, `"`)%2 == 0 &&
		strings.Count(text, "「") == strings.Count(text, "」")
}

// shortReferences writes the address of an issue as GitHub shows it.
func shortReferences(text string) string {
	const site = "https://github.com/"
	var b strings.Builder
	for {
		at := strings.Index(text, site)
		if at < 0 {
			return b.String() + text
		}
		address := text[at : at+addressLen(text[at:])]
		b.WriteString(text[:at])
		text = text[at+len(address):]
		if p := strings.Split(strings.TrimPrefix(address, site), "/"); len(p) >= 4 && (p[2] == "issues" || p[2] == "pull") {
			number, _, _ := strings.Cut(p[3], "#")
			address = p[0] + "/" + p[1] + "#" + number
		}
		b.WriteString(address)
	}
}

// Capital starts a text with a capital, unless its first word is a name in code.
func Capital(text string) string {
	word, rest := firstWord(text)
	if word == "" || word != strings.ToLower(word) || rest != "" && strings.IndexByte(" ,", rest[0]) < 0 && !isPair(rest) || IsJapanese(text) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// isPair tells the rest of "add/update" from that of a path.
func isPair(rest string) bool {
	word, after := firstWord(strings.TrimPrefix(rest, "/"))
	return rest[0] == '/' && word != "" && strings.HasPrefix(after, " ")
}

// Lower takes the capital off a text that is to go inside a sentence, unless
// its first word looks like a name.
func (r Reader) Lower(text string) string {
	word, rest := firstWord(text)
	next, _ := utf8.DecodeRuneInString(strings.TrimSpace(rest))
	_, proper := r.Is(lexicon.ProperNoun, word)
	_, determiner := r.Is(lexicon.Determiner, word)
	name := proper || len(word) < 2 || word[1:] != strings.ToLower(word[1:]) || unicode.IsUpper(next) || rest != "" && rest[0] != ' '
	if name && !determiner {
		return text
	}
	return strings.ToLower(text[:1]) + text[1:]
}

// Subject returns what a title is about: "retries" for "Add retries".
func (r Reader) Subject(title string) string {
	verb, _ := r.Cues(title).Longest(lexicon.Maker)
	rest := strings.Trim(title[:verb.Start]+title[verb.End:], " :")
	if strings.HasPrefix(rest, "and ") || strings.HasPrefix(rest, "for ") || IsJapanese(rest) && strings.Contains(rest, "に") {
		return title
	}
	return rest
}

// Typeset gives a Japanese title back the full-width brackets and question mark
// that reading folded away.
func Typeset(title string) string {
	if !IsJapanese(title) {
		return title
	}
	masked := Mask(strings.ReplaceAll(title, "「", "   ")) // marks in a quotation count too
	var b strings.Builder
	var wide []bool // for each bracket that is open
	for i, c := range title {
		before, _ := utf8.DecodeLastRuneInString(title[:i])
		next, _ := utf8.DecodeRuneInString(title[min(i+1, len(title)):])
		switch {
		case c >= utf8.RuneSelf || masked[i] != title[i]:
		case c == '(':
			if wide = append(wide, language.IsJapanese(before) || language.IsJapanese(next)); wide[len(wide)-1] {
				c = '（'
			}
		case c == ')' && len(wide) > 0:
			if wide[len(wide)-1] {
				c = '）'
			}
			wide = wide[:len(wide)-1]
		case c == '?' && language.IsJapanese(before):
			c = '？'
		}
		b.WriteRune(c)
	}
	return b.String()
}
