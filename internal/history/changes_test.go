package history

import (
	"path/filepath"
	"testing"

	"github.com/baton-action/baton/internal/plan"
)

func TestChangesToThePlaces(t *testing.T) {
	onBothSources(t, func(t *testing.T, repo repository) {
		repo.tag("v3.1.2", repo.commit("Add flags", flags("000000")))
		sorted := repo.commit("Sort the flags", flags("100000"))
		repo.tag("3.1.3", sorted)
		repo.merge("Detect the codec", flags("110000"), false)
		repo.tag("widgets-3.1.4", "main")
		repo.tag("v3.1.4", "main")
		repo.merge("Trim the flags", flags("111000"), true)
		repo.commit("Reword the usage", flags("111001"))

		const last = "Trim the flags (pull 2) last changed these lines"
		const afterGood = ", after the 3.1.3 that worked"
		for body, want := range map[string][]string{
			"It crashes.":                          {last},
			"Version: 3.1.3\nPython 3.1.4":         {last},
			"Broken since Python 3.1.4":            {last},
			"Broken since 9.9.9, #77 and 0123abcd": {last},
			"It worked in 3.1.3.": {
				last + afterGood, "Detect the codec (pull 1) changed these lines" + afterGood, "Reword the usage last changed `usage`" + afterGood,
			},
			"After upgrading from 3.1.3 to 3.1.4 it crashes": {last, "Detect the codec (pull 1) changed these lines" + afterGood},
			"It crashes since widgets 3.1.4":                 {last, "Detect the codec (pull 1) changed these lines, between 3.1.3 and 3.1.4, which the issue names"},
			"It changed between 3.1.3 and 3.1.4":             {last, "Detect the codec (pull 1) changed these lines, between 3.1.3 and 3.1.4, which the issue names"},
			"Perhaps #1 is the cause":                        {last, "Detect the codec (pull 1) changed these lines, and the issue cites it"},
			"See " + sorted[:9]:                              {last, "Sort the flags changed these lines, and the issue cites it"},
			"It crashes since #2":                            {last + ", and the issue cites it", "Reword the usage last changed `usage`, after pull 2, which the issue cites"},
		} {
			t.Run(body, func(t *testing.T) {
				wantItems(t, repo.look(Request{Body: body, Places: []plan.Place{parseFlags, usage}}).Changes, want...)
			})
		}
		t.Run("a pull request is not its own history", func(t *testing.T) {
			wantItems(t, repo.look(Request{Number: 2, Places: []plan.Place{parseFlags}}).Changes, "Detect the codec (pull 1) last changed these lines")
		})
		t.Run("no places", func(t *testing.T) { wantItems(t, repo.look(Request{Body: "since 3.1.4"}).Changes) })
		t.Run("a file that was never committed", func(t *testing.T) {
			wantItems(t, repo.look(Request{Places: []plan.Place{{Path: "new.py", Start: 1, End: 2}}}).Changes)
		})
		t.Run("in Japanese", func(t *testing.T) {
			got := repo.look(Request{Body: "3.1.4 では動いていました", Language: "ja", Places: []plan.Place{parseFlags}})
			wantItems(t, got.Changes, "Trim the flags (pull 2) 動作していた 3.1.4 より後に、この箇所を最後に変更しました")
		})
	})
}

func TestAReleaseFromAnotherBranchLacksEarlierChanges(t *testing.T) {
	onBothSources(t, func(t *testing.T, repo repository) {
		first := repo.commit("Add flags", flags("000000"))
		repo.tag("v1.0.0", first)
		repo.commit("Only on main", flags("100000"))
		repo.patchRelease("v1.0.1", first)
		wantItems(t, repo.look(Request{Body: "Broken since 1.0.1", Places: []plan.Place{parseFlags}}).Changes, "Only on main last changed these lines")
	})
}

