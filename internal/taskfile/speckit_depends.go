package taskfile

import (
	"regexp"
	"strings"
	"sync"
)

const (
	// idList is "T004, T005 (the model) and T007-T009".
	idList  = idPattern + `(?: ?\([^()]{0,80}\))?(?:(?: ?[,/&+、] ?|,? and | ?(?:[-–—~〜]|\.\.) ?| through )` + idPattern + `(?: ?\([^()]{0,80}\))?)*`
	waitFor = `(?i:depends? on|depend[ea]n? de|dependencies|depends|deps|blocked by|requires|prerequisites?|依存|依赖|의존성?)(?:\*\*)?[:：]?(?:\*\*)? ?`
)

// These two are compiled on first use. At start-up they would take 3 ms of a hook's 30.
var (
	// inTask finds what a task's own text says that it waits for.
	inTask = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(waitFor + `(` + idList + `)|(?:\(|[;,] )(?i:after) (` + idList + `)|(` + idList + `) ?(?:に依存|の完了後|完了後)`)
	})
	// between finds what any text says of two sets of tasks.
	between = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(` + idList + `)(?:\*\*)?:? (?:` + waitFor + `|(blocks?) )(` + idList + `)`)
	})
)

var (
	idOrNote = regexp.MustCompile(`\([^()]*\)|(?:([-–—~〜]|\.\.|through) ?)?(` + idPattern + `)`)
	idRange  = regexp.MustCompile(`(\d)-(T\d)`)
	idZeros  = regexp.MustCompile(`^(?:T|TASK-)0*(\d)`)
)

// canonical spells an id one way, so that "T12" finds T012.
func canonical(id string) string { return idZeros.ReplaceAllString(id, "T$1") }

// linkStated adds the dependencies that are written out, in a task's own text
// or in the prose around the list.
func (r *specKitReader) linkStated() {
	for i, source := range r.sources {
		r.dependOn(i, r.dependsCells[i])
		if r.exact {
			first, _, _ := strings.Cut(source, "\n")
			source = dependsEnd.FindString(first)
		}
		for _, m := range inTask().FindAllStringSubmatch(r.linkBetween(source), -1) {
			r.dependOn(i, m[1]+m[2]+m[3])
		}
	}
	for _, text := range r.prose {
		if !r.exact {
			r.linkBetween(text)
		}
	}
}

// linkBetween follows each sentence such as "T008 blocks T009", and returns the
// text without them.
func (r *specKitReader) linkBetween(text string) string {
	// A range's hyphen would be read as the start of an id's suffix.
	text = idRange.ReplaceAllString(text, "$1–$2")
	return between().ReplaceAllStringFunc(text, func(sentence string) string {
		m := between().FindStringSubmatch(sentence)
		if m == nil {
			return sentence
		}
		waiting, awaited := m[1], m[3]
		if m[2] != "" {
			waiting, awaited = awaited, waiting
		}
		found, _ := r.resolve(waiting)
		for _, i := range found {
			r.dependOn(i, awaited)
		}
		return ""
	})
}

func (r *specKitReader) dependOn(i int, ids string) {
	found, missing := r.resolve(ids)
	r.link(&r.entries[i].stated, found...)
	for _, id := range missing {
		r.warn("missing", r.name(i), id)
	}
}

// resolve finds the tasks of an [idList]. A range is the tasks that the file
// has from one end to the other.
func (r *specKitReader) resolve(ids string) (found []int, missing []string) {
	if r.edges > MaxDependencies {
		return nil, nil
	}
	last := -1
	for _, m := range idOrNote.FindAllStringSubmatch(ids, -1) {
		if m[2] == "" || len(found) > MaxDependencies {
			continue
		}
		i, ok := r.byID[canonical(m[2])]
		if !ok {
			r.edges++
			missing, last = append(missing, m[2]), -1
			continue
		}
		for inside := last + 1; m[1] != "" && last >= 0 && inside < i; inside++ {
			found = append(found, inside)
		}
		found, last = append(found, i), i
	}
	return found, missing
}
