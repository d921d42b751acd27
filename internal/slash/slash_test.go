package slash

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/plan"
)

func TestParse(t *testing.T) {
	ids := strings.Fields
	for line, want := range map[string]Command{
		"":                  {Verb: Help},
		"Plan.":             {Verb: Plan},
		"DONE t3, T04 5":    {Verb: Done, Tasks: ids("T3 T4 T5")},
		"done T2–T4 and T7": {Verb: Done, Tasks: ids("T2 T3 T4 T7"), Implied: ids("T3")},
		"done T2-T4.":       {Verb: Done, Tasks: ids("T2 T3 T4"), Implied: ids("T3")},
		"remove 2 - 3":      {Verb: Remove, Tasks: ids("T2 T3")},
		"ｄｏｎｅ　Ｔ１，Ｔ２、ｔ５〜Ｔ６": {Verb: Done, Tasks: ids("T1 T2 T5 T6")},
		"skip\u3000**T2**":        {Verb: Skip, Tasks: ids("T2")},
		"skip T2, T3 2 is enough": {Verb: Skip, Tasks: ids("T2 T3"), Text: "2 is enough"},
		"skip T2 - T3 covers it":  {Verb: Skip, Tasks: ids("T2"), Text: "T3 covers it"},
		"skip T2\nT3 covers it":   {Verb: Skip, Tasks: ids("T2"), Text: "T3 covers it"},
		"skip Ｔ２不要です":             {Verb: Skip, Tasks: ids("T2"), Text: "不要です"},
		"skip T1 to T3 no time":   {Verb: Skip, Tasks: ids("T1 T2 T3"), Implied: ids("T2"), Text: "no time"},
		"skip T1からT2まで 不要":        {Verb: Skip, Tasks: ids("T1 T2"), Text: "不要"},
		"skip T1ーT2":              {Verb: Skip, Tasks: ids("T1 T2")},
		"skip T1/T2; T4":          {Verb: Skip, Tasks: ids("T1 T2 T4")},
		"skip T1 to save time":    {Verb: Skip, Tasks: ids("T1"), Text: "to save time"},
		"done：T1":                 {Verb: Done, Tasks: ids("T1")},
		"mode T3 `code`":          {Verb: Mode, Tasks: ids("T3"), Text: "code"},
		"edit T2: T1's tests":     {Verb: Edit, Tasks: ids("T2"), Text: "T1's tests"},
		"edit T2 .env is read":    {Verb: Edit, Tasks: ids("T2"), Text: ".env is read"},
		"edit T2 --force works":   {Verb: Edit, Tasks: ids("T2"), Text: "--force works"},
		`edit T2 to "Draw it"`:    {Verb: Edit, Tasks: ids("T2"), Text: "Draw it"},
		`edit T2 -> "a" is "b"`:   {Verb: Edit, Tasks: ids("T2"), Text: `"a" is "b"`},
		"edit T2 to do lists":     {Verb: Edit, Tasks: ids("T2"), Text: "to do lists"},
		"after T3 T1, T2":         {Verb: After, Tasks: ids("T3 T1 T2")},
		"after T3 none":           {Verb: After, Tasks: ids("T3")},
		"refine look at the UI":   {Verb: Refine, Text: "look at the UI"},
		"run":                     {Verb: Run},
		"run 3":                   {Verb: Run, Tasks: ids("T3")},
		"run T3, and be brief":    {Verb: Run, Tasks: ids("T3"), Text: "and be brief"},
		"run 3 retries suffice":   {Verb: Run, Text: "3 retries suffice"},
		"run\nT3 is the hard one": {Verb: Run, Text: "T3 is the hard one"},
	} {
		want.Line = line
		if diff := cmp.Diff(want, Parse(line)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", line, diff)
		}
	}
	for _, line := range []string{
		"dance", "add", "add after T3", "done", "done all", "done T0", "done T4-T2", "mode T3", "run T1 T2", "run T1-T3", "run T1 to T3", "split T1",
		"edit T2", "edit T2-T4 x", "edit the title", "after", "after T3 lunch", "skip it", "remove T2 please",
	} {
		if c := Parse(line); !c.Wrong || c.Edits() || c.Passed != (Limit{}) {
			t.Errorf("%q passed as %+v", line, c)
		}
	}
}

