package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// readJapanese reads the ending, which is where Japanese says what a sentence does.
func (r Reader) readJapanese(c *Clause, text string) {
	core, hits := r.withoutTail(text), r.Cues(text)
	ending, hasEnding := hits.EndingAt(lexicon.Ending, len(core))
	_, forbids := hits.EndingAt(lexicon.Prohibition, len(core))
	_, preserves := hits.EndingAt(lexicon.Preservation, len(core))
	// "〜してください" asks for work, except for 教えてください ("please tell me").
	asksForWork := r.endsInWork(core) || ending.Name() == "te" && !strings.Contains(core, "教え")
	switch {
	case hits.Has(lexicon.Courtesy):
		c.Stance = Courtesy
	case forbids || preserves:
		c.Stance = Constraint
	case hits.Has(lexicon.Inquiry) && !asksForWork:
		c.Stance = Question
	case hasEnding && r.readEnding(c, core[:ending.Start], ending):
		// readEnding has filled in the clause.
	case strings.HasSuffix(text, "?"):
		c.Stance = Question
	case r.endsInWork(core): // "設定画面の追加"
		c.Title, c.Stance, c.Imperative, c.VerbOnly = core, Request, true, true
	case hits.Has(lexicon.TrailingWish):
		c.Stance = Suggestion
	case hits.Has(lexicon.Expectation):
		c.Stance = Expectation
	case r.endsInActionVerb(core):
		c.setActionVerb(core)
	}
}

// setActionVerb records a sentence whose last verb may or may not be work. With an
// object (を) it may be an ask. With only a subject (が) it tells what happens.
func (c *Clause) setActionVerb(title string) {
	object, subject := strings.LastIndex(title, "を"), strings.LastIndex(title, "が")
	c.Title, c.VerbOnly, c.Imperative = title, true, subject <= object
	if c.Imperative && (strings.HasSuffix(title, "にする") || object > 0) {
		c.Stance = Suggestion
	}
}

// readEnding reads a sentence by a known ending such as たい or ました, and reports
// whether the words before the ending fit it.
func (r Reader) readEnding(c *Clause, stem string, ending lexicon.Hit) bool {
	title := r.dictionaryForm(stem, ending)
	if title == "" || stem == "" {
		return false
	}
	stance, verbOnly := Request, ending.Name() == "polite"
	switch ending.Name() {
	case "reported", "past":
		stance = Report
	case "hedge":
		stance = Suggestion
	}
	if (stance == Report || verbOnly) && !r.endsInWork(title) {
		if verbOnly && r.endsInActionVerb(title) {
			c.setActionVerb(title)
		}
		return c.Imperative
	}
	// A wish for a state, such as "できる", becomes the work of bringing it about.
	if strings.HasSuffix(title, "れる") && !r.endsInWork(title) || hasAnySuffix(title, "できる", "なる") {
		title = strings.TrimSuffix(title, "ようになる") + "ようにする"
	}
	c.Title, c.Stance, c.Imperative, c.VerbOnly = title, stance, true, verbOnly
	return true
}

// dictionaryForm returns the text before an ending with its verb in the dictionary form,
// or "". The ending's name says which form of the verb it follows.
func (r Reader) dictionaryForm(stem string, ending lexicon.Hit) string {
	switch ending.Name() {
	case "stem", "polite", "reported":
		return r.conjugate(stem, "stem")
	case "te", "past":
		return r.conjugate(stem, "te")
	case "plain", "hedge":
		isPotential := ending.Name() == "plain" && hasAnySuffix(stem, "できる", "れる")
		if r.endsInActionVerb(stem) || r.endsInWork(stem) || isPotential {
			return stem
		}
	case "noun":
		if r.endsInWork(stem) && ending.Value != "する" {
			return stem
		}
		return stem + ending.Value
	}
	return ""
}

// withoutTail drops what follows the predicate: punctuation, a remark in
// brackets, a reference, and softeners such as と思います.
func (r Reader) withoutTail(text string) string {
	hits := r.Cues(text)
	for range 2 * maxFillers {
		text = strings.TrimRightFunc(text, func(c rune) bool {
			return strings.ContainsRune(" 。、.,!?…〜:", c) || c > '~' && unicode.IsSymbol(c)
		})
		if open := strings.LastIndexByte(text, '('); open > 0 && strings.HasSuffix(text, ")") {
			text = text[:open]
		} else if space := strings.LastIndexByte(text, ' '); space > 0 && hasAnyPrefix(text[space:], " #", " http") && !language.HasJapanese(text[space:]) {
			text = text[:space]
		} else if tail, ok := hits.EndingAt(lexicon.Softener, len(text)); ok && tail.Start > 0 {
			text = text[:tail.Start]
		} else {
			break
		}
	}
	return text
}

