// Package modechoice chooses the mode for a task's title: by a tag such as "[docs]", by
// its verb and object (builtin.go), or by the words of a custom mode (custom.go).
package modechoice

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// ForLine returns the mode for a task that is not part of a request.
func ForLine(text string, modes mode.Set) string {
	text = outline.Plain(outline.Clean(shorten.Prefix(text, sentence.MaxBytes)))
	reader := sentence.ReaderFor(text)
	c, clause := New(reader, modes), reader.Read(text)
	builtin := cmp.Or(Builtin(reader, clause.Title), mode.Default)
	if clause.Stance == sentence.Question {
		builtin = mode.Ask
	}
	tag, _ := c.CutTag(text)
	return cmp.Or(tag, c.Best(text, builtin))
}

// IsActivity reports whether the slug is one that [Builtin] can return.
func IsActivity(slug string) bool {
	return slug != mode.Orchestrator && slices.Contains(builtinSlugs, slug)
}

// Builtin returns the built-in mode that a title's verb or object names, or "".
func Builtin(reader sentence.Reader, title string) string {
	title = shorten.Prefix(title, sentence.MaxBytes)
	var name string
	if language.HasJapanese(title) {
		name = readJapanese(reader, title)
	} else if name = readEnglish(reader, title); name == "" {
		if area, rest, ok := strings.Cut(title, ": "); ok && strings.Count(area, " ") < 4 { // "Parser: add tests"
			name = readEnglish(reader, rest)
		}
	}
	if name != "investigate" {
		return name
	}
	if reader.Has(title, lexicon.Fault, lexicon.Cause) {
		return mode.Debug
	}
	return mode.Ask
}

// readEnglish looks at a title's verb, then at its direct object, and then for a
// document or test that it writes to. It returns the name of the lexicon's cue.
func readEnglish(reader sentence.Reader, title string) string {
	if verb, ok := reader.Cues(title).First(lexicon.ModeVerb); ok && (verb.End == len(title) || title[verb.End] == ' ') {
		if second, ok := strings.CutPrefix(title[verb.End:], " and "); ok { // In "Identify and fix", the second verb decides.
			return readEnglish(reader, second)
		}
		return verb.Name()
	}
	// Scan includes code spans, so `README.md` counts as a document.
	object := title[:endOfObject(reader, title)]
	if noun := lastModeNoun(reader, object); noun.Cue != "" && !describesNextWord(object, noun) {
		return noun.Name()
	}
	for _, preposition := range reader.Scan(title).Of(lexicon.Destination) { // "Add a section to the user guide"
		words := strings.Fields(title[preposition.End:])
		place := strings.Join(words[:min(len(words), 3)], " ")
		isInfinitive := strings.EqualFold(title[preposition.Start:preposition.End], "to") && (reader.Read(place).Imperative || strings.HasSuffix(place, "ing")) // "a job to test the build"
		noun := lastModeNoun(reader, place)
		if noun.Name() == mode.Docs || noun.Name() == mode.Test && !isInfinitive && !describesNextWord(place, noun) {
			return noun.Name()
		}
	}
	return ""
}

// describesNextWord is true for the nouns in "the test runner" and "a review queue", which are
// code. Documents are left out, because "the README badges" are still in the README.
func describesNextWord(phrase string, noun lexicon.Hit) bool {
	next, _, _ := strings.Cut(strings.TrimSpace(phrase[noun.End:]), " ")
	isNoun := strings.IndexFunc(next, unicode.IsLetter) == 0 && !strings.HasSuffix(next, "ing")
	return isNoun && noun.Name() != mode.Docs && phrase[noun.End-1] != 's'
}

// endOfObject returns the offset of the first punctuation mark or word such as "for".
func endOfObject(reader sentence.Reader, title string) int {
	end := len(title)
	if at := strings.IndexAny(language.Mask(title), ":(,"); at > 0 {
		end = at
	}
	for _, word := range reader.Scan(title).Of(lexicon.Boundary) {
		before := title[:word.Start]
		joinsVerbs := title[word.Start:word.End] == "and" && strings.Count(before, " ") == 1 // "Send and receive tests"
		if !joinsVerbs && strings.HasSuffix(before, " ") && !strings.HasPrefix(title[word.End:], "-") {
			return min(end, word.Start)
		}
	}
	return end
}

func lastModeNoun(reader sentence.Reader, text string) lexicon.Hit {
	if nouns := reader.Scan(text).Of(lexicon.ModeNoun); len(nouns) > 0 {
		return nouns[len(nouns)-1]
	}
	return lexicon.Hit{}
}

// A Japanese noun is the title's object if at most a short verb follows it, or a
// particle and a longer verb phrase. These are their lengths in characters.
const maxVerbChars, maxVerbPhraseChars = 6, 19

// readJapanese is [readEnglish] for a language that puts the object and then the verb last.
func readJapanese(reader sentence.Reader, title string) string {
	area, _, _ := strings.Cut(title, ":")
	for _, part := range []string{area, title} {
		part, _, _ = strings.Cut(strings.TrimPrefix(part, "("), "(")
		part = sentence.WithoutLightVerb(strings.TrimRight(part, " 。"))
		if verb, ok := reader.Scan(part).EndingAt(lexicon.ModeVerb, len(part)); ok {
			if verb.Name() != mode.Code {
				return verb.Name()
			}
			continue
		}
		noun := lastModeNoun(reader, part)
		after := part[noun.End:]
		length, hasParticle := utf8.RuneCountInString(after), strings.IndexAny(after, "をに `") == 0
		if noun.Cue != "" && (length <= maxVerbChars || hasParticle && length <= maxVerbPhraseChars) {
			return noun.Name()
		}
	}
	return ""
}