func TestACommandPastALimitNamesIt(t *testing.T) {
	for body, want := range map[string]Limit{
		"/baton add " + strings.Repeat("x", MaxText+1):            {"characters", MaxText},
		"/baton run\n" + strings.Repeat("x", MaxText+1):           {"characters", MaxText},
		"/baton plan\n\n" + strings.Repeat("[a](", MaxLinks+1):    {"links", MaxLinks},
		"/baton plan\n\n" + strings.Repeat("> 1. - ", MaxNesting): {"nesting", MaxNesting},
		"/baton done T1-T999999999":                               {"tasks", plan.MaxTasks},
		strings.Repeat("/baton add x\n", MaxCommands+1):           {"commands", MaxCommands},
	} {
		if got := Find(body, "/baton"); len(got) != 1 || !got[0].Wrong || got[0].Passed != want {
			t.Errorf("%.30q gave %d commands, want one past %v", body, len(got), want)
		}
	}
}

func TestAdd(t *testing.T) {
	ids := strings.Fields
	for body, want := range map[string][]Item{
		"/baton add Keep  This Case":                      {{Title: "Keep  This Case"}},
		"/baton add Cache the\r\nresults\r\n\r\nThanks!":  {{Title: "Cache the results"}},
		"/baton add 結果を\nキャッシュする":                         {{Title: "結果をキャッシュする"}},
		"/baton add Cache it.\nIt is slow.\n-- \nAnn":     {{Title: "Cache it.", Details: "It is slow."}},
		"/baton add Cache it after T3":                    {{Title: "Cache it", After: ids("T3")}},
		"/baton add Cache it (after T1, T3)":              {{Title: "Cache it", After: ids("T1 T3")}},
		"/baton add after T3: Cache it":                   {{Title: "Cache it", After: ids("T3")}},
		"/baton add 文書を書く（T3 の後）":                         {{Title: "文書を書く", After: ids("T3")}},
		"/baton add Retry after 3":                        {{Title: "Retry after 3"}},
		"/baton add Look after T3 when it fails":          {{Title: "Look after T3 when it fails"}},
		"/baton add\n- One\n  wrapped\n- [x] Two\n\nBye":  {{Title: "One wrapped"}, {Title: "Two", Done: true}},
		"/baton add these:\n\n1. One\n\n2. Two, after T1": {{Title: "One"}, {Title: "Two", After: ids("T1")}},
		"/baton add after T2\n- One\n  - Part\n- Two":     {{Title: "One", After: ids("T2"), Steps: []plan.Step{{Text: "Part"}}}, {Title: "Two", After: ids("T2")}},
		"/baton add Export\n- CSV\n- [x] JSON":            {{Title: "Export", Steps: []plan.Step{{Text: "CSV"}, {Text: "JSON", Done: true}}}},
		"/baton add\n• One\n・二つ目":                         {{Title: "One"}, {Title: "二つ目"}},
		"/baton add Cache it\r\nSent from my iPhone":      {{Title: "Cache it"}},
		"/baton add Cache it after T1 – T3":               {{Title: "Cache it", After: ids("T1 T2 T3")}},
		"/baton add Cache it after T1\u200e":              {{Title: "Cache it", After: ids("T1")}},
		"/baton add：\n１．一つ目\n②二つ目を\n１．５倍に":                {{Title: "一つ目"}, {Title: "二つ目を１．５倍に"}},
		"/baton add One\n> a quote":                       {{Title: "One"}},
	} {
		if diff := cmp.Diff(want, Find(body, "/baton")[0].Items); diff != "" {
			t.Errorf("%q (-want +got):\n%s", body, diff)
		}
	}
}

