package locate

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// player returns the shop, with the code of a media player added.
func player(t *testing.T) string {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/player.txtar")
	if err != nil {
		t.Fatal(err)
	}
	root := shop(t)
	for _, f := range archive.Files {
		write(t, root, f.Name, string(f.Data))
	}
	return root
}

func findForPlan(t *testing.T, root string, p plan.Plan, body string) PlanFiles {
	t.Helper()
	tree, err := checkout.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	text := request.ParseText(p.Title, body)
	p.Language = text.Language
	index, err := NewIndex(t.Context(), tree, text, p.All())
	if err != nil {
		t.Fatal(err)
	}
	return index.FilesForPlan(&p, p.All())
}

// bugPlan has a task that reproduces the bug, and one that fixes it.
func bugPlan(title string) plan.Plan {
	reproduce, fix := step(mode.Debug), ask(mode.Code, "Fix it")
	reproduce.Key, fix.Quote = plan.ReproduceKey, title
	p := planOf(title, reproduce, fix)
	p.Analysis.Kind = plan.Bug
	return p
}

func describe(places []plan.Place) string {
	return strings.Join(lists.Map(places, plan.Place.String), "\n")
}

func TestAPlansPlaces(t *testing.T) {
	root := player(t)
	const parseFlags = "src/flags.py:4-8 `parse_flags` "
	const fade = "src/Mixer.cs:3-6 `Fade` is in the stack trace"
	for _, c := range []struct{ name, title, body, want string }{
		{"an error", "It stops at once", "I get:\n```\nValueError: unknown codec 'av1'\n```", parseFlags + `raises "unknown codec", which the issue quotes`},
		{"an error in the title", `"unknown codec" since today`, "", parseFlags + `raises "unknown codec", which the issue quotes`},
		{"an error in Japanese", "起動できません", "「unknown codec」と表示されます。", parseFlags + "は、issue に引用されたエラー「unknown codec」を発生させます"},
		{"a part of a message", "Odd output", `It prints "skipping a damaged frame".`, "src/reader.py:8-11 `skip` has the text \"skipping a damaged frame\", which the issue quotes"},
		{
			"a frame whose line has moved", "Crash", "```\nTraceback (most recent call last):\n  File \"/opt/src/flags.py\", line 13, in parse_flags\n```",
			parseFlags + "is in the stack trace",
		},
		{"a frame in Go", "Crash", "```\nshop/internal/limit.(*Bucket).TakeToken(0x1)\n\t/go/shop/internal/limit/bucket.go:99 +0x1d\n```", "internal/limit/bucket.go:6-12 `TakeToken` is in the stack trace"},
		{"a frame in Java", "Crash", "```\nat shop.Mailer.sendReceipt(Mailer.java:70)\n```", "web/Mailer.java:2-3 `sendReceipt` is in the stack trace"},
		{"a frame of a lambda in Java", "Crash", "```\nat shop.Mailer.lambda$sendReceipt$0(Mailer.java:70)\n```", "web/Mailer.java:2-3 `sendReceipt` is in the stack trace"},
		{"a frame in .NET", "Crash", "```\nat Player.Audio.Mixer.Fade[T](Int32 steps)\n```", fade},
		{"an async frame in .NET", "Crash", "```\nat Player.Audio.Mixer.<Fade>d__4.MoveNext()\n```", fade},
		{"a frame in .NET with its path", "Crash", "```\nat Player.Audio.Mixer.Fade[T](Int32 steps) in /app/src/Mixer.cs:line 90\n```", fade},
		{"one of two overloads", "`Mixer.Pan` gives the wrong balance", "", "src/Mixer.cs:13-16 `Pan` is named in the title"},
		{"a link to a line", "This is odd", "https://github.com/o/r/blob/main/src/flags.py#L12", "src/flags.py:11-12 `print_usage` has line 12, which the issue points to"},
		{"a name", "`parse_flags` is slow", "", parseFlags + "is named in the title"},
		{"a name beside a version", "It is slow", "parse_flags hangs since 3.1.4", parseFlags + "is named in the issue"},
		{"a method with a namesake", "`Writer.close()` hangs", "", "src/reader.py:15-16 `Writer.close` is named in the title"},
		{
			"the callers of a function to rename", "Rename `parse_flags` to `read_options`", "",
			parseFlags + "is named in the title\nsrc/main.py:4-6 `start` calls `parse_flags`, which is to change",
		},
		{"an option", "Stop at once", "With `--dry-run` it still plays.", "src/main.py:9-10 `is_pretending` uses `--dry-run`, which the issue names"},
		{"a type that is a plain word", "The Writer loses the stream", "", "src/reader.py:14 `Writer` is named in the title"},
		{"a type, and not a function in another style", "Parse a FrameRate", "", "src/rate.rs:1-3 `FrameRate` is named in the title"},
		{"a name in another style", "`printUsage` is slow", "", "src/flags.py:11-12 `print_usage` is named in the title"},
		{"an id", "False alarm", "I get `wide-line` for each cue.", "src/checks.py:13-14 `check_width` uses `wide-line`, which the issue names"},
		{"most of a file's name", "Matroska is slow", "", "src/demux-matroska.js:1-3 `open` is in the file that the title names"},
		{
			"what returns a constant's error", "It stops", "error: the playlist holds too many songs",
			"src/playlist.go:5-7 `Append` raises \"the playlist holds too many songs\", which the issue quotes",
		},
		{
			"what reports a table's message", "False 'overlapping-cue'", `It says "Subtitle overlaps the following one".`,
			"src/checks.py:9-10 `check_times` raises \"Subtitle overlaps the following one\", which the issue quotes",
		},
		{
			"the table, for its wording", "Poor wording", `It says "Subtitle overlaps the following one".`,
			"src/checks.py:1-6 `MESSAGES` has the text \"Subtitle overlaps the following one\", which the issue quotes",
		},
		{
			"what returns a variant's error", "It stops", "error: cannot seek in a live broadcast",
			"src/seek.rs:6-8 `jump` raises \"cannot seek in a live broadcast\", which the issue quotes",
		},
		{"not a file with a part of the title's name", "`MatroskaMuxer` is slow", "", ""},
		{"not a template's question", "It is slow", "**Did you run `print_usage` before?**\n\nNo.", ""},
		{"not an image's description", "It is slow", `See <img alt="parse_flags" src="a.png">`, ""},
		{"not a test within a source file", "It is slow", "It prints \"the volume went past the top\".", ""},
		{"not a version list", "It is slow", "parse_flags 1.2.3\nprint_usage: 2.0.1", ""},
		{"not an environment", "It is slow", "### Environment\n```\nparse_flags: on\nprint_usage=1\n```", ""},
		{"not common words", "Fix the error in the file", "It does not work.", ""},
		{"not a test that is linked", "This is odd", "https://github.com/o/r/blob/main/tests/test_flags.py#L2", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			found := findForPlan(t, root, bugPlan(c.title), c.body)
			if got := describe(found.Places); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if !slices.Equal(found.PlacesByTask["T2"], found.Places) {
				t.Errorf("the fix has %v", found.PlacesByTask["T2"])
			}
		})
	}
}

