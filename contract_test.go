package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/slash"
)

// Each file in testdata/contract lists the public names of one release, one on
// each line. A release's file is never edited. To write the file of a new
// release, run: WRITE_CONTRACT=testdata/contract/v1.2.3.txt go test .
func TestReleasedNamesStillExist(t *testing.T) {
	current := slices.Concat(actionNames(t), commandLineNames(t), slashCommandNames(), jsonOutputNames(t), mcpNames(t))
	slices.Sort(current)
	if path := os.Getenv("WRITE_CONTRACT"); path != "" {
		if err := os.WriteFile(path, []byte(strings.Join(current, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}

	releases, err := filepath.Glob("testdata/contract/*.txt")
	if err != nil || len(releases) == 0 {
		t.Fatalf("testdata/contract has no release: %v", err)
	}
	for _, release := range releases {
		released := strings.Split(strings.TrimSpace(read(t, release)), "\n")
		for _, name := range released {
			// An argument may become optional, but not the reverse.
			if !slices.Contains(current, name) && !strings.HasSuffix(name, isRequired) {
				t.Errorf("%s has %q, which is gone or has changed", release, name)
			}
		}
		for _, name := range current {
			owner, _, _ := strings.Cut(name, " argument ")
			if strings.HasSuffix(name, isRequired) && slices.Contains(released, owner) && !slices.Contains(released, name) {
				t.Errorf("%s, and it was not in %s", name, release)
			}
		}
	}
}

// isRequired ends the line of an argument that a caller must give.
const isRequired = " is required"

func actionNames(t *testing.T) []string {
	var manifest struct {
		Inputs map[string]struct {
			Default  string
			Required bool
		}
		Outputs map[string]struct{}
	}
	if err := yaml.Unmarshal([]byte(read(t, "action.yml")), &manifest); err != nil {
		t.Fatal(err)
	}
	names := []string{"action"}
	for name, input := range manifest.Inputs {
		names = append(names, fmt.Sprintf("action argument %s defaults to %q", name, input.Default))
		if input.Required {
			names = append(names, "action argument "+name+isRequired)
		}
	}
	for name := range manifest.Outputs {
		names = append(names, "action output "+name)
	}
	return names
}

// baton runs the binary and returns its standard output.
func baton(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "baton", args...).Output()
	if err != nil {
		t.Fatalf("baton %s: %v", strings.Join(args, " "), err)
	}
	return string(out)
}

// commandLineNames reads the commands and flags from the help. It gets the
// values of --format and --language from the error for a wrong one.
func commandLineNames(t *testing.T) []string {
	commands := regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
	flags := regexp.MustCompile(`(?m)^ {6}(--[a-z-]+)(=?)`)
	allowed := regexp.MustCompile(`must be one of (\S+)`)
	var names []string
	for _, command := range commands.FindAllStringSubmatch(baton(t, "--help"), -1) {
		names = append(names, "baton "+command[1])
		for _, flag := range flags.FindAllStringSubmatch(baton(t, command[1], "--help"), -1) {
			name := "baton " + command[1] + " " + flag[1] + flag[2]
			names = append(names, name)
			if flag[1] != "--format" && flag[1] != "--language" {
				continue
			}
			refusal, _ := exec.CommandContext(t.Context(), "baton", command[1], flag[1]+"=wrong").CombinedOutput() // it is meant to fail
			values := allowed.FindSubmatch(refusal)
			if values == nil {
				t.Fatalf("%swrong does not list the allowed values: %s", name, refusal)
			}
			for value := range strings.SplitSeq(string(values[1]), ",") {
				names = append(names, name+strings.Trim(value, `"`))
			}
		}
	}
	return names
}

func slashCommandNames() []string {
	var names []string
	for _, form := range slash.Forms() {
		names = append(names, "/baton "+string(form.Verb))
	}
	return names
}

func jsonOutputNames(t *testing.T) []string {
	names := slices.Concat(fieldNames("plan JSON", schemaFor[plan.Plan](t)), fieldNames("mode JSON", schemaFor[mode.Mode](t)))
	for _, command := range [][]string{{"modes"}, {"locate", "--title", "Print the plan", "--repo", "internal/cli"}} {
		var fields map[string]json.RawMessage
		if err := json.Unmarshal([]byte(baton(t, append(command, "--format", "json")...)), &fields); err != nil {
			t.Fatal(err)
		}
		for field := range fields {
			names = append(names, "baton "+command[0]+" JSON ."+field)
		}
	}
	return names
}

func schemaFor[T any](t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// fieldNames lists the path and type of every field below a schema, and each
// value of an enum.
func fieldNames(prefix string, schema *jsonschema.Schema) []string {
	var names []string
	var walk func(path string, s *jsonschema.Schema)
	walk = func(path string, s *jsonschema.Schema) {
		for _, kind := range append([]string{s.Type}, s.Types...) {
			if path != "" && kind != "" && kind != "null" {
				names = append(names, fmt.Sprintf("%s %s: %s", prefix, path, kind))
			}
		}
		for _, value := range s.Enum {
			names = append(names, fmt.Sprintf("%s %s = %v", prefix, path, value))
		}
		for name, property := range s.Properties {
			walk(path+"."+name, property)
		}
		if s.Items != nil {
			walk(path+"[]", s.Items)
		}
	}
	walk("", schema)
	return names
}

// mcpNames asks a server with every toolset what it offers.
func mcpNames(t *testing.T) []string {
	server := exec.CommandContext(t.Context(), "baton", "mcp", "--repo", t.TempDir(), "--state", t.TempDir(), "--toolsets", "orchestration,tasks,specs")
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()

	var names []string
	for _, tool := range collect(t, session.Tools(t.Context(), nil)) {
		owner, input := "tool "+tool.Name, asSchema(t, tool.InputSchema)
		names = slices.Concat(names, []string{owner}, fieldNames(owner+" argument", input), fieldNames(owner+" result", asSchema(t, tool.OutputSchema)))
		for _, name := range input.Required {
			names = append(names, owner+" argument ."+name+isRequired)
		}
	}
	for _, prompt := range collect(t, session.Prompts(t.Context(), nil)) {
		names = append(names, "prompt "+prompt.Name)
		for _, argument := range prompt.Arguments {
			name := "prompt " + prompt.Name + " argument " + argument.Name
			if names = append(names, name); argument.Required {
				names = append(names, name+isRequired)
			}
		}
	}
	for _, resource := range collect(t, session.Resources(t.Context(), nil)) {
		names = append(names, "resource "+resource.URI)
	}
	for _, template := range collect(t, session.ResourceTemplates(t.Context(), nil)) {
		names = append(names, "resource "+template.URITemplate)
	}
	return names
}

func collect[T any](t *testing.T, items func(yield func(T, error) bool)) []T {
	t.Helper()
	var all []T
	for item, err := range items {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, item)
	}
	return all
}

// asSchema gives a type to the JSON that the client decoded.
func asSchema(t *testing.T, decoded any) *jsonschema.Schema {
	t.Helper()
	var schema jsonschema.Schema
	data, err := json.Marshal(decoded)
	if err == nil {
		err = json.Unmarshal(data, &schema)
	}
	if err != nil {
		t.Fatal(err)
	}
	return &schema
}