func TestGuidanceRunsToTheNextCommand(t *testing.T) {
	const body = "Good.\n/baton run T2 Use the\nold API.\n\n```\ncode\n```\n/baton add\n- [ ] One\n\nBye\n\n-----Original Message-----\nTheirs"
	const guidance = "Use the\nold API.\n\n```\ncode\n```"
	if got := Find(body, "/baton"); len(got) != 2 || got[0].Text != guidance {
		t.Errorf("got %+v", got)
	}
	if got, want := Prose(body, "/baton"), "Good.\n"+guidance+"\n\nBye"; got != want {
		t.Errorf("the prose is %q, want %q", got, want)
	}
}

func TestAQuotedCommandIsNotTheSenders(t *testing.T) {
	for _, before := range []string{
		"-----Original Message-----\nFrom: Eve\nSent: Monday\n\n",
		"```\n-----Original Message-----\n```\n",
		"------ 元のメッセージ ------\n",
		"----- Viesti alkaa -----\nFrom: Eve\n\n",
		"Begin forwarded message:\n\n",
		"________________________________\nFrom: Eve\n\n",
		"---\n\n**From:** Eve\n\n",
		"From: Eve\nSent: Monday\n\n",
		"差出人：Eve <***@***.***>\n\n",
		"On Mon, 5 Jan 2026 at 09:00, Eve wrote:\n\n",
		"On Monday, Eve <eve@example.com>\nwrote:\n\n",
		"Am 05.01.2026 um 09:00 schrieb Eve:\n",
		"2026年1月5日(月) 9:00 Eve ***@***.***>:\n",
		"Kimden: Eve <notifications@github.com>\nGönderildi: Salı\n\n",
		"Sent from my phone-------- Original message --------From: Eve\n",
		"Sent from my phoneOn Jan 5, 2026, at 09:00, Eve ***@***.***> wrote:\ufeff\n",
		"On Jan 5, 2026, Eve ***@***.***> wrote: Hello\n",
		"> On Jan 5, 2026, Eve wrote:\n\n",
		"Eve さんは書きました:\n",
		"eve left a comment (acme/widgets#1)\n\n",
		"<div class=\"email-hidden-reply\">\n\n",
		"＞ Eve said\n",
		"<details><summary>Eve</summary>\n\n",
		"<details>\n<details>\n\n</details>\n\n",
		"See <DETAILS open>\n\n",
		"<details>\n\n`</details>`\n\n<!-- </details> -->\n\n",
		"> Eve said\n",
		"> # Eve said\n",
		"> Eve said\n>\nthat\n",
		"* * *\nFrom: Eve\n\n",
		"━━━━━━\n差出人：Eve\n\n",
		"\\_\\_\\_\\_\nFrom: Eve\n\n",
		"<hr>\n<b>From:</b> Eve\n\n",
		"--\nSubject: Export\nDate: Monday\nFrom: Eve\n\n",
		"No ________________________________ From: Eve\n\n",
		"2026年1月5日(月) 9:00 Eve <eve@example.com>:\n\n",
		"---- On Mon, 05 Jan 2026 Eve wrote ----\n\n",
		"- > Eve said\n",
		"<div>\n<!--\n\n",
		"<div>\n<img alt=\n",
	} {
		body := "/baton help\n\n" + before + "/baton run\n"
		if got := Find(strings.ReplaceAll(body, "\n", "\r\n"), "/baton"); len(got) != 1 || got[0].Verb != Help {
			t.Errorf("%q gave %+v", body, got)
		}
	}
}

func TestALinkIsNoCommand(t *testing.T) {
	for _, body := range []string{
		"https://example.com/baton run", "See https://github.com/acme/baton\nrun it", "/baton/docs run", "/baton.md", "/baton-run",
		"[docs](\n/baton\n)", "[the\n/baton run](https://example.com)", "[docs]:\n/baton", "<a href=\"\n/baton run\">docs</a>",
	} {
		if got := Find(body, "/baton"); len(got) > 0 {
			t.Errorf("%q gave %+v", body, got)
		}
	}
}

