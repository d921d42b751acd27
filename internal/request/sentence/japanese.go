package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/shorten"
)

// readJapanese reads the ending, where Japanese says what a sentence does.
func (r Reader) readJapanese(c *Clause, text string) {
	core, hits := r.withoutTail(text)
	asked := strings.HasSuffix(text, "?")
	ending, ended := hits.Ending(lexicon.Ending, len(core))
	_, forbids := hits.Ending(lexicon.Prohibition, len(core))
	_, preserves := hits.Ending(lexicon.Preservation, len(core))
	whole := r.Cues(text)
	switch {
	case whole.Has(lexicon.Courtesy):
		c.Stance = Courtesy
	case forbids || preserves:
		c.Stance = Constraint
	case whole.Has(lexicon.Inquiry) && !r.isWork(core) && (!ended || ending.Name() != "te" || strings.Contains(core, "教え")):
		c.Stance = Question
	case ended && r.readEnding(c, core[:ending.Start], ending):
	case asked:
		c.Stance = Question
	case r.isWork(core):
		c.Title, c.Stance, c.Imperative, c.Bare = core, Request, true, true
	case whole.Has(lexicon.Praise):
		c.Stance = Suggestion
	case whole.Has(lexicon.Expectation):
		c.Stance = Expectation
	case isPlainVerb(core):
		c.plainVerb(core)
	}
}

// plainVerb records a sentence that ends in a verb which may or may not be work.
// With an object it may ask; with only a subject it tells what happens.
func (c *Clause) plainVerb(title string) {
	object, subject := strings.LastIndex(title, "を"), strings.LastIndex(title, "が")
	if c.Title, c.Bare, c.Imperative = title, true, subject <= object; !c.Imperative {
		return
	}
	if strings.HasSuffix(title, "にする") || object > 0 {
		c.Stance = Suggestion
	}
}

// readEnding handles an ending by the form of the verb that it attaches to.
func (r Reader) readEnding(c *Clause, stem string, ending lexicon.Hit) bool {
	var title string
	switch ending.Name() {
	case "stem", "polite", "reported":
		title = r.conjugate(stem, "stem")
	case "te", "past":
		title = r.conjugate(stem, "te")
	case "plain", "hedge":
		if isPlainVerb(stem) || r.isWork(stem) || ending.Name() == "plain" && (strings.HasSuffix(stem, "できる") || strings.HasSuffix(stem, "れる")) {
			title = stem
		}
	case "noun":
		if title = stem; !r.isWork(stem) || ending.Value == "する" {
			title += ending.Value
		}
	}
	if title == "" || stem == "" {
		return false
	}
	stance := Request
	switch ending.Name() {
	case "reported", "past":
		stance = Report
	case "hedge":
		stance = Suggestion
	case "polite":
		c.Bare = true
	}
	if (stance == Report || c.Bare) && !r.isWork(title) {
		if c.Bare = false; stance != Report && isPlainVerb(title) {
			c.plainVerb(title)
		}
		return c.Imperative
	}
	if strings.HasSuffix(title, "れる") && !r.isWork(title) || strings.HasSuffix(title, "できる") || strings.HasSuffix(title, "なる") {
		title = strings.TrimSuffix(title, "ようになる") + "ようにする"
	}
	c.Title, c.Stance, c.Imperative = title, stance, true
	return true
}

// withoutTail drops what follows the predicate: punctuation, a remark in
// brackets, a reference, and softeners such as と思います.
func (r Reader) withoutTail(text string) (string, lexicon.Hits) {
	hits := r.Cues(text)
	for range 2 * maxFillers {
		text = strings.TrimRightFunc(text, func(c rune) bool {
			return strings.ContainsRune(" 。、.,!?…〜:", c) || c > '~' && unicode.IsSymbol(c)
		})
		if open := strings.LastIndexByte(text, '('); open > 0 && strings.HasSuffix(text, ")") {
			text = text[:open]
		} else if space := strings.LastIndexByte(text, ' '); space > 0 && (strings.HasPrefix(text[space:], " #") || strings.HasPrefix(text[space:], " http")) && !IsJapanese(text[space:]) {
			text = text[:space]
		} else if tail, ok := hits.Ending(lexicon.Tail, len(text)); ok && tail.Start > 0 {
			text = text[:tail.Start]
		} else {
			break
		}
	}
	return text, hits
}

