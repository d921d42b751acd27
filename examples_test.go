package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestTheManualsExamples runs the scripts in testdata/manual. They have two more commands:
//
//	input PAGE FILE   writes the page's first code block to the file
//	output PAGE FILE  requires that the file has what the page's first example prints
//
// What an example prints is the rest of a console block, or else the page's first quotation.
func TestTheManualsExamples(t *testing.T) {
	project, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	find := func(ts *testscript.TestScript, page, pattern string) string {
		text := strings.ReplaceAll(ts.ReadFile(filepath.Join(project, "docs", page)), "\r\n", "\n")
		match := regexp.MustCompile(pattern).FindStringSubmatch(text)
		if match == nil {
			ts.Fatalf("docs/%s has no example", page)
		}
		return strings.Join(match[1:], "")
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/manual",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PROJECT", project)
			return os.WriteFile(filepath.Join(env.WorkDir, "big.md"), []byte(strings.Repeat("word ", 300_000)), 0o644)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"input": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(find(ts, args[0], "(?s)```\\w*\n(.*?)```")), 0o644))
			},
			"output": func(ts *testscript.TestScript, _ bool, args []string) {
				shown := find(ts, args[0], "```console\n\\$ .*\n((?s).*?)```|\n((?:>.*\n)+)")
				unquoted := regexp.MustCompile(`(?m)^> ?`).ReplaceAllString(shown, "")
				for part := range strings.SplitSeq(unquoted, "…\n") { // "…" stands for lines that are left out
					if printed := ts.ReadFile(args[1]); !strings.Contains(printed, part) {
						ts.Fatalf("docs/%s shows\n%s\nbut the command printed\n%s", args[0], part, printed)
					}
				}
			},
		},
	})
}
