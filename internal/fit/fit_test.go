package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/git"
	"github.com/baton-action/baton/internal/locate/ranking"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheFittedWeightIsTheLogOdds(t *testing.T) {
	pair := func(firstIsRight bool, weight float64) choice {
		return choice{[]alternative{{features: []float32{1, 0}, isRight: firstIsRight}, {features: []float32{0, 0}, isRight: !firstIsRight}}, weight}
	}
	for _, c := range []struct {
		right, wrong float64
		isPositive   bool
		want         float64
	}{{3, 1, true, math.Log(3)}, {1, 3, false, -math.Log(3)}, {1, 3, true, 0}} {
		weights := fitChoices([]choice{pair(true, c.right), pair(false, c.wrong)}, 2, 1e-6, func(int) bool { return c.isPositive })
		if math.Abs(float64(weights[0])-c.want) > 0.01 || weights[1] != 0 {
			t.Errorf("%+v: got %v", c, weights)
		}
	}
}

func TestARepositoryIsInOneGroup(t *testing.T) {
	var examples []example
	for _, repo := range strings.Fields("a b a c a b d") {
		examples = append(examples, example{fixCase: fixCase{Repo: repo}})
	}
	groupOf := map[string]int{}
	for i, group := range groupRepositories(examples, 2) {
		for _, e := range group {
			if earlier, ok := groupOf[e.Repo]; ok && earlier != i {
				t.Errorf("%s is in two groups", e.Repo)
			}
			groupOf[e.Repo] = i
		}
	}
	if len(groupOf) != 4 {
		t.Errorf("got %v", groupOf)
	}
}

func TestTheBuiltInWeightsAreThoseOfTheFeatures(t *testing.T) {
	data, err := os.ReadFile("../locate/ranking/weights.yaml")
	must(t, err)
	if string(data) != ranking.Fitted().YAML() {
		t.Error("weights.yaml does not match the features. Fit it again, as docs/contributing.md says")
	}
}

// newCase makes a repository with two files, and returns a case whose fix is in the second.
func newCase(t *testing.T, clones, name string) fixCase {
	t.Helper()
	dir := filepath.Join(clones, name)
	must(t, os.MkdirAll(dir, 0o755))
	must(t, os.WriteFile(filepath.Join(dir, "a.py"), []byte("def show():\n    print('slow')\n"), 0o644))
	must(t, os.WriteFile(filepath.Join(dir, "b.py"), fmt.Appendf(nil, "import os\n\ndef read_%s():\n    pass\n", name), 0o644))
	var output string
	for _, command := range []string{"init", "add .", "-c user.name=A -c user.email=a@example.com -c commit.gpgsign=false commit -m Start", "rev-parse HEAD"} {
		var err error
		output, err = git.Output(t.Context(), dir, strings.Fields(command)...)
		must(t, err)
	}
	return fixCase{
		ID: name, Repo: "o/" + name, Title: "`read_" + name + "` is slow", BaseCommit: strings.TrimSpace(output),
		Files: []string{"b.py"}, Lines: map[string][][2]int{"b.py": {{4, 4}}},
	}
}

func TestFitFromClonesAndThenFromTheCache(t *testing.T) {
	dir, clones := t.TempDir(), t.TempDir()
	o := options{cases: filepath.Join(dir, "cases.jsonl"), clones: filepath.Join(clones, "{name}"), cache: dir, write: filepath.Join(dir, "weights.yaml"), folds: 2}
	var cases strings.Builder
	for _, name := range []string{"codec", "frame"} {
		must(t, json.NewEncoder(&cases).Encode(newCase(t, clones, name)))
	}
	must(t, os.WriteFile(o.cases, []byte(cases.String()), 0o644))
	for range 2 {
		var out strings.Builder
		must(t, run(t.Context(), o, &out))
		weights, err := os.ReadFile(o.write)
		must(t, err)
		if !strings.Contains(out.String(), "hit@1 1.000") || !strings.Contains(out.String(), "place@1 1.000") || !strings.Contains(string(weights), "namedInProse: 0.") {
			t.Errorf("printed %s and wrote %s", &out, weights)
		}
		o.clones = filepath.Join(dir, "gone")
	}
	o.folds = 1
	if err := run(t.Context(), o, &strings.Builder{}); err == nil || !strings.Contains(err.Error(), "nothing can be left out") {
		t.Errorf("one fold gives %v", err)
	}
}
