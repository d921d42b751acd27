package diffplan

import (
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/symbols"
)

// placesToReview returns the places of which there is a fact to tell, and without a reason the riskiest
// functions. Those of a like score are all named, since the first alone would be a guess. So would any in a clean-up.
func (d *Diff) placesToReview(files []*file, say wording) []plan.Place {
	const candidates, minShareWithFact, minShare = 10, 0.3, 0.7
	edits := lists.First(lists.Filter(riskiestFirst(files), func(e *edit) bool { return e.after[0].testName() == "" }), candidates)
	places := d.fewSourceFiles(files, say)
	mayStart := len(places) == 0 && (!d.isUpkeep || len(edits) == 1)
	var starts []plan.Place
	for _, e := range edits {
		share := e.score / edits[0].score
		if reason := d.factsAbout(e, say); reason != "" && share >= minShareWithFact {
			places, mayStart = append(places, e.place(reason)), false // The review starts here.
		} else if mayStart && share >= minShare && e.Kind == symbols.Function {
			starts = append(starts, e.place(""))
		}
	}
	places = lists.UniqueBy(places, func(p plan.Place) string { return p.Reason })
	names := d.newPublicNames(files, say)
	if len(names) > 0 {
		starts = slices.DeleteFunc(starts, func(p plan.Place) bool { return p.Name == names[0].Name })
	}
	places = append(lists.First(places, plan.MaxPlaces-len(names)), names...)
	return append(lists.First(starts, plan.MaxPlaces-len(places)), places...)
}

// fewSourceFiles returns one place that names all source files of a large diff, if they are few.
func (d *Diff) fewSourceFiles(files []*file, say wording) []plan.Place {
	const minFiles, few = 10, 3
	sources := lists.Filter(files, func(f *file) bool {
		isSource := slices.Contains([]filekind.Kind{filekind.Code, filekind.Sample, filekind.Asset, filekind.Other}, f.kind)
		return isSource && (!f.isWhole || essenceOf(f.old.lines) != essenceOf(f.head.lines))
	})
	hasNoEdit := slices.ContainsFunc(sources, func(f *file) bool { return len(f.edits) == 0 })
	isLarge := len(files) == d.total && d.total >= minFiles && !d.isUpkeep
	if !isLarge || hasNoEdit || len(sources) == 0 || len(sources) > few {
		return nil
	}
	places := lists.Map(sources, func(f *file) plan.Place { return riskiestFirst([]*file{f})[0].place("") })
	first, total := places[0], strconv.Itoa(d.total)
	first.Name, first.Reason = "", say.text("only_source", total)
	if others := lists.Map(places[1:], func(p plan.Place) string { return cite(p.Path, p.Start) }); len(others) > 0 {
		first.Reason = say.text("only_sources", say.sample(others), total, strconv.Itoa(len(places)))
	}
	return []plan.Place{first}
}

// newPublicNames returns one place that lists the public names which the diff adds, if there are several.
// A new type stands for its members.
func (d *Diff) newPublicNames(files []*file, say wording) []plan.Place {
	wasThere := map[string]bool{}
	for _, f := range d.files {
		for word := range f.old.changedWords() {
			wasThere[word] = true
		}
	}
	var places []plan.Place
	for _, f := range lists.Filter(files, func(f *file) bool { return f.kind == filekind.Code && f.isWhole }) {
		fresh := f.head.onlyHere(f.old)
		isFresh := lists.Set(lists.Map(fresh, func(n symbols.Declaration) string { return n.Name }))
		for _, n := range fresh {
			l := f.head.lines[n.Line-1]
			isOwn := !l.isInlineTest && !isFresh[n.Parent] && !wasThere[n.Name]
			if isOwn && rules().Exported.match(f.Path) && f.head.isPublic(n.Definition) {
				places = append(places, plan.Place{Path: f.Path, Start: l.number, End: l.number, Name: fullName(n.Definition)})
			}
		}
	}
	if places = lists.UniqueBy(places, func(p plan.Place) string { return p.Name }); len(places) < 2 || !d.isComplete {
		return nil
	}
	places[0].Reason = say.text("new_public", say.sample(lists.Map(places[1:], func(p plan.Place) string { return code(p.Name) })))
	return places[:1]
}
