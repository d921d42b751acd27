package spec

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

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
var mention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:\bspecs?(?:[ /:-] ?| ?#0)|仕様書? ?)(\d+)(\.\d|-\w[\w-]*)?|\b(\d+-\w[\w-]*)`)
})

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
	scores := f.likeness(title, body[:min(len(body), openingBytes)])
	for _, m := range mention().FindAllStringSubmatch(title+"\n"+body, -1) {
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

// likeness scores the specs whose slug or title is mostly in the request's
// title, or stands word for word in its opening. One word is never enough.
func (f *Folder) likeness(title, opening string) map[*Spec]float64 {
	names, uses := map[*Spec][2][]string{}, map[string]int{}
	for _, s := range f.Specs {
		names[s] = [2][]string{terms.Of(s.slug), terms.Of(s.Title)}
		for _, term := range distinct(slices.Concat(names[s][0], names[s][1])) {
			uses[term]++
		}
	}
	inTitle, inOpening := terms.Of(title), " "+strings.Join(terms.Of(opening), " ")+" "
	scores := map[*Spec]float64{}
	for s, spellings := range names {
		for _, name := range spellings {
			var shared int
			var weight, total float64
			for _, term := range distinct(slices.Clone(name)) {
				rarity := math.Log(1 + float64(len(f.Specs))/float64(uses[term]))
				if total += rarity; slices.Contains(inTitle, term) {
					shared, weight = shared+1, weight+rarity
				}
			}
			quoted := (len(name) >= 3 || len(name) == 2 && shared > 0) && strings.Contains(inOpening, " "+strings.Join(name, " ")+" ")
			if !s.IsArchived() && (quoted || shared >= 2 && weight >= enoughOfName*total) {
				scores[s] = max(scores[s], 1+weight/total)
			}
		}
	}
	return scores
}
