package action

import (
	"maps"
	"os"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestTheManifestAgreesWithTheBinary(t *testing.T) {
	data, err := os.ReadFile("../../action.yml")
	must(t, err)
	var manifest struct {
		Inputs, Outputs map[string]struct{ Default string }
	}
	must(t, yaml.Unmarshal(data, &manifest))
	for name, input := range manifest.Inputs {
		if name != "github_token" && input.Default != defaults[name] {
			t.Errorf("%s defaults to %q in action.yml and to %q in the binary", name, input.Default, defaults[name])
		}
	}
	w := newWorld(t)
	set := slices.Sorted(maps.Keys(w.run(w.OpenIssue(outsider, exportTitle, exportBody)).Outputs()))
	if declared := slices.Sorted(maps.Keys(manifest.Outputs)); !slices.Equal(set, declared) {
		t.Errorf("the step sets %v, and action.yml declares %v", set, declared)
	}
}