// isWork reports whether a text ends in a verb or noun that names work.
func (r Reader) isWork(text string) bool {
	text = WithoutLightVerb(text)
	tail := text[len(shorten.Prefix(text, max(len(text)-48, 0))):]
	_, ok := r.Scan(tail).Ending(lexicon.WorkVerb, len(tail))
	return ok && text != ""
}

// isPlainVerb reports whether a text ends in the dictionary form of a verb of
// doing, rather than of being or becoming.
func isPlainVerb(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	for _, state := range []string{"いる", "てる", "ある", "なる", "される", "られる", "できる", "ます", "です", "しまう", "思う", "そう", "よう", "ょう", "かかる"} {
		if strings.HasSuffix(text, state) {
			return false
		}
	}
	return strings.ContainsRune("うくぐすつぶむる", last)
}

// conjugate turns a verb's stem, or its て form without the て, into the
// dictionary form. It returns "" if the text does not end in a verb.
func (r Reader) conjugate(stem, form string) string {
	tail := stem[len(shorten.Prefix(stem, max(len(stem)-24, 0))):]
	hits := r.Scan(tail)
	hit, ok := hits.Ending(lexicon.Conjugation+"."+lexicon.Cue(form), len(tail))
	if own, found := hits.Ending(lexicon.Conjugation+".native", len(tail)); found {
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
	for _, joint := range r.Cues(text).Of(lexicon.Joint) {
		if joint.Start <= start || joint.End >= len(text) || strings.Count(text[:joint.Start], "(") > strings.Count(text[:joint.Start], ")") {
			continue
		}
		// "Aの追加とBの更新" is two asks, and "Aの追加と削除" is one.
		if joint.Value == "noun" && (!strings.Contains(text[start:joint.Start], "の") || !strings.Contains(text[joint.End:], "の") || whole.Bare) {
			continue
		}
		left, ok := r.joined(text[start:joint.Start], joint, whole)
		if !ok {
			continue
		}
		if left.Text = text[start:joint.End]; link != "" {
			left.Link = link
		}
		clauses, start, link = append(clauses, left), joint.End, ""
		if joint.Name() == "then" {
			link = Then
		}
		if strings.HasSuffix(left.Text, "→") {
			clauses[len(clauses)-1].Text, start = strings.TrimSuffix(left.Text, "→"), joint.Start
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

// joined reads the clause before a joint. The joint's value names the form in
// which it leaves the verb.
func (r Reader) joined(text string, joint lexicon.Hit, whole Clause) (Clause, bool) {
	rest, link := r.skipFillers(strings.TrimLeft(text, "、, "))
	c := Clause{Title: strings.TrimSpace(rest), Stance: whole.Stance, Link: link, Imperative: true, Bare: whole.Bare}
	if joint.Value == "stem" || joint.Value == "te" {
		c.Title = r.conjugate(rest, joint.Value)
	} else if own := r.Read(rest); own.Stance == Request && !own.Bare || own.Stance == Constraint {
		return own, true
	}
	if whole.Stance == Constraint {
		c.Stance = Request
	}
	return c, (c.Asks() || c.Stance == Report) && joint.Value != "own" && (r.isWork(c.Title) || joint.Value == "plain" && joint.Name() == "and")
}

// WithoutLightVerb leaves the noun of "調査する" and "調査を行う".
func WithoutLightVerb(text string) string {
	for _, light := range []string{"する", "を行う", "を実施", "を進める", "を"} {
		text = strings.TrimSuffix(text, light)
	}
	return text
}
