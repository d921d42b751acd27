package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/baton-action/baton/internal/github/githubtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"baton": main})
}

// TestCommandLine runs the binary through the scripts in testdata/cli. Each has
// a fake GitHub at $GITHUB, with an issue (#1) and a pull request (#2).
func TestCommandLine(t *testing.T) {
	project, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	server := githubtest.New(t, githubtest.Enterprise)
	server.OpenIssue(githubtest.Outsider, "Saving fails", "The editor shows an error when I save.", "bug")
	server.OpenPull(githubtest.Maintainer, githubtest.NewPull{Title: "Add a cache", Files: githubtest.Files{"cache/lru.go": "package cache\n"}})
	testscript.Run(t, testscript.Params{
		Dir: "testdata/cli",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PROJECT", project)
			env.Setenv("GITHUB", server.URL+"/"+githubtest.Repository)
			env.Setenv("FAKE_API", server.APIURL)
			env.Setenv("FAKE_TOKEN", githubtest.Token)
			env.Setenv("XDG_STATE_HOME", filepath.Join(env.WorkDir, "state-home"))
			return os.WriteFile(filepath.Join(env.WorkDir, "huge.md"), []byte(strings.Repeat("word ", 300_000)), 0o644)
		},
	})
}