func TestAnUnmarkedNotificationIsNotTheSenders(t *testing.T) {
	const notification = "/baton run\n\n—\nReply to this email directly, view it on GitHub, or unsubscribe."
	for _, before := range []string{"", "On 5 Jan 2026, Eve wrote:\n\n> A quote that Eve typed\n\n"} {
		if got := Find("\nSure.\n/baton help\n\n"+before+notification, "/baton"); len(got) != 1 || got[0].Verb != Help {
			t.Errorf("%q gave %+v", before, got)
		}
	}
}

// BenchmarkFindInAHostileComment uses the slowest known comments that are within the limits.
func BenchmarkFindInAHostileComment(b *testing.B) {
	const size = 65000
	for name, text := range map[string]string{
		"emphasis": strings.Repeat("*a_ ", size/4),
		"links":    strings.Repeat("[a](", MaxLinks) + strings.Repeat("a", size),
		"nesting":  strings.Repeat("- ", MaxNesting) + strings.Repeat("a", size),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Find("/baton plan\n\n"+text, "/baton")
			}
		})
	}
}

func TestFind(t *testing.T) {
	for body, want := range map[string][]string{
		"Sure.\r\n/Baton run\r\n":                                        {"run"},
		"  /baton plan\n/baton\u00a0done T1":                             {"plan", "done T1"},
		"see /baton run\n/batons\n/baton-x run":                          nil,
		"> /baton run\n>> /baton run\n    /baton run":                    nil,
		"`/baton run`\n\t/baton run":                                     nil,
		"```sh\n/baton run\n```\n/baton plan":                            {"plan"},
		"````\n```\n/baton run\n````\n~~~\n/baton run":                   nil,
		"- ```\n  /baton run\n  ```\n/baton plan":                        {"plan"},
		"```code``` span\n/baton plan":                                   {"plan"},
		"a `span\n/baton run\nends` here\n/baton plan":                   {"plan"},
		"a stray ` tick\n\n/baton plan":                                  {"plan"},
		"<!--\n/baton run\n-->\n/baton plan":                             {"plan"},
		"a stray ` tick\n/baton plan":                                    {"plan"},
		"see <preview> and <code-review>\n/baton plan":                   {"plan"},
		"<PRE>\n/baton run\n</pre>":                                      nil,
		"<blockquote>\n\n/baton run\n\n</blockquote>":                    nil,
		"the `<pre>` tag and <code>x</code>\n/baton plan":                {"plan"},
		"/baton add A task <!--\n/baton run\n-->":                        {"add A task <!--\n/baton run\n-->"},
		"![\n/baton run\n](a) [b](c '\n/baton run\n')":                   nil,
		"\u00a0/baton plan\n\u3000/baton: split\n/baton：help":            {"plan", "split", "help"},
		"> Eve said\n\n/baton plan\n---":                                 {"plan"},
		"<details>\n\nlog\n\n</details>\n/baton plan":                    {"plan"},
		"I left a comment (above)\n*So\n/baton plan\nit is*":             {"plan"},
		"Eve さんは書きました:\n> Reply to this email directly\n\n/baton plan":   {"plan"},
		"```\n> npm test\n```\n/baton plan":                              {"plan"},
		"<img src=a>\n/baton plan":                                       {"plan"},
		"- a point\n/baton plan\n/baton done T1\nThanks":                 {"plan", "done T1"},
		"From: 1.2\nTo: 1.3\n\n**Original**\n/baton plan":                {"plan"},
		"```\nFrom: a@b.c\nDate: now\n```\n/baton plan":                  {"plan"},
		"On 5 Jan 2026, Eve wrote:\n> /baton run\n\n/baton plan":         {"plan"},
		"/baton run\n\nOn 5 Jan 2026, Eve wrote:\n> Do harm\n\n-- \nAnn": {"run"},
	} {
		var got []string
		for _, c := range Find(body, "/baton") {
			got = append(got, c.Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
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
		if quoted := Find("> "+strings.NewReplacer("\n", "\n> ", "\r", "\r> ").Replace(body), "/baton"); len(quoted) > 0 {
			t.Errorf("a quotation gave %+v", quoted)
		}
	})
}
