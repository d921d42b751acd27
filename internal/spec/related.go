package spec

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/terms"
)

const (
	// named outranks any match of terms, which scores up to 2.
	named = 3
	// enoughOfName is the share of a spec's name, by weight, that must be in the
	// request's title.
	enoughOfName = 0.6
	// openingBytes is where a request says what it is about. Logs follow.
	openingBytes = 1500
)

// mention finds "spec 42", "specs/042" and "042-rate-limits". "spec #42" may
// be an issue, so it needs its leading zero.
var mention = regexp.MustCompile(`(?i)(?:\bspecs?(?:[ /:-] ?| ?#0)|仕様書? ?)(\d+)(\.\d|-\w[\w-]*)?|\b(\d+-\w[\w-]*)`)

// Related returns the READMEs of up to limit specs that clearly relate to a
// request, as paths in the repository: those that it names, and then open ones
// whose name says what it says. On weak evidence it returns none.
func Related(root, title, body string, limit int) ([]string, error) {
	f, err := Open(root)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if len(f.Specs) == 0 {
		return nil, nil
	}
	scores := f.likeness(shorten.Prefix(title, openingBytes), shorten.Prefix(body, openingBytes))
	for _, m := range mention.FindAllStringSubmatch(title+"\n"+body, -1) {
		if found := f.lookup(m[1] + m[2] + m[3]); len(found) == 1 {
			scores[found[0]] = named
		}
	}
	specs := slices.DeleteFunc(slices.Clone(f.Specs), func(s *Spec) bool { return scores[s] == 0 })
	slices.SortStableFunc(specs, func(a, b *Spec) int { return cmp.Compare(scores[b], scores[a]) })
	var files []string
	for _, s := range specs {
		if _, err := f.root.Stat(s.dir + "/" + s.Main); err == nil && len(files) < limit {
			files = append(files, s.File())
		}
	}
	return files, nil
}

// likeness scores the specs that are not archived and whose slug or title the
// request repeats.
func (f *Folder) likeness(title, opening string) map[*Spec]float64 {
	names, uses := map[*Spec][2][]string{}, map[string]int{}
	for _, s := range f.Specs {
		names[s] = [2][]string{terms.Of(s.slug), terms.Of(s.Title)}
		for _, term := range distinct(slices.Concat(names[s][0], names[s][1])) {
			uses[term]++
		}
	}
	r := request{title: phrase(terms.Of(title)), opening: phrase(terms.Of(opening))}
	rarity := func(term string) float64 { return math.Log(1 + float64(len(f.Specs))/float64(uses[term])) }
	scores := map[*Spec]float64{}
	for s, spellings := range names {
		if score := max(r.repeats(spellings[0], rarity), r.repeats(spellings[1], rarity)); score > 0 && !s.IsArchived() {
			scores[s] = score
		}
	}
	return scores
}

// A request is the terms of its title and of its opening, each as a [phrase].
type request struct{ title, opening string }

func phrase(terms []string) string { return " " + strings.Join(terms, " ") + " " }

// repeats scores a name from 1 to 2, or 0 if the evidence is weak. One word is
// never enough, and two meet by chance unless they stand together or are most
// of the title.
func (r request) repeats(name []string, rarity func(term string) float64) float64 {
	var shared int
	var weight, total float64
	for _, term := range distinct(slices.Clone(name)) {
		if total += rarity(term); strings.Contains(r.title, " "+term+" ") {
			shared, weight = shared+1, weight+rarity(term)
		}
	}
	together := false
	for i := 2; i <= len(name); i++ {
		together = together || strings.Contains(r.title, phrase(name[i-2:i]))
	}
	titleTerms := strings.Count(r.title, " ") - 1
	switch {
	case shared >= 2 && weight >= enoughOfName*total && (together || 2*shared >= titleTerms),
		shared >= 3 && weight == total,
		(len(name) >= 3 || len(name) == 2 && shared > 0) && strings.Contains(r.opening, phrase(name)):
		return 1 + weight/total
	}
	return 0
}
