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

func TestASuggestionThatLostSomethingSaysSo(t *testing.T) {
	suggest := func(code string) string { return "Like this: <!-- a note -->\r\n```suggestion\r\n" + code + "\r\n```" }
	for body, want := range map[string]bool{
		suggest("\treturn a < b"):                               false,
		suggest(`<img src="logo.png" alt="Our logo">`):          true,
		suggest("<!-- prettier-ignore -->"):                     true,
		suggest(strings.Repeat("sum += price\n", 1000) + "end"): true,
		"```html\n<!-- only an example -->\n```":                false,
	} {
		quote := drafter{Feedback: &Feedback{}, catalog: "en"}.conversation(Thread{Comments: []Comment{{Body: body}}})
		if got := strings.Contains(quote, "is incomplete"); got != want {
			t.Errorf("%.80q: said to be incomplete is %v, want %v", body, got, want)
		}
	}
}
