package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLocate(t *testing.T) {
	repo := t.TempDir()
	for name, text := range map[string]string{"bucket.go": "func TakeToken() {} // hunter2\n", "CODEOWNERS": "*.go @ann\n"} {
		if err := os.WriteFile(filepath.Join(repo, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		name, in string
		args     []string
		code     int
		out, err string
	}{
		{name: "text", in: "TakeToken hangs", out: "bucket.go\n    defines TakeToken (@ann)\n\nPlaces:\nbucket.go:1 TakeToken\n    is named in the title\n"},
		{name: "no match", args: []string{"-", "--title=zeppelin", "--format=json"}, out: "{\n  \"files\": [],\n  \"places\": []\n}\n"},
		{name: "no request", code: exitUsage, err: "nothing to search for"},
		{name: "no room", in: "a", args: []string{"--top=0"}, code: exitUsage, err: "from 1 to 1000"},
		{name: "no checkout", in: "a", args: []string{"--repo", t.TempDir()}, code: exitFailure, err: "give --repo"},
	} {
		var out, messages strings.Builder
		code := Main(t.Context(), append([]string{"locate", "--repo", repo}, c.args...), Console{strings.NewReader(c.in), &out, &messages})
		if code != c.code || out.String() != c.out || !strings.Contains(messages.String(), c.err) {
			t.Errorf("%s: exit %d, printed %q and %q", c.name, code, &out, &messages)
		}
	}
}
