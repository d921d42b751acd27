package sentence

import (
	"strings"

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
	if lemma, ok := r.Is(lexicon.Irregular, word); ok {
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
		if n := len(stem) - 1; in.form >= past && stem[n] == stem[n-1] && r.verbClass(stem[:n]) != "" {
			return stem[:n], in.form, r.verbClass(stem[:n])
		}
	}
	return "", notVerb, ""
}

func (r Reader) verbClass(lemma string) lexicon.Cue {
	for _, stem := range []string{lemma, strings.TrimPrefix(lemma, "re-"), strings.TrimPrefix(lemma, "auto-")} {
		for _, class := range []lexicon.Cue{lexicon.WorkVerb, lexicon.PlainVerb, lexicon.UserVerb} {
			if _, ok := r.Is(class, stem); ok {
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
	if rest != "" && strings.IndexByte(" ,/", rest[0]) < 0 && rest != "." {
		return action{}
	}
	lemma, form, class := r.verb(word)
	next, afterNext := firstWord(strings.TrimSpace(rest))
	_, determined := r.Is(lexicon.Determiner, next)
	if form == notVerb {
		return action{}
	}
	if !determined && r.isSubject(lemma, form, strings.ToLower(next), afterNext) {
		return action{}
	}
	return action{title: lemma + rest, form: form, class: class}
}

func (r Reader) isSubject(lemma string, form verbForm, next, afterNext string) bool {
	second, _ := firstWord(strings.TrimSpace(afterNext))
	_, finite := r.Is(lexicon.Finite, next)
	_, finiteSecond := r.Is(lexicon.Finite, second)
	_, clause := r.Is(lexicon.Boundary, next)
	takesClause := lemma == "ensure" || lemma == "verify" || lemma == "check" || lemma == "confirm" || next == "sure"
	return finite || finiteSecond && !clause && !takesClause || next == "of" ||
		next == "for" && (form == third || lemma != "check" && lemma != "prepare" && lemma != "wait" && lemma != "look" && lemma != "account") ||
		form == third && (next == "" || clause)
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
	if IsJapanese(rest) {
		return r.Cues(rest).Has(lexicon.UserVerb)
	}
	return r.action(strings.TrimPrefix(rest, "I ")).class == lexicon.UserVerb
}

// HasInflectedVerb reports whether a phrase has a verb such as "dispatches" or
// "added" where it would be the predicate, and so is more than a noun.
func (r Reader) HasInflectedVerb(phrase string) bool {
	words := strings.Fields(Mask(phrase))
	for i, word := range words {
		if _, ends := r.Is(lexicon.Boundary, word); ends {
			break
		}
		_, form, _ := r.verb(word)
		if form == past && i > 0 || form == third && i < len(words)-1 && !r.Scan(words[i+1]).Has(lexicon.Boundary) {
			return true
		}
	}
	return false
}