// endsInWork reports whether a text ends in a verb or noun that names work.
func (r Reader) endsInWork(text string) bool {
	text = WithoutLightVerb(text)
	tail := text[len(shorten.Prefix(text, max(len(text)-48, 0))):]
	_, ok := r.Scan(tail).EndingAt(lexicon.WorkVerb, len(tail))
	return ok && text != ""
}

// endsInActionVerb reports whether a text ends in the dictionary form of a verb of
// doing, rather than of being or becoming.
func (r Reader) endsInActionVerb(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	_, isState := r.Cues(text).EndingAt(lexicon.Stative, len(text))
	return strings.ContainsRune("うくぐすつぶむる", last) && !isState
}

// conjugate turns a verb's stem, or its て form without the て, into the
// dictionary form. It returns "" if the text does not end in a verb.
func (r Reader) conjugate(stem, form string) string {
	tail := stem[len(shorten.Prefix(stem, max(len(stem)-24, 0))):]
	hits := r.Scan(tail)
	hit, ok := hits.EndingAt(lexicon.Conjugation+"."+lexicon.Cue(form), len(tail))
	if own, found := hits.EndingAt(lexicon.Conjugation+".native", len(tail)); found {
		// 出し is 出す, but 検出し is 検出する.
		if before, _ := utf8.DecodeLastRuneInString(tail[:own.Start]); language.IsKana(before) || !language.IsJapanese(before) {
			return strings.TrimSuffix(stem, "し") + "す"
		}
	}
	if !ok {
		return ""
	}
	return stem[:len(stem)-hit.Len()] + hit.Value
}

// japaneseClauses cuts where a verb of work is joined to the next by し、, して
// から or an arrow. The last clause's ending gives all of them their stance.
func (r Reader) japaneseClauses(text string) []Clause {
	whole := r.Read(text)
	var clauses []Clause
	start, link := 0, Link("")
	for _, conjunction := range r.Cues(text).Of(lexicon.Conjunction) {
		if conjunction.Start <= start || conjunction.End >= len(text) || isInBrackets(text[:conjunction.Start]) {
			continue
		}
		// "Aの追加とBの更新" is two asks, and "Aの追加と削除" is one.
		if conjunction.Value == "noun" && (!strings.Contains(text[start:conjunction.Start], "の") || !strings.Contains(text[conjunction.End:], "の") || whole.VerbOnly) {
			continue
		}
		left, ok := r.clauseBefore(text[start:conjunction.Start], conjunction, whole)
		if !ok {
			continue
		}
		if left.Text = text[start:conjunction.End]; link != "" {
			left.Link = link
		}
		clauses, start, link = append(clauses, left), conjunction.End, ""
		if conjunction.Name() == "then" {
			link = Then
		}
		if strings.HasSuffix(left.Text, "→") {
			clauses[len(clauses)-1].Text, start = strings.TrimSuffix(left.Text, "→"), conjunction.Start
		}
	}
	if len(clauses) == 0 {
		return []Clause{whole}
	}
	last := r.Read(strings.TrimLeft(text[start:], "、, "))
	if link != "" {
		last.Link = link
	}
	return append(clauses, last)
}

// clauseBefore reads the clause before a conjunction, and reports whether it is work of
// its own. The conjunction's value names the form of the verb before it.
func (r Reader) clauseBefore(text string, conjunction lexicon.Hit, whole Clause) (Clause, bool) {
	rest, link := r.skipFillers(strings.TrimLeft(text, "、, "))
	c := Clause{Title: strings.TrimSpace(rest), Stance: whole.Stance, Link: link, Imperative: true, VerbOnly: whole.VerbOnly}
	if conjunction.Value == "stem" || conjunction.Value == "te" {
		c.Title = r.conjugate(rest, conjunction.Value)
	} else if own := r.Read(rest); own.IsExplicitRequest() || own.Stance == Constraint {
		return own, true
	}
	if whole.Stance == Constraint {
		c.Stance = Request
	}
	namesWork := r.endsInWork(c.Title) || conjunction.Value == "plain" && conjunction.Name() == "and"
	return c, (c.IsAsk() || c.Stance == Report) && conjunction.Value != "own" && namesWork
}

// WithoutLightVerb leaves the noun of "調査する" and "調査を行う".
func WithoutLightVerb(text string) string {
	for _, light := range []string{"する", "を行う", "を実施", "を進める", "を"} {
		text = strings.TrimSuffix(text, light)
	}
	return text
}
