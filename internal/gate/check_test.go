package gate

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/window"
)

func TestCheck(t *testing.T) {
	t.Setenv("DEPLOY_TOKEN", "a-secret-of-no-known-shape")
	for command, want := range map[string]Result{
		"echo all good":                           {Passed: true},
		"sleep 60 & echo a server is left":        {Passed: true},
		`test -z "$DEPLOY_TOKEN" -a -n "$PATH"`:   {Passed: true},
		"printf '\\033[31mred\\n' >&2; exit 3":    {Output: "red\n[exit status 3]"},
		"false\necho the second line":             {Output: "[exit status 1]"},
		"echo a-secret-of-no-known-shape; false":  {Output: "[REDACTED]\n[exit status 1]"},
		"echo https://me:pw@example.com/a; false": {Output: "https://[REDACTED]@example.com/a\n[exit status 1]"},
	} {
		if got := (Check{Command: command}).Run(t.Context(), t.TempDir()); got != want {
			t.Errorf("%q: got %+v, want %+v", command, got, want)
		}
	}
}

func TestCheckStopsAtItsTimeLimit(t *testing.T) {
	got := Check{Command: "sleep 600 & wait", Timeout: 100 * time.Millisecond}.Run(t.Context(), t.TempDir())
	if got.Passed || !strings.Contains(got.Output, "time limit of 100ms") {
		t.Errorf("%+v", got)
	}
}

func TestOnlyTheEndOfAFailureIsKept(t *testing.T) {
	for _, noise := range []string{"seq 200000", `yes '"\日本語' | head -c 500000 | tr -d '\n' || true`} {
		got := Check{Command: "echo first; " + noise + "; echo last; false"}.Run(t.Context(), t.TempDir()).Output
		tokens := window.Count(window.JSON(got))
		if tokens > MaxOutputTokens || tokens < MaxOutputTokens/2 || !strings.HasPrefix(got, window.CutMark) || !strings.HasSuffix(got, "last\n[exit status 1]") {
			t.Errorf("%s: %d tokens: %.200q", noise, tokens, got)
		}
	}
}

func TestWithoutCredentials(t *testing.T) {
	kept := []string{
		"PATH=/bin", "HOME=/home/me", "CI=true", "GITHUB_SHA=abc", "GIT_AUTHOR_NAME=Me", "TOKENIZERS_PARALLELISM=false",
		"DATABASE_URL=postgres://postgres:postgres@localhost/test", "GOPROXY=https://proxy.example.com",
	}
	dropped := []string{
		"GITHUB_TOKEN=0123456789abcdef", "COPY=Bearer 0123456789abcdef", "ANTHROPIC_API_KEY=x", "CLAUDE_CODE_OAUTH_TOKEN=x", "AWS_ACCESS_KEY_ID=x",
		"npm_config__authToken=x", "PGPASSWORD=x", "SSH_AUTH_SOCK=/a", "ACTIONS_ID_TOKEN_REQUEST_URL=x", "INPUT_SETTINGS=x", "GITHUB_ENV=/a",
		"ANYTHING=ghp_" + strings.Repeat("a", 36), "INDEX=https://me:pw@example.com",
	}
	if got, _ := withoutCredentials(slices.Concat(dropped, kept)); !slices.Equal(got, kept) {
		t.Errorf("got %q", got)
	}
}
