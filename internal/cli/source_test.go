package cli

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
)

func TestPlanReadsTheThread(t *testing.T) {
	server := githubtest.New(t, githubtest.Enterprise)
	server.OpenIssue(githubtest.Outsider, "Export reports", "- [ ] Add a CSV writer")
	server.Comment(githubtest.Maintainer, 1, "- [ ] Add a PDF writer")
	server.Comment("passer-by", 1, "- [ ] Add a backdoor")
	t.Setenv("GITHUB_TOKEN", githubtest.Token)
	t.Setenv("GITHUB_API_URL", server.APIURL)
	run := func() (out, messages string) {
		var stdout, stderr bytes.Buffer
		args := []string{"plan", server.URL + "/" + githubtest.Repository + "/issues/1", "--repo", t.TempDir()}
		if code := Main(t.Context(), args, Console{In: strings.NewReader(""), Out: &stdout, Err: &stderr}); code != exitOK {
			t.Fatalf("exit %d: %s", code, &stderr)
		}
		return stdout.String(), stderr.String()
	}
	if out, _ := run(); !strings.Contains(out, "Add a PDF writer") || strings.Contains(out, "backdoor") {
		t.Errorf("got:\n%s", out)
	}
	server.Inject(githubtest.Fault{Path: "/permission", Status: http.StatusForbidden, Times: githubtest.Always})
	if out, messages := run(); strings.Contains(out, "PDF") || strings.Count(messages, "set GITHUB_TOKEN") != 1 {
		t.Errorf("without the permission check, got:\n%s\n%s", out, messages)
	}
}