func TestGitGivesNothingWithoutHistory(t *testing.T) {
	request := Request{Places: []plan.Place{parseFlags}}
	wantUnavailable := func(name string, got Result) {
		t.Helper()
		if got.Changes.Err == nil || len(got.Related(nil)) > 0 || len(got.Errors()) > 0 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	c := newClone(t)
	wantUnavailable("no commit", c.look(request))
	c.commit("Add flags", flags("000000"))
	wantItems(t, c.look(request).Changes)
	c.commit("Reword the usage", flags("000001"))
	c.commit("Reword it again", flags("000002"))
	wantItems(t, c.look(request).Changes, "Add flags last changed these lines")

	shallow := Git{filepath.Join(t.TempDir(), "shallow")}
	c.git("clone", "--quiet", "--depth=2", "file://"+c.dir, shallow.Dir)
	wantItems(t, shallow.Look(t.Context(), request).Changes)
	wantItems(t, shallow.Look(t.Context(), Request{Places: []plan.Place{usage}}).Changes, "Reword it again last changed these lines")

	wantUnavailable("no clone", Git{t.TempDir()}.Look(t.Context(), request))
	t.Setenv("PATH", "")
	wantUnavailable("no git", c.look(request))
}

func TestGitFollowsUncommittedEdits(t *testing.T) {
	c := newClone(t)
	c.commit("Add flags", flags("000000"))
	c.commit("Change line 2", flags("010000"))
	c.commit("Change line 5", flags("010010"))
	at := func(start, end int) Outcome {
		return c.look(Request{Places: []plan.Place{{Path: "flags.py", Start: start, End: end}}}).Changes
	}
	c.write("a\nb\nc\n" + flags("010010") + "d\n")
	wantItems(t, at(5, 5), "Change line 2 last changed these lines")
	wantItems(t, at(2, 7), "Change line 2 last changed these lines")
	wantItems(t, at(8, 10), "Change line 5 last changed these lines")
	wantItems(t, at(1, 3))
	c.write(flags("010010")[len(flags("010")):])
	wantItems(t, at(2, 2), "Change line 5 last changed these lines")
}

func TestGitLinksOnlyToGitHubAndWithoutCredentials(t *testing.T) {
	c := newClone(t)
	c.commit("Add flags", flags("000000"))
	c.merge("Detect the codec", flags("100000"), true)
	const link = "https://github.com/acme/widgets/pull/1"
	for address, want := range map[string]string{
		"https://user:secret@github.com/acme/widgets.git":   link,
		"git@github.com:acme/widgets.git":                   link,
		"ssh://git@ssh.github.com:443/acme/widgets":         link,
		"https://acme.ghe.com/acme/widgets/":                "https://acme.ghe.com/acme/widgets/pull/1",
		"https://github.com.example.invalid/acme/widgets":   "",
		"https://example.invalid/x@github.com/acme/widgets": "",
		"/srv/widgets.git":                                  "",
	} {
		c.git("config", "remote.origin.url", address)
		got := c.look(Request{Places: []plan.Place{parseFlags}}).Changes.Items
		if len(got) != 1 || got[0].URL != want || got[0].Reason != "last changed these lines on 2024-03-05" || got[0].Path != "flags.py" {
			t.Errorf("%s: got %+v, want the address %q", address, got, want)
		}
	}
}

func TestGitNamesThePullRequestAndNotTheReleaseThatMergedIt(t *testing.T) {
	c := newClone(t)
	first := c.commit("Add flags", flags("000000"))
	c.merge("Detect the codec", flags("100000"), false)
	c.git("checkout", "--quiet", "-b", "stable", first)
	c.git("merge", "--no-ff", "-m", "Merge pull request #9 from acme/main\n\nRelease 2.0", "main")
	wantItems(t, c.look(Request{Places: []plan.Place{parseFlags}}).Changes, "Detect the codec (pull 1) last changed these lines")
}

func TestACleanUpIsNotTheLastChange(t *testing.T) {
	onBothSources(t, func(t *testing.T, repo repository) {
		repo.commit("Add flags", flags("000000"))
		repo.commit("Sort the flags", flags("100000"))
		typos := repo.commit("Fix some typos", flags("110000"))
		repo.commit("style: wrap long lines", flags("111000"))

		wantItems(t, repo.look(Request{Places: []plan.Place{parseFlags}}).Changes, "Sort the flags changed these lines")
		wantItems(t, repo.look(Request{Body: "See " + typos[:9], Places: []plan.Place{parseFlags}}).Changes,
			"Fix some typos changed these lines, and the issue cites it", "Sort the flags changed these lines")
	})
}

func TestWhichTitlesAreCleanUps(t *testing.T) {
	for title, want := range map[string]bool{
		"Format the sources": true, "Minor cleanup": true, "Add type hints to the reader": true, "chore(ci): sort imports": true,
		"Clean up the socket on exit": false, "Support the YAML format": false, "Formatters may return an error": false,
	} {
		if got := (change{title: title}).isCleanUp(); got != want {
			t.Errorf("%q: got %v", title, got)
		}
	}
}

func TestALastChangeThatNothingConnectsIsBackground(t *testing.T) {
	onBothSources(t, func(t *testing.T, repo repository) {
		repo.tag("v1.0.0", repo.commit("Add flags", flags("000000")))
		repo.commit("Fix the codec of flags", flags("100000"))
		for _, c := range []struct {
			request Request
			want    bool
		}{
			{Request{Title: "Fix the order of flags"}, true},
			{Request{Title: "List the codecs"}, false},
			{Request{Title: "It crashes"}, true},
			{Request{Title: "It is slow", Body: "It worked in 1.0.0"}, false},
		} {
			c.request.Places = []plan.Place{parseFlags}
			if got := repo.look(c.request).Changes.Items; len(got) != 1 || got[0].Background != c.want {
				t.Errorf("%s: got %+v", c.request.Title, got)
			}
		}
	})
}
