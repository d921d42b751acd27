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
	// These come from the title: a typo, a rewrite of a system, a flaky failure.
	IsTrivial, IsBroad, IsIntermittent bool
	// Risks maps each risk, such as "security", to the first word that shows it.
	Risks map[string]string
	// Missing lists what the work needs and the author did not say.
	Missing []MissingDetail
}

// A MissingDetail is part of a key in the planner's message catalog.
type MissingDetail string

// The details that can be missing.
const (
	ReproSteps  MissingDetail = "repro"
	Version     MissingDetail = "version"
	SpeedTarget MissingDetail = "target"
	Purpose     MissingDetail = "goal"
)

func (w workReader) traits() Traits {
	title, kind := w.reader.Cues(w.doc.subject), w.doc.kind
	isSmallChore := title.Has(lexicon.Trivial) && (kind == plan.Docs || kind == plan.Chore)
	t := Traits{
		IsTrivial: len(w.found.asks) <= 1 && (isSmallChore || title.Has(lexicon.Typo)),
		IsBroad:   title.Has(lexicon.Broad), IsIntermittent: title.Has(lexicon.Intermittent),
		Risks: map[string]string{}, Missing: w.missingDetails(),
	}
	if kind == plan.Question || kind == plan.Docs {
		return t
	}
	for _, text := range w.askedTexts() {
		for _, hit := range w.reader.Cues(text).Of(lexicon.Risk) {
			t.Risks[hit.Name()] = cmp.Or(t.Risks[hit.Name()], text[hit.Start:hit.End])
		}
	}
	return t
}

// askedTexts returns what is asked for, without the text around it. So a long report or a
// pasted log shows no more risks than a short one.
func (w workReader) askedTexts() []string {
	texts := []string{w.doc.subject}
	for _, ask := range w.found.asks {
		texts = append(texts, slices.Concat([]string{ask.Clause.Text}, ask.Details, plan.StepTexts(ask.Steps, "", ""))...)
	}
	if w.doc.kind == plan.Feature {
		for _, criterion := range w.found.criteria {
			texts = append(texts, criterion.Clause.Text)
		}
		texts = append(texts, w.found.summary)
	}
	return texts
}

// maxDetailLines is how many lines of prose are searched for a detail.
const maxDetailLines = 50

func (w workReader) missingDetails() []MissingDetail {
	d, prose := w.doc, w.doc.prose()
	lines := append([]string{d.subject}, lists.First(prose, maxDetailLines)...)
	says := func(cue lexicon.Cue) bool {
		return slices.ContainsFunc(lines, func(line string) bool { return w.reader.Has(line, cue) })
	}
	hasCode := slices.ContainsFunc(d.nodesOutside(), func(n *outline.Node) bool { return n.Kind == outline.Code })
	isOnlyTitle := len(prose)+len(w.found.asks) == 0 && !hasCode
	hasSteps := d.hasRole[Repro] || len(w.found.repro) > 0 || hasCode
	namesTrigger := says(lexicon.Trigger) && !says(lexicon.Intermittent) && !isOnlyTitle // "when I save"
	hasTarget := HasList(w.found.asks) || len(w.found.criteria) > 0 || strings.ContainsAny(d.subject+strings.Join(prose, ""), "0123456789")
	switch {
	case d.pullRequest, d.kind == plan.Question, w.reader.Has(d.subject, lexicon.Trivial):
		return nil
	case d.kind == plan.Bug && len(w.found.asks) == 0 && !hasSteps && !namesTrigger:
		if says(lexicon.Version) || d.hasRole[Environment] {
			return []MissingDetail{ReproSteps}
		}
		return []MissingDetail{ReproSteps, Version}
	case w.reader.Has(d.subject, lexicon.Speed) && !hasTarget:
		return []MissingDetail{SpeedTarget}
	case isOnlyTitle && d.kind != plan.Docs && (w.titleIsVague() || len(w.reader.Terms(d.subject)) < 2):
		return []MissingDetail{Purpose}
	}
	return nil
}

// questions returns the author's open questions, without those such as "What do you think?".
func (w workReader) questions() []string {
	return slices.DeleteFunc(w.found.questions, func(text string) bool { return w.reader.Read(text).Stance == sentence.Courtesy })
}
