package slash

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/plan"
)

func TestParse(t *testing.T) {
	for line, want := range map[string]Command{
		"":                      {Verb: Help},
		"Plan.":                 {Verb: Plan},
		"DONE t3, T04 5":        {Verb: Done, Tasks: []string{"T3", "T4", "T5"}},
		"skip\u3000**T2**":      {Verb: Skip, Tasks: []string{"T2"}},
		"mode T3 `code`":        {Verb: Mode, Tasks: []string{"T3"}, Text: "code"},
		"add Keep  This Case":   {Verb: Add, Text: "Keep  This Case"},
		"refine look at the UI": {Verb: Refine, Text: "look at the UI"},
		"run":                   {Verb: Run},
		"run T3":                {Verb: Run, Tasks: []string{"T3"}},
	} {
		want.Line = line
		if diff := cmp.Diff(want, Parse(line)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", line, diff)
		}
	}
	for _, line := range []string{"dance", "add", "done", "done all", "done T0", "mode T3", "run T1 T2", "run away", "split T1", "add " + strings.Repeat("x", MaxText+1)} {
		if c := Parse(line); !c.Wrong || c.Edits() {
			t.Errorf("%.20q passed as %+v", line, c.Verb)
		}
	}
}

func TestFind(t *testing.T) {
	for body, want := range map[string][]string{
		"Sure.\r\n/Baton run\r\n":                         {"run"},
		"  /baton plan\n/baton\u00a0done T1":              {"plan", "done T1"},
		"see /baton run\n/batons\n/baton-x run":           nil,
		"> /baton run\n>> /baton run\n    /baton run":     nil,
		"`/baton run`\n\t/baton run":                      nil,
		"```sh\n/baton run\n```\n/baton plan":             {"plan"},
		"````\n```\n/baton run\n````\n~~~\n/baton run":    nil,
		"- ```\n  /baton run\n  ```\n/baton plan":         {"plan"},
		"```code``` span\n/baton plan":                    {"plan"},
		"a `span\n/baton run\nends` here\n/baton plan":    {"plan"},
		"a stray ` tick\n\n/baton plan":                   {"plan"},
		"<!--\n/baton run\n-->\n/baton plan":              {"plan"},
		"a stray ` tick\n/baton plan":                     {"plan"},
		"see <preview> and <code-review>\n/baton plan":    {"plan"},
		"<PRE>\n/baton run\n</pre>":                       nil,
		"<blockquote>\n\n/baton run\n\n</blockquote>":     nil,
		"the `<pre>` tag and <code>x</code>\n/baton plan": {"plan"},
		"/baton add A task <!--\n/baton run\n-->":         {"add A task <!--"},
	} {
		var got []string
		for _, c := range Find(body, "/baton") {
			got = append(got, c.Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
	if got := Find(strings.Repeat("/baton add x\n", MaxCommands+1), "/baton"); len(got) != 1 || !got[0].Wrong {
		t.Errorf("past the limit, got %d commands", len(got))
	}
}

func FuzzFind(f *testing.F) {
	f.Add("/baton done T1\n```\n/baton run\n```\n<!-- x -->\n/baton mode 3 code")
	f.Fuzz(func(t *testing.T, body string) {
		for _, c := range Find(body, "/baton") {
			if !c.Wrong && slices.ContainsFunc(c.Tasks, func(id string) bool { return plan.Number(id) == 0 }) {
				t.Errorf("%q names the tasks %q", c.Line, c.Tasks)
			}
		}
		if quoted := Find("> "+strings.ReplaceAll(body, "\n", "\n> "), "/baton"); len(quoted) > 0 {
			t.Errorf("a quotation gave %+v", quoted)
		}
	})
}