func TestSearchListsPlacesThatAPlanWouldNot(t *testing.T) {
	found, err := Search(t.Context(), player(t), request.ParseText("The usage is ugly", ""), 1)
	if want := "src/flags.py:11-12 `print_usage` mentions \"usage\""; err != nil || describe(found.Places) != want {
		t.Errorf("got %v and %v", found.Places, err)
	}
}

func TestEachAskGetsThePlacesThatItNames(t *testing.T) {
	p := planOf("Plans for spring", ask(mode.Code, "Shorten `print_usage`"), ask(mode.Code, "Refill the token bucket"), ask(mode.Docs, "Explain `parse_flags`"))
	places := findForPlan(t, player(t), p, "").PlacesByTask
	if len(places) != 1 || describe(places["T1"]) != "src/flags.py:11-12 `print_usage` is named in the task" {
		t.Errorf("got %v", places)
	}
}

func TestWhatCoversTheBestPlace(t *testing.T) {
	root := player(t)
	for _, c := range []struct{ title, tests, docs string }{
		{"`parse_flags` is slow", "tests/test_flags.py", "docs/guide.md"},
		{"`print_usage` is slow", "tests/test_flags.py", ""},
		{"`rank_products` is slow", "tests/test_store.py", ""},
		{"`ApplyCoupon` is slow", "", ""},
		{"`tokenize()` is slow", "", ""},
		{"It is slow", "", ""},
	} {
		found := findForPlan(t, root, bugPlan(c.title), "")
		tests, docs := strings.Join(pathsOf(found.CoveringTests), " "), strings.Join(pathsOf(found.CoveringDocs), " ")
		if tests != c.tests || docs != c.docs || strings.Join(pathsOf(found.ByTask["T1"]), " ") != c.tests {
			t.Errorf("%s: got %q and %q, and %v to reproduce it", c.title, tests, docs, found.ByTask["T1"])
		}
	}
}

func TestOnlyAnAskGivesAFile(t *testing.T) {
	root := player(t)
	for body, want := range map[string]string{
		"Please add src/codes.h for them.":                                                "src/codes.h",
		"Put them into a new file, codes.h.":                                              "codes.h",
		"src/codes.h を作成してください。":                                                          "src/codes.h",
		"We could use `E{INVAL,AGAIN}` (defined in errno.h) for these instead.":           "",
		"Add names like those in sys/errno.h.":                                            "",
		"Add the names. They are in src/errno.h on my machine.":                           "",
		"By the way, someone should add src/codes.h.":                                     "",
		"I think docs/guide.md is a nice page.":                                           "",
		"> Add src/codes.h, and change docs/guide.md.":                                    "",
		`It says "create src/codes.h first" and stops.`:                                   "",
		"```\ncp a.txt src/tmp_output.py\n    ~~~~^^^^\ncp a.txt src/other.py\n```":       "",
		"Running setup ... error\n  'libfoo' is needed. Please read the README for more.": "",
	} {
		found := findForPlan(t, root, planOf("Name the zeppelins", ask(mode.Code, "Name the zeppelins")), body)
		if got := strings.Join(lists.Unique(pathsOf(slices.Concat(found.ForRequest, found.ByTask["T1"]))), " "); got != want {
			t.Errorf("%q gives %q, want %q", body, got, want)
		}
	}
}
