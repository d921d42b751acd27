package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// Traits are what a request's words show about the work as a whole.
type Traits struct {
	// IsTrivial is set by a title such as "Fix a typo".
	IsTrivial bool
	// Risks maps each risk, such as "security", to the first word that shows it.
	Risks map[string]string
	// Missing lists what the work needs and the author did not say.
	Missing []MissingDetail
}

// A MissingDetail is part of a key in the planner's message catalog.
type MissingDetail string

// The details that can be missing.
const (
	ReproSteps MissingDetail = "repro"
	Version    MissingDetail = "version"
	Purpose    MissingDetail = "goal"
)

func (w workReader) traits() Traits {
	title, kind := w.reader.Cues(w.doc.subject), w.doc.kind
	isSmallChore := title.Has(lexicon.Trivial) && (kind == plan.Docs || kind == plan.Chore)
	t := Traits{
		IsTrivial: len(w.found.asks) <= 1 && (isSmallChore || title.Has(lexicon.Typo)),
		Risks:     map[string]string{}, Missing: w.missingDetails(),
	}
	if kind == plan.Question || kind == plan.Docs {
		return t
	}
	// Only what is asked for counts, so a long report shows no more risks than a short one.
	for _, text := range append([]string{w.doc.subject}, lists.Map(w.found.asks, func(a Ask) string { return a.Clause.Text })...) {
		for _, hit := range w.reader.Cues(text).Of(lexicon.Risk) {
			t.Risks[hit.Name()] = cmp.Or(t.Risks[hit.Name()], text[hit.Start:hit.End])
		}
	}
	return t
}

// maxBareReport is the length in bytes up to which a report cannot hold the way to reproduce it.
const maxBareReport = 60

// missingDetails asks only where the request is too short to have said it.
func (w workReader) missingDetails() []MissingDetail {
	d := w.doc
	text := d.subject + d.text.Body()
	isBare := d.isBug && len(text) <= maxBareReport && !d.hasImage && !strings.ContainsAny(text, "`(")
	switch {
	case d.pullRequest:
		return nil
	case d.saysNothing():
		return []MissingDetail{Purpose}
	case !isBare:
		return nil
	case strings.ContainsAny(text, "0123456789"):
		return []MissingDetail{ReproSteps}
	}
	return []MissingDetail{ReproSteps, Version}
}

// saysNothing reports whether neither the title nor the body, without what a template
// left behind, says what the request is about.
func (d *document) saysNothing() bool {
	isEmpty := func(text string) bool {
		text = strings.Trim(text, " .!?:。")
		return len(letters(text)) < 2 || d.reader.Is(lexicon.Vague, text) || d.reader.Is(lexicon.Blank, text)
	}
	hasBody := slices.ContainsFunc(d.nodesOutside(Form, Type), func(n *outline.Node) bool {
		return !strings.HasSuffix(n.Text, ":") && !isEmpty(cmp.Or(n.Text, n.Raw))
	})
	// Above a template that nobody filled in, one word such as "asdf" is only there because GitHub requires a title.
	isOneWord := strings.Trim(strings.ToLower(d.subject[:1])+d.subject[1:], "abcdefghijklmnopqrstuvwxyz") == ""
	isOnlyTag := strings.HasPrefix(d.subject, "[") && strings.HasSuffix(strings.TrimRight(d.subject, ": "), "]")
	hasTitle := !isEmpty(d.subject) && !isOnlyTag && (!isOneWord || len(d.text.Lines) == 0)
	return !hasTitle && !hasBody && !d.hasImage && !d.pullRequest
}

// questions returns the author's open questions, without those such as "What do you think?".
func (w workReader) questions() []string {
	return slices.DeleteFunc(w.found.questions, func(text string) bool { return w.reader.Read(text).Stance == sentence.Courtesy })
}
