package request

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTemplates(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	got := Templates(fstest.MapFS{
		".github/ISSUE_TEMPLATE/bug.yml":    file("form"),
		".github/ISSUE_TEMPLATE/config.yml": file("not a template"),
		".github/ISSUE_TEMPLATE/huge.md":    file(strings.Repeat("a", MaxTemplateBytes+1)),
		".github/ISSUE_TEMPLATE/binary.md":  file("\xff"),
		".github/Pull_Request_Template.md":  file("pull\r\n"),
		"docs/issue_template.txt":           file("docs"),
		"README.md":                         file("not a template"),
	})
	if want := []string{"form", "pull\n", "docs"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, path := range []string{"ISSUE_TEMPLATE.md", "docs/pull_request_template.md", ".github/PULL_REQUEST_TEMPLATE/a.md"} {
		if len(Templates(fstest.MapFS{path: file("a")})) != 1 {
			t.Errorf("%s is not read", path)
		}
	}
}
