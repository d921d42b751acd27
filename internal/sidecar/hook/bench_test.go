package hook

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/store"
)

// BenchmarkHookProcess times the built binary from start to exit, on a plan of
// 15 tasks. The budget for the median is 30 ms.
func BenchmarkHookProcess(b *testing.B) {
	program := filepath.Join(b.TempDir(), "baton")
	build := exec.Command("go", "build", "-o", program, "../../..")
	build.Env = append(build.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	var many []mode.Mode
	for i := range 100 {
		many = append(many, mode.Mode{Slug: fmt.Sprint("m", i), RoleDefinition: strings.Repeat("A \"role\" of five KB.\n", 240)})
	}
	for _, size := range []struct {
		name  string
		modes mode.Set
	}{{"builtin", mode.Builtin()}, {"500KB", mode.Builtin().With(many)}} {
		s := newSession(b, store.Run{Command: store.CommandRun, Modes: size.modes}, slices.Repeat([]string{mode.Code}, 15)...)
		for _, r := range []ruling{
			{"architect", "Write", file("src/main.go"), "deny"},
			{"", "Bash", command("git add -A && git commit -m x && git log | sed -n 1p && git push"), ""},
			{"", updateTask, object{"task_id": 1, "notes": "x"}, ""},
		} {
			input := s.input(preToolUse, r.agent, object{"tool_name": r.tool, "tool_input": r.args})
			b.Run(size.name+"/"+r.tool, func(b *testing.B) {
				var times []time.Duration
				for b.Loop() {
					cmd := exec.Command(program, "hook", "--state", s.folder.Dir(), "--repo", s.repo, "--require-run")
					cmd.Stdin = bytes.NewReader(input)
					start := time.Now()
					out, err := cmd.Output()
					times = append(times, time.Since(start))
					if err != nil || !strings.Contains(string(out), r.want) {
						b.Fatalf("got %q, %v", out, err)
					}
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			})
		}
	}
}
