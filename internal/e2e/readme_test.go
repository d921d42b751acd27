//go:build e2e && linux

package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
)

var encoder = githubtest.Files{
	"README.md": "# Encoder\n",
	"src/flags.js": "const CODECS = ['h264', 'av1'];\n\nfunction parseFlags(args) {\n  const codec = args.codec;\n  if (!CODECS.includes(codec)) {\n" +
		"    throw new Error('unknown codec');\n  }\n  return codec;\n}\n\nmodule.exports = { parseFlags };\n",
	"test/flags.test.js": flagsTest,
}

const flagsTest = "const assert = require('assert');\nconst { parseFlags } = require('../src/flags');\n\nassert.equal(parseFlags({ codec: 'av1' }), 'av1');\n"

// asInReadme takes out what differs from run to run: the addresses of links, and commits' hashes.
func asInReadme(markdown string) string {
	markdown = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`).ReplaceAllString(markdown, "$1")
	return regexp.MustCompile("`[0-9a-f]{7}`").ReplaceAllString(markdown, "`HASH`")
}

func TestTheReadmeShowsARealCommentAndReport(t *testing.T) {
	r := newRemote(t, encoder)
	inputs := []string{"check", "node test/flags.test.js", "pull_request", "draft"}
	r.trigger(t, r.OpenIssue(githubtest.Outsider, `Encoding fails with "unknown codec"`, "`encode --codec AV1` stops with \"unknown codec\"."), inputs...).post()
	comment := r.planComment(t)

	w := r.trigger(t, r.Comment(githubtest.Maintainer, 1, "/baton run"), inputs...)
	s := w.agent(w.outputs, trimmedTools)
	s.call("Read", object{"file_path": s.cmd.Dir + "/test/flags.test.js"})
	s.write("test/flags.test.js", flagsTest+"assert.equal(parseFlags({ codec: 'AV1' }), 'av1');\n")
	s.finishTask("A codec in capitals is refused.", "T1")
	s.call("Read", object{"file_path": s.cmd.Dir + "/src/flags.js"})
	s.call("Edit", object{"file_path": s.cmd.Dir + "/src/flags.js", "old_string": "args.codec", "new_string": "args.codec.toLowerCase()"})
	s.finishTask("`parseFlags` now ignores case.", "T2")
	s.finish()
	w.post()
	comments := r.Comments(1)

	readme, err := os.ReadFile("../../README.md")
	must(t, err)
	quotes := regexp.MustCompile(`(?m)(^>.*\n)+`).FindAllString(string(readme), 2)
	for i, posted := range []string{comment, comments[len(comments)-1].Body} {
		wantIn(t, asInReadme(posted), strings.TrimSpace(asInReadme(regexp.MustCompile(`(?m)^> ?`).ReplaceAllString(quotes[i], ""))))
	}
}
