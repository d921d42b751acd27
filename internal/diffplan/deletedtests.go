package diffplan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// A testCase is one test function.
type testCase struct {
	name  string
	lines []line
}

func (s *source) testCases() []testCase {
	var cases []testCase
	isTestFile := filekind.Of(s.path) == filekind.Test
	for i, l := range s.lines {
		if !isTestFile && !l.isInlineTest {
			continue
		}
		if name := l.testName(); name != "" {
			cases = append(cases, testCase{name, s.statementAt(i)})
		}
	}
	return lists.UniqueBy(cases, func(c testCase) string { return c.name })
}

// testName returns the name of the test that starts at the line, or "".
func (l line) testName() string {
	if rules().Tests.Mark.MatchString(l.Code) {
		return l.owner.Name
	}
	for _, start := range rules().Tests.Starts {
		if groups := start.FindStringSubmatch(l.Code); groups != nil {
			return cmp.Or(groups[1:]...)
		}
	}
	return ""
}

// A testChanges holds what explains why a test is gone.
type testChanges struct {
	// names are those of the tests that the changed files have at the head, and addedLines the essence of all added lines.
	names, addedLines map[string]bool
	// goneWords are the words that a file of the product no longer has, and goneFiles the subjects of removed ones.
	goneWords, goneFiles map[string]bool
	// retested are the changed functions that the title or an added line of a test names.
	retested map[string]bool
	// gained is how many more tests the changed files have at the head.
	gained int
}

// minGoneWord is the length below which a word is too common to connect a test with removed code.
const minGoneWord = 5

func (d *Diff) testChanges() testChanges {
	c := testChanges{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}, 0}
	addedToTests := map[string]bool{}
	for _, f := range d.files {
		c.gained += len(f.head.testCases()) - len(f.old.testCases())
		maps.Copy(c.names, lists.Set(lists.Map(f.head.testCases(), func(t testCase) string { return t.name })))
		maps.Copy(c.addedLines, lists.Set(lists.Map(f.head.changed(), line.essence)))
		maps.Copy(addedToTests, wordsOf(lists.Filter(f.head.changed(), func(l line) bool { return f.kind == filekind.Test || l.isInlineTest })))
		if f.kind != filekind.Code && f.kind != filekind.Sample {
			continue
		}
		isProduct := func(l line) bool { return !l.isInlineTest }
		remaining := wordsOf(lists.Filter(f.head.lines, isProduct))
		for word := range wordsOf(lists.Filter(f.old.changed(), isProduct)) {
			c.goneWords[word] = c.goneWords[word] || !remaining[word] && len(word) >= minGoneWord
		}
		for _, declaration := range f.old.onlyHere(f.head) {
			c.goneWords[declaration.Name] = c.goneWords[declaration.Name] || isProduct(f.old.lines[declaration.Line-1])
		}
		c.goneFiles[filekind.Subject(f.Path)] = c.goneFiles[filekind.Subject(f.Path)] || f.Status == removed
	}
	for _, e := range riskiestFirst(d.files) {
		c.retested[e.Name] = addedToTests[e.Name] || strings.Contains(d.title, e.Name)
	}
	return c
}

// explains reports whether the test was moved or renamed, or went with the code or the behaviour that it tested.
func (c testChanges) explains(test testCase) bool {
	body := lists.Filter(test.lines, func(l line) bool { return l.essence() != "" })
	lost := lists.Filter(body, func(l line) bool { return l.isChanged && !c.addedLines[l.essence()] })
	usesGoneWord := slices.ContainsFunc(slices.Collect(maps.Keys(wordsOf(body))), func(word string) bool { return c.goneWords[word] || c.retested[word] })
	return c.names[test.name] || 2*len(lost) <= len(body) || usesGoneWord
}

// deletedTests returns a task for the tests that are gone although the code that they tested stays. A file
// that gains as many tests as it loses was rewritten, and so was a removed one if other files gain as many.
func (d *Diff) deletedTests(say wording) []plan.Task {
	if !d.isComplete || rules().RemovalTitle.MatchString(d.title) {
		return nil
	}
	changes := d.testChanges()
	var places []plan.Place
	var names, files []string
	for _, f := range lists.Filter(d.files, func(f *file) bool { return f.isWhole }) {
		before := f.old.testCases()
		lost := slices.DeleteFunc(slices.Clone(before), changes.explains)
		isWithItsCode := changes.goneFiles[filekind.Subject(f.Path)]
		isRewritten := len(f.head.testCases()) >= len(before) || f.Status == removed && changes.gained >= 0
		if len(lost) == 0 || isRewritten || isWithItsCode || !d.head.knowsAllOf(f.Path) {
			continue
		}
		lostNames := lists.Map(lost, func(t testCase) string { return quote(t.name) })
		names, files = append(names, lostNames...), append(files, f.Path)
		at := min(lost[0].lines[0].number, f.head.lastNumber())
		places = append(places, plan.Place{Path: f.Path, Start: at, End: at, Reason: say.text("had_tests", say.sample(lostNames))})
	}
	if len(names) == 0 {
		return nil
	}
	t := newFinding("deleted-tests", mode.Test)
	t.Title, t.Basis = say.text("deleted_tests", say.counted("tests", len(names))), digestOf(slices.Sorted(slices.Values(names)))
	t.Description = say.text("deleted_description", say.sample(names), say.sample(files))
	t.Acceptance = []string{say.text("deleted_acceptance")}
	setPlaces(&t, places)
	return []plan.Task{t}
}
