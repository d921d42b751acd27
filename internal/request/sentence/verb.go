package sentence

import (
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// verbForm is the inflection of an English verb.
type verbForm int

const (
	notVerb verbForm = iota
	base
	third
	past
	gerund
)

var inflections = []struct {
	suffix, restore string
	form            verbForm
}{
	{"", "", base}, {"s", "", third}, {"es", "", third}, {"ies", "y", third},
	{"ed", "e", past}, {"ed", "", past}, {"ied", "y", past}, {"ing", "e", gerund}, {"ing", "", gerund},
}

// verb returns the base of a verb that the lexicon knows, and its class.
func (r Reader) verb(word string) (lemma string, form verbForm, class lexicon.Cue) {
	word = strings.ToLower(word)
	if lemma, ok := r.lexicon.Lookup(lexicon.Irregular, word); ok {
		return lemma, past, r.verbClass(lemma)
	}
	for _, in := range inflections {
		stem, ok := strings.CutSuffix(word, in.suffix)
		if !ok || len(stem) < 2 {
			continue
		}
		if class := r.verbClass(stem + in.restore); class != "" {
			return stem + in.restore, in.form, class
		}
		// The last consonant may be doubled, as in "dropped".
		if n := len(stem) - 1; in.form >= past && stem[n] == stem[n-1] && r.verbClass(stem[:n]) != "" {
			return stem[:n], in.form, r.verbClass(stem[:n])
		}
	}
	return "", notVerb, ""
}

func (r Reader) verbClass(lemma string) lexicon.Cue {
	for _, stem := range []string{lemma, strings.TrimPrefix(lemma, "re-"), strings.TrimPrefix(lemma, "auto-")} {
		for _, class := range []lexicon.Cue{lexicon.WorkVerb, lexicon.PlainVerb, lexicon.UserVerb} {
			if r.Is(class, stem) {
				return class
			}
		}
	}
	return ""
}

// An action is a verb phrase at the start of a text.
type action struct {
	// title is the phrase with its verb in the base form.
	title string
	form  verbForm
	class lexicon.Cue
}

// action reads the verb that starts a text, unless what follows shows it to be
// a noun, as in "Build fails" and "Support for tabs".
func (r Reader) action(text string) action {
	word, rest := firstWord(text)
	isWholeWord := rest == "" || rest == "." || strings.IndexAny(rest, " ,/") == 0
	lemma, form, class := r.verb(word)
	if !isWholeWord || form == notVerb || r.isUsedAsNoun(lemma, form, rest) {
		return action{}
	}
	return action{title: lemma + rest, form: form, class: class}
}

// isUsedAsNoun looks at the words after a word that could be a verb or a noun.
func (r Reader) isUsedAsNoun(lemma string, form verbForm, rest string) bool {
	next, rest := firstWord(strings.ToLower(strings.TrimSpace(rest)))
	second, _ := firstWord(strings.TrimSpace(rest))
	switch {
	case r.Is(lexicon.Determiner, next): // "Build the image"
		return false
	case r.Is(lexicon.Finite, next), next == "of": // "Build fails", "Use of tabs"
		return true
	case next == "for" && !r.Is(lexicon.ForVerb, lemma): // "Support for tabs"
		return true
	case form == third && (next == "" || r.Is(lexicon.Boundary, next)): // "Changes to the API"
		return true
	}
	takesClause := r.Is(lexicon.ClauseVerb, lemma) || r.Is(lexicon.Boundary, next) || next == "sure"
	return r.Is(lexicon.Finite, second) && !takesClause // "Build step fails", but not "Ensure it is"
}

// firstWord cuts a text after its first run of letters.
func firstWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, func(r rune) bool { return r != '-' && r != '\'' && (r|0x20 < 'a' || r|0x20 > 'z') })
	if end < 0 {
		return text, ""
	}
	return text[:end], text[end:]
}

// IsUserAction reports whether a line is something that a user does to make a
// fault appear, such as "Click Save".
func (r Reader) IsUserAction(text string) bool {
	rest, _ := r.skipFillers(shorten.Prefix(text, MaxBytes))
	if language.HasJapanese(rest) {
		return r.Has(rest, lexicon.UserVerb)
	}
	return r.action(strings.TrimPrefix(rest, "I ")).class == lexicon.UserVerb
}

// HasPredicate reports whether a phrase has a verb such as "is", "dispatches" or
// "added", and so is more than a noun.
func (r Reader) HasPredicate(phrase string) bool {
	words := strings.Fields(language.Mask(phrase))
	for i, word := range words {
		if r.Is(lexicon.Boundary, word) {
			break
		}
		_, form, _ := r.verb(word)
		hasObject := i+1 < len(words) && !r.Scan(words[i+1]).Has(lexicon.Boundary)
		if form == past && i > 0 || form == third && hasObject {
			return true
		}
	}
	return r.Has(phrase, lexicon.Finite)
}
