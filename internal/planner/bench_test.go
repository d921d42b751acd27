package planner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
)

// A shape makes a body of about the given size that is hard on some stage.
type shape struct {
	name string
	make func(size int) string
}

func repeated(unit string) shape {
	return shape{fmt.Sprintf("%q", unit), func(size int) string { return strings.Repeat(unit, size/len(unit)) }}
}

func counted(name, format string) shape {
	return shape{name, func(size int) string {
		var b strings.Builder
		for i := 1; b.Len() < size; i++ {
			b.WriteString(strings.NewReplacer("{n}", fmt.Sprint(i), "{m}", fmt.Sprint(i+1), "{_}", strings.Repeat("  ", i%200)).Replace(format))
		}
		return b.String()
	}}
}

var shapes = []shape{
	counted("asks", "- [ ] Add an exporter for format{n} files\n"),
	counted("japanese", "・形式{n}のエクスポートを追加する\n"),
	counted("prose", "We should add format{n} and document it after format{m}. "),
	counted("chain", "{n}. Add part{n} (depends on {m})\n"),
	counted("phases", "## Phase {n}\n- Add part{n}\n- Test part{n}\n"),
	counted("headings", "### {n}. Add part{n}\n"),
	counted("stairs", "{_}- [ ] Add part{n}\n"),
	counted("criteria", "## Tasks\n- Add part{n}\n## Acceptance criteria\n- part{n} works\n"),
	counted("leads", "We want these:\n- part{n}\n\n"),
	repeated("> "), repeated("- "), repeated("[a]("), repeated("[a](<"), repeated("*a_ "), repeated("`"), repeated("` `` "), repeated("<!--"), repeated("a <!--"),
	repeated("<"), repeated("<li>"), repeated("["), repeated("("), repeated("a. "), repeated("a,\n"), repeated("a\n"), repeated("- a\n\n"), repeated("- - - - - - - a\n"),
	repeated("|a|\n|-|\n"), repeated("~~"), repeated("「"), repeated("し、"), repeated("please "), repeated("add a and "), repeated("#"), repeated("after 1 "), repeated(">\n"),
	repeated("http://"), repeated("```\n"),
}

// BenchmarkShapes shows that ten times the text costs about ten times as much.
func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes {
		for _, size := range []int{25 << 10, 250 << 10} {
			r := request.Input{Title: "Add exporters", Body: s.make(size)}
			b.Run(fmt.Sprintf("%s/%dKiB", s.name, size>>10), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					mustPlan(b, r, planner.Options{MaxSubtasks: 200})
				}
			})
		}
	}
}

// BenchmarkPlan plans the golden cases in turn, which are ordinary issues.
func BenchmarkPlan(b *testing.B) {
	cases := goldens(b)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		mustPlan(b, cases[i%len(cases)].request, planner.Options{})
	}
}
