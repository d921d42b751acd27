package pullplan

import (
	"strings"
	"testing"
)

func TestAThreadQuotesTheLinesThatItIsOn(t *testing.T) {
	const hunk = "@@ -7,3 +7,4 @@ func total() {\n sum := 0\n+\td := half(sum)\n-\treturn sum\n\\ No newline at end of file\n+\treturn sum - d"
	const exact, nearby = "these lines, which may have moved since:\n", "as it was then:\n+\td := half(sum)\n-\treturn sum\n"
	for name, c := range map[string]struct {
		start, end int
		hunk, want string
	}{
		"one line":                {9, 9, hunk, exact + "\treturn sum - d\n\nann wrote:"},
		"across a removed line":   {8, 9, hunk, exact + "\td := half(sum)\n\treturn sum - d\n\nann wrote:"},
		"more than the hunk has":  {1, 9, hunk, nearby},
		"lines that have changed": {0, 0, hunk, nearby},
		"the whole file":          {0, 0, "", "ann wrote:"},
	} {
		thread := Thread{Path: "cart.go", Start: c.start, End: c.end, Hunk: c.hunk, Comments: []Comment{{ID: 1, Author: "ann", Body: "Rename it."}}}
		got := drafter{Feedback: &Feedback{}, catalog: "en"}.threadTask(thread).Quote
		if !strings.Contains(got, c.want) || c.hunk == "" && !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: the quote is %q, want %q in it", name, got, c.want)
		}
	}
}
