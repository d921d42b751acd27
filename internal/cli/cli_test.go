package cli

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestExitCodes(t *testing.T) {
	for line, want := range map[string]int{
		"version": exitOK, "--help": exitOK, "plan --help": exitOK, "help": exitOK, "--version": exitOK,
		"": exitUsage, "dance": exitUsage, "plan --format xml": exitUsage, "plan --max-subtasks 0": exitUsage,
		"plan https://example.com/": exitUsage, "plan no-such-file": exitFailure,
	} {
		var out, messages bytes.Buffer
		got := Main(t.Context(), strings.Fields(line), Console{In: strings.NewReader(""), Out: &out, Err: &messages})
		if got != want || (out.Len() > 0) != (want == exitOK) || (messages.Len() > 0) == (want == exitOK) {
			t.Errorf("baton %s: exit %d, want %d\nstdout: %s\nstderr: %s", line, got, want, &out, &messages)
		}
	}
}

func TestTheTokenGoesOnlyToItsOwnServer(t *testing.T) {
	const enterprise = "https://git.example.com/api/v3"
	for _, c := range []struct{ asked, variable, value, api, token string }{
		{"https://api.github.com", "", "", "https://api.github.com", "secret"},
		{enterprise, "", "", enterprise, ""},
		{"https://api.github.com.example.com", "", "", "https://api.github.com.example.com", ""},
		{enterprise, "GH_HOST", "git.example.com", enterprise, "secret"},
		{"https://api.github.com", "GH_HOST", "git.example.com", "https://api.github.com", ""},
		{enterprise, "GITHUB_API_URL", enterprise, enterprise, "secret"},
		{"https://other.example.com/api/v3", "GITHUB_API_URL", enterprise, "https://other.example.com/api/v3", ""},
	} {
		env := map[string]string{"GITHUB_TOKEN": "secret", c.variable: c.value}
		if api, token := credentials(c.asked, func(name string) string { return env[name] }); api != c.api || token != c.token {
			t.Errorf("%+v: got %s and %q", c, api, token)
		}
	}
}

func TestTheManualHasEveryCommandAndFlag(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range kong.Must(&commands{}).Model.Children {
		usage := regexp.MustCompile(`(?m)^baton ` + command.Name + `\b.*(\n +\S.*)*`).Find(manual)
		if usage == nil {
			t.Errorf("docs/cli.md lacks the command %s", command.Name)
		}
		for _, flag := range command.Flags {
			if !bytes.Contains(usage, []byte("--"+flag.Name)) {
				t.Errorf("docs/cli.md lacks baton %s --%s", command.Name, flag.Name)
			}
		}
	}
}
