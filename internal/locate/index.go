// Package locate finds the files and the functions that a request is about, with no model and
// nothing stored between runs.
//
// [NewIndex] turns the request and its tasks into queries (query.go, mention.go, template.go), and
// reads the checkout once to count their terms in every file (scan.go). The [Index] then
// answers without reading again. A query measures how each file matches (signal.go),
// ranks the files (rank.go, related.go), and collects the evidence for the best ones
// (evidence.go). The best files are then divided into places (source.go), which are measured
// in their turn (places.go, names.go, pointers.go, messagekey.go) and given a reason (reason.go). Package
// ranking has the weights of both. [Search] returns the rankings. [Index.FilesForPlan] returns
// only what has strong evidence (threshold.go), for each task (plan.go, task.go, covering.go).
package locate

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// MaxSearchedTasks limits the tasks that get a query of their own.
const MaxSearchedTasks = 500

// An Index holds how each file of a checkout uses the words of one request and its
// tasks. It is not safe for concurrent use.
type Index struct {
	tree       checkout.Tree
	files      []checkout.File
	stats      []fileStats
	vocabulary *vocabulary
	// postings holds, for each term, the files that use it, in the order of the files.
	postings [][]posting

	request *query
	// tasks holds the queries of the tasks, by id.
	tasks map[string]*query
	// Bit i of an entry of [fileStats.passages] means that titleWords[i] occurs in it.
	titleWords []termID
	// scanner is one of those that read the tree. It counts the terms of places.
	scanner *scanner
	// sources holds the files that have been divided into places, by index.
	sources map[int]*source

	// These are built on first use.
	fileNames map[string]bool
	bySubject [filekind.Count]map[string][]int
	corpora   [filekind.Count]*corpus
	signals   []signals
}

// A posting says how one file uses a term.
type posting struct {
	file  int32
	usage usage
}

// NewIndex reads the tree, which must stay open while the index is used. Each of the
// tasks, but for a playbook's, gets a query of its own words.
func NewIndex(ctx context.Context, tree checkout.Tree, text request.Text, tasks []*plan.Task) (*Index, error) {
	files, err := tree.List(ctx)
	if err != nil {
		return nil, err
	}
	x := &Index{tree: tree, files: files, stats: make([]fileStats, len(files)), vocabulary: newVocabulary(), sources: map[int]*source{}}
	x.addQueries(text, tasks)

	titleBit := make([]uint32, len(x.vocabulary.terms))
	for _, t := range x.request.terms {
		if t.inTitle && x.vocabulary.terms[t.id].kind == wordTerm && len(x.titleWords) < 32 {
			titleBit[t.id] = 1 << len(x.titleWords)
			x.titleWords = append(x.titleWords, t.id)
		}
	}
	usages := make([][]termUsage, len(files))
	var keepScanner sync.Once
	err = tree.Read(ctx, files, func() checkout.Visitor {
		s := newScanner(x.vocabulary, titleBit)
		keepScanner.Do(func() { x.scanner = s })
		return func(i int, text []byte) { x.stats[i], usages[i] = s.scan(files[i], text) }
	})
	if err != nil {
		return nil, err
	}
	x.postings = postingsOf(usages, len(x.vocabulary.terms))
	x.resolveMentions(append(slices.Collect(maps.Values(x.tasks)), x.request))
	return x, nil
}

// postingsOf turns the terms of each file into the files of each term. It counts them
// first, because lists that grow by appending would take twice the memory.
func postingsOf(usages [][]termUsage, terms int) [][]posting {
	counts := make([]int, terms)
	for _, ofFile := range usages {
		for _, u := range ofFile {
			counts[u.term]++
		}
	}
	postings := lists.Map(counts, func(n int) []posting { return make([]posting, 0, n) })
	for file, ofFile := range usages {
		for _, u := range ofFile {
			postings[u.term] = append(postings[u.term], posting{int32(file), u.usage})
		}
	}
	return postings
}

// addQueries adds all titles to the vocabulary before any body, so that a long body cannot fill it.
func (x *Index) addQueries(text request.Text, tasks []*plan.Task) {
	tasks = slices.DeleteFunc(slices.Clone(tasks), func(t *plan.Task) bool { return t.Origin == plan.FromPlaybook })
	// A task that has files needs its query only for places, so it comes last.
	slices.SortStableFunc(tasks, func(a, b *plan.Task) int { return min(1, len(a.Files)) - min(1, len(b.Files)) })
	tasks = lists.First(tasks, MaxSearchedTasks)
	spaced := newSpacedNames(&x.tree, x.files)
	x.request, x.tasks = newQuery(x.vocabulary, text.Title, spaced), map[string]*query{}
	for _, t := range tasks {
		x.tasks[t.ID] = newQuery(x.vocabulary, t.Title, spaced)
	}
	x.request.addBody(x.vocabulary, text, x.readTemplates())
	for _, t := range tasks {
		// The description of a task with a quote is the planner's text, and not the author's.
		lines := append([]string{cmp.Or(t.Quote, t.Description)}, plan.StepTexts(t.Steps, "", "")...)
		x.tasks[t.ID].addBody(x.vocabulary, request.ParseText(t.Title, strings.Join(lines, "\n")), nil)
	}
}

func (x *Index) kind(file int) filekind.Kind { return x.files[file].Kind }

// findSearchable returns the index of the file with the path, if it was read.
func (x *Index) findSearchable(path string) (int, bool) {
	i, ok := slices.BinarySearchFunc(x.files, path, func(f checkout.File, path string) int { return strings.Compare(f.Path, path) })
	return i, ok && x.stats[i].isSearchable
}

// usageIn returns how the file uses the term, and whether it does.
func (x *Index) usageIn(file int, id termID) (usage, bool) {
	if i, ok := slices.BinarySearchFunc(x.postings[id], file, func(p posting, file int) int { return int(p.file) - file }); ok {
		return x.postings[id][i].usage, true
	}
	return usage{}, false
}
