package planner

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// title words an ask as something to do. Ticking its box must not change it,
// since a task is recognised by its title when it is planned again.
func (r *reading) title(ask request.Ask, sort string) string {
	if r.kind == plan.Question || ask.Stance == sentence.Question {
		return r.framed("title_answer", strings.TrimRight(shorten.Prefix(ask.Text, sentence.MaxBytes), ".。"))
	}
	short := r.Reader.Shorten(ask.Title)
	if ask.List < 0 { // a title is as short as its author could make it
		short = shorten.ToChars(sentence.Tidy(ask.Title), sentence.MaxTitle)
	}
	switch {
	case short == "":
		return shorten.ToChars(ask.Quote, sentence.MaxTitle)
	case ask.Imperative && ask.Sentence != "" && r.lacksSubject(short) && !strings.Contains(r.Subject, ask.Text):
		return shorten.ToChars(r.say.Text("planner.title_about", sentence.Capital(short), r.subject()), sentence.MaxTitle)
	case ask.Imperative || r.pullRequest && ask.Status.Closed() && ask.Source != request.Tasked:
	case request.IsReference(short):
		return r.framed("title_resolve", short)
	case sort == mode.Debug:
		return r.framed("title_diagnose", short)
	case r.kind == plan.Bug && ask.Stance != sentence.Expectation && (ask.List < 0 || r.isSymptom(short)):
		return r.framed("title_fix", short)
	case r.Reader.Cues(short).Has(lexicon.Typo) && !sentence.IsJapanese(short):
		return r.framed("title_fix", short)
	case r.isThing(short) && r.say == "en" && (sort == mode.Code && r.kind == plan.Feature && !r.pullRequest || sort != mode.Code && builtinMode(r.Reader, short) == sort):
		return r.framed("title_thing_"+sort, r.Reader.Lower(short))
	}
	return sentence.Capital(short)
}

// framed puts a subject into one of the catalogue's titles, within a title's length.
func (r *reading) framed(key, subject string) string {
	room := sentence.MaxTitle - len([]rune(r.say.Text("planner."+key, "")))
	return r.say.Text("planner."+key, shorten.ToChars(subject, room))
}

// lacksSubject recognises titles such as "Investigate the approach" and 調べる.
func (r *reading) lacksSubject(title string) bool {
	if _, object, ok := strings.Cut(title, " "); ok {
		_, unspecific := r.Reader.Is(lexicon.Unspecific, object)
		return unspecific
	}
	return len(r.Reader.Terms(title)) == 0 && !r.Reader.Cues(title).Has(lexicon.Topic)
}

// isSymptom reports whether a line of a bug report says what is wrong, not what to do.
func (r *reading) isSymptom(text string) bool {
	hits := r.Reader.Cues(text)
	return hits.Has(lexicon.Fault) || hits.Has(lexicon.Finite) || strings.Contains(text, "が") && strings.HasSuffix(text, "い")
}

// maxThingWords is the length past which a title is unlikely to be only a noun.
const maxThingWords = 8

// isThing reports whether an English title only names a thing, such as
// "Retry limits", and so needs a verb.
func (r *reading) isThing(title string) bool {
	words := strings.Fields(title)
	hits := r.Reader.Cues(title)
	if len(words) == 0 || len(words) > maxThingWords || strings.ContainsFunc(r.Subject+title, isForeign) || !unicode.IsLetter(rune(title[0])) || strings.ContainsAny(title, ":?—–") || strings.Contains(words[0], ".") && len(words) == 1 || strings.Contains(title, " - ") {
		return false
	}
	// An unknown first word before "the" is a verb that the lexicon lacks.
	if len(words) > 1 {
		if _, ok := r.Reader.Is(lexicon.Determiner, words[1]); ok {
			return false
		}
	}
	return !hits.Has(lexicon.Act) && !hits.Has(lexicon.Finite) && !hits.Has(lexicon.Deed) && !hits.Has(lexicon.Fault) && !r.Reader.HasInflectedVerb(title)
}

// describe gives the author's whole line if the title is only part of it, what
// the author went on to say, and otherwise where the ask belongs.
func (r *reading) describe(ask request.Ask, title string) string {
	parts := ask.Details
	said := cmp.Or(ask.Sentence, ask.Text)
	if ask.List < 0 || !strings.Contains(strings.ToLower(title), strings.ToLower(strings.TrimRight(said, ".。"))) {
		parts = append([]string{said}, parts...)
	}
	switch {
	case len(parts) > 0:
		return shorten.ToChars(strings.Join(parts, "\n"), MaxDescription)
	case ask.Group != "":
		return r.say.Text("planner.part_of_group", shorten.ToChars(ask.Group, sentence.MaxTitle), r.Subject)
	}
	return r.say.Text("planner.part_of", r.Subject)
}

// isForeign reports whether a letter shows a text not to be English.
func isForeign(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }
