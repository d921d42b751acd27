// Package language decides whether a text is in English or in Japanese.
package language

import (
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/terms"
)

// The codes of the languages that Baton reads and writes.
const (
	English  = "en"
	Japanese = "ja"
)

// titleWeight makes a title count for more than a line of the body, because a
// Japanese issue is often mostly an English template and English logs.
const titleWeight = 10

// maxKanjiOnly is how many kanji a Japanese text may have without any kana.
// A longer text of only kanji is Chinese.
const maxKanjiOnly = 200

// Detect returns the language of a title and the lines of prose under it. It
// weighs one Japanese character against two English words, since Japanese issues
// are full of English identifiers, and it ignores code spans. Even so, a
// Japanese name in an English sentence leaves the sentence English.
func Detect(title string, prose []string) string {
	var all tally
	all.add(title, titleWeight)
	for _, line := range prose {
		all.add(line, 1)
	}
	isChinese := !all.hasKana && all.japaneseChars >= maxKanjiOnly
	if all.japaneseChars*2 > all.englishWords && !isChinese {
		return Japanese
	}
	return English
}

// Choose returns the language that the user set, or the detected one if the
// setting is empty or "auto".
func Choose(setting, detected string) string {
	if setting == "" || setting == "auto" {
		return detected
	}
	return setting
}

type tally struct {
	japaneseChars, englishWords int
	hasKana                     bool
}

func (t *tally) add(text string, weight int) {
	text = Mask(text)
	inWord, countsJapanese := false, !isEnglishSentence(text)
	for _, r := range text {
		isLatin := r <= unicode.MaxASCII && unicode.IsLetter(r)
		if isLatin && !inWord {
			t.englishWords += weight
		} else if countsJapanese && IsJapanese(r) {
			t.japaneseChars += weight
			t.hasKana = t.hasKana || IsKana(r)
		}
		inWord = isLatin
	}
}

// isEnglishSentence reports whether a line has three English words, one of them such as "for"
// or "the", and none of the hiragana that spell Japanese grammar. Its kanji and katakana are then names.
func isEnglishSentence(line string) bool {
	hasHiragana := strings.ContainsFunc(line, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) })
	english := lists.Filter(strings.Fields(strings.ToLower(line)), func(word string) bool { return word[0] <= unicode.MaxASCII })
	return !hasHiragana && len(english) >= 3 && slices.ContainsFunc(english, terms.IsStopWord)
}

// HasJapanese reports whether a text has Japanese outside the parts that [Mask] hides.
func HasJapanese(text string) bool {
	return strings.ContainsFunc(text, IsJapanese) && strings.ContainsFunc(Mask(text), IsJapanese)
}

// IsJapanese reports whether a character is kana or kanji.
func IsJapanese(r rune) bool { return IsKana(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r) }

// IsKana reports whether a character is hiragana or katakana.
func IsKana(r rune) bool { return 'ぁ' <= r && r <= 'ヿ' && r != '・' }
