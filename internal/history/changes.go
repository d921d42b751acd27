package history

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/terms"
)

// A change is a commit that changed a place's lines.
type change struct {
	hash string
	// landed is the commit that merged it, or the commit itself.
	landed point
	// pull is its pull request, or zero. The title and the address are those of the pull request if it has one.
	pull       int
	title, url string
}

// id is the same for all commits of one pull request.
func (c change) id() string {
	if c.pull > 0 {
		return strconv.Itoa(c.pull)
	}
	return c.hash
}

func (c change) isCleanUp() bool { return words().CleanUps.MatchString(strings.ToLower(c.title)) }

// A record is what a changeReader knows about some places and references.
type record struct {
	// changes has a list for each place, the newest first.
	changes [][]change
	tags    map[string]point
	// cited has the commits and the merged pull requests that exist.
	cited map[reference]point
}

// A changeReader reads the repository's commits, through the API or from git.
type changeReader interface {
	// repository returns "owner/name", or only a name if the repository is not on GitHub.
	repository() string
	read(ctx context.Context, places []plan.Place, refs []reference) (record, error)
	// within returns the changes that are in the span. They changed the places.
	within(ctx context.Context, s span, places []plan.Place, changes []change) ([]change, error)
}

// findChanges returns the best place's last change, and the changes to any place that the request points to.
func findChanges(ctx context.Context, reader changeReader, r Request) Outcome {
	c, text := readClaims(r, reader.repository()), message.Catalog(r.Language)
	places := lists.First(r.Places, plan.MaxPlaces)
	if len(c.all()) == 0 {
		places = places[:1]
	}
	rec, err := reader.read(ctx, places, c.all())
	if err != nil {
		return Outcome{Err: err}
	}
	for i, changes := range rec.changes {
		rec.changes[i] = slices.DeleteFunc(changes, func(ch change) bool { return ch.pull > 0 && ch.pull == r.Number })
	}

	all, reasons := slices.Concat(rec.changes...), map[string]string{}
	if s, ok := findSpan(c, rec, newReleases(rec.tags, path.Base(reader.repository()), places[0].Path), text); ok {
		var inside []change
		inside, err = reader.within(ctx, s, places, all)
		for _, ch := range inside {
			reasons[ch.id()] = s.reason
		}
	}
	cited := lists.Set(lists.Map(lists.Filter(all, c.cites), change.id))
	for id := range cited {
		reasons[id] = text.Text("history.cited")
	}
	return Outcome{Items: describe(choose(rec.changes, reasons, cited), places, reasons, r.Title, text), Err: err}
}

// sharesTitleWord reports whether a change has a word of the request's title in its own. The name
// of the place's file does not count, since most changes to it have that.
func sharesTitleWord(ch change, requestTitle, file string) bool {
	ofChange, ofFile := terms.Of(ch.title), terms.Of(file)
	return slices.ContainsFunc(titleTerms(requestTitle, nil), func(term string) bool {
		return slices.Contains(ofChange, term) && !slices.Contains(ofFile, term) && !words().ChangeWords[term]
	})
}

// cites reports whether the request names the change, other than as one that worked.
func (c claims) cites(ch change) bool {
	return slices.ContainsFunc(c.cited, func(ref reference) bool {
		if slices.Contains(c.good, ref) {
			return false
		}
		if ref.pull > 0 {
			return ref.pull == ch.pull
		}
		return strings.HasPrefix(ch.hash, ref.hash) || strings.HasPrefix(ch.landed.hash, ref.hash)
	})
}

// A choice is a change to show, with the index of its place.
type choice struct {
	change
	place int
	// isLast is set for the place's last change.
	isLast bool
}

// choose takes the best place's last change, then the cited ones, then the others that have a
// reason. A clean-up, such as a run of a formatter, does not count as the last change.
func choose(byPlace [][]change, reasons map[string]string, cited map[string]bool) []choice {
	var last, named, others []choice
	for place, changes := range byPlace {
		for i, ch := range changes {
			switch chosen := (choice{change: ch, place: place, isLast: i == 0}); {
			case place == 0 && len(last) == 0 && !ch.isCleanUp():
				last = append(last, chosen)
			case cited[ch.id()]:
				named = append(named, chosen)
			case reasons[ch.id()] != "":
				others = append(others, chosen)
			}
		}
	}
	chosen := lists.First(lists.UniqueBy(slices.Concat(last, named, others), choice.id), MaxChanges)
	slices.SortStableFunc(chosen, func(a, b choice) int {
		return cmp.Or(cmp.Compare(a.place, b.place), b.landed.date.Compare(a.landed.date))
	})
	return chosen
}

// describe words each reason to follow the first place in its file, so a change to
// another place in that file names its own.
func describe(chosen []choice, places []plan.Place, reasons map[string]string, requestTitle string, text message.Catalog) []plan.Related {
	return lists.Map(chosen, func(ch choice) plan.Related {
		place, lines := places[ch.place], text.Text("history.these_lines")
		if slices.IndexFunc(places, func(p plan.Place) bool { return p.Path == place.Path }) != ch.place {
			lines = "`" + cmp.Or(place.Name, path.Base(place.Path)+":"+place.Lines()) + "`"
		}
		kind, key := plan.RelatedCommit, "history.changed"
		if ch.pull > 0 {
			kind = plan.RelatedPull
		}
		if ch.isLast {
			key = "history.last_changed"
		}
		when := cmp.Or(reasons[ch.id()], text.Text("history.on_date", ch.landed.date.UTC().Format(time.DateOnly)))
		return plan.Related{
			Kind: kind, URL: ch.url, Title: cmp.Or(cleanTitle(ch.title), ch.hash[:shortHash]),
			Reason: text.Text(key, lines, when), Number: ch.pull, Commit: ch.hash, Path: place.Path,
			Background: reasons[ch.id()] == "" && !sharesTitleWord(ch.change, requestTitle, place.Path),
		}
	})
}

func cleanTitle(title string) string { return shorten.ToChars(sanitize.Line(title), maxTitleChars) }
