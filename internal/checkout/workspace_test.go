package checkout

import (
	"maps"
	"path/filepath"
	"testing"
)

const jobCommit, otherCommit = "1111111111111111111111111111111111111111", "2222222222222222222222222222222222222222"

// clone returns the files of a checkout as actions/checkout leaves it.
func clone(folder, origin, commit string) map[string]string {
	config := "[core]\n\tbare = false\n"
	if origin != "" {
		config += "[remote \"origin\"]\n\turl = " + origin + "\n[remote \"upstream\"]\n\turl = https://github.com/acme/shop\n"
	}
	return map[string]string{
		folder + "/.git/config": config, folder + "/.git/HEAD": "ref: refs/heads/main\n",
		folder + "/.git/refs/heads/main": commit + "\n", folder + "/README.md": "",
	}
}

func TestJobRoot(t *testing.T) {
	const own, tools = "https://github.com/acme/shop", "https://github.com/acme/tools"
	type files = map[string]string
	for name, c := range map[string]struct {
		want  string
		parts []files
	}{
		"no path":                 {".", []files{clone(".", own, otherCommit), clone("copy", own, jobCommit)}},
		"no checkout":             {".", nil},
		"plain files":             {".", []files{{"src/a.go": ""}}},
		"a path":                  {"app", []files{clone("app", own, jobCommit), {"notes.txt": ""}}},
		"a deep path":             {"go/src/github.com/acme/shop", []files{clone("go/src/github.com/acme/shop", own, otherCommit)}},
		"a path named as vendor":  {"vendor", []files{clone("vendor", own, otherCommit)}},
		"side by side":            {"z", []files{clone("a", tools, otherCommit), clone("z", "git@github.com:Acme/Shop.git", otherCommit)}},
		"a longer owner":          {"z", []files{clone("a", "https://github.com/not-acme/shop", otherCommit), clone("z", own+"/", otherCommit)}},
		"inside another":          {"app", []files{clone(".", tools, otherCommit), clone("app", own, jobCommit)}},
		"two commits":             {"new", []files{clone("base", own, otherCommit), clone("new", own, jobCommit)}},
		"detached":                {"new", []files{clone("base", own, otherCommit), clone("new", own, otherCommit), {"new/.git/HEAD": jobCommit + "\n"}}},
		"a fork":                  {"pr", []files{clone("a", tools, otherCommit), clone("pr", "https://github.com/someone/shop", otherCommit)}},
		"no origin":               {"app", []files{clone("a", tools, otherCommit), clone("app", "", otherCommit)}},
		"a local origin":          {"shop", []files{clone("a", "", otherCommit), clone("shop", "/srv/git/x.git", otherCommit)}},
		"without git":             {"app", []files{{"app/.github/workflows/plan.yml": "", "cache/a": ""}}},
		"without git, no path":    {".", []files{{".github/workflows/plan.yml": ""}, clone("tools", "", otherCommit)}},
		"another one, on purpose": {".", []files{clone(".", tools, otherCommit)}},
		"only another one":        {"", []files{clone("tools", tools, otherCommit)}},
	} {
		all := files{}
		for _, part := range c.parts {
			maps.Copy(all, part)
		}
		workspace, want := layOut(t, all), ""
		if c.want != "" {
			want = filepath.Join(workspace, c.want)
		}
		if got := (Job{workspace, "acme/shop", jobCommit}).Root(); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
