package mcpserver

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/window"
)

// peerVariable names backlog.md's native binary, if it is not on the PATH.
const peerVariable = "BATON_BENCH_BACKLOG"

// A spawned server is spoken to by hand, so that no client's work is timed.
type spawned struct {
	b   *testing.B
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

func spawn(b *testing.B, dir string, argv ...string) spawned {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = dir
	in, err := cmd.StdinPipe()
	check(b, err)
	out, err := cmd.StdoutPipe()
	check(b, err)
	check(b, cmd.Start())
	s := spawned{b, cmd, in, bufio.NewReader(out)}
	s.ask(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`, "serverInfo")
	s.ask(`{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"+`{"jsonrpc":"2.0","id":2,"method":"tools/list"}`, "inputSchema")
	return s
}

// ask sends the message and reads up to the reply, which must contain want.
func (s spawned) ask(message, want string) {
	_, err := io.WriteString(s.in, message+"\n")
	check(s.b, err)
	for line := ""; !strings.Contains(line, want); {
		if line, err = s.out.ReadString('\n'); err != nil || strings.Contains(line, `"error":{"code"`) {
			s.b.Fatalf("%v: %s", err, line)
		}
	}
}

// residentMiB is 0 where there is no /proc.
func (s spawned) residentMiB() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmRSS:")
	kib, _ := strconv.ParseFloat(strings.Fields(rest + " 0")[0], 64)
	return kib / 1024
}

// stop returns the milliseconds of CPU that the server used, which other work
// on the machine hardly changes.
func (s spawned) stop() float64 {
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
	return (s.cmd.ProcessState.UserTime() + s.cmd.ProcessState.SystemTime()).Seconds() * 1000
}

func buildBaton(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "baton")
	build := exec.Command("go", "build", "-o", binary, "../..")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if said, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, said)
	}
	return binary
}

func quantile(values []float64, q float64) float64 {
	slices.Sort(values)
	return values[int(q*float64(len(values)))]
}

func milliseconds(since time.Time) float64 { return time.Since(since).Seconds() * 1000 }

// BenchmarkStart times spawning a server until it has listed its tools, and
// takes its memory then. The peer runs with no network, or not at all.
func BenchmarkStart(b *testing.B) {
	measure := func(b *testing.B, dir string, argv ...string) {
		var times, sizes, work []float64
		for b.Loop() {
			start := time.Now()
			s := spawn(b, dir, argv...)
			times, sizes = append(times, milliseconds(start)), append(sizes, s.residentMiB())
			work = append(work, s.stop())
		}
		b.ReportMetric(quantile(times, 0.5), "median-ms")
		b.ReportMetric(quantile(work, 0.5), "cpu-ms")
		b.ReportMetric(quantile(sizes, 0.5), "MiB")
	}
	b.Run("baton", func(b *testing.B) { measure(b, b.TempDir(), buildBaton(b), "mcp", "--state", b.TempDir()) })
	b.Run("backlog.md", func(b *testing.B) {
		peer, err := exec.LookPath(cmp.Or(os.Getenv(peerVariable), "backlog"))
		if err != nil {
			b.Skipf("put backlog on the PATH, or its path in %s", peerVariable)
		}
		offline := []string{"unshare", "--net"}
		if os.Geteuid() != 0 {
			offline = append(offline, "--map-root-user")
		}
		dir := b.TempDir()
		for _, argv := range [][]string{{"git", "init"}, {peer, "init", "bench", "--defaults"}} {
			setUp := exec.Command(offline[0], append(offline[1:], argv...)...)
			setUp.Dir = dir
			if said, err := setUp.CombinedOutput(); err != nil {
				b.Skipf("cannot set the peer up in a network namespace: %v: %s", err, said)
			}
		}
		measure(b, dir, append(offline, peer, "mcp", "start")...)
	})
}

// BenchmarkListTasks times a call over stdio, from the request's first byte to
// the reply's last.
func BenchmarkListTasks(b *testing.B) {
	binary := buildBaton(b)
	for _, n := range []int{15, 1000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			c := &client{t: b, store: store.Open(b.TempDir())}
			c.savePlan("", someTasks(n)...)
			s := spawn(b, b.TempDir(), binary, "mcp", "--state", c.store.Dir())
			var times []float64
			for b.Loop() {
				start := time.Now()
				s.ask(callLine(3+len(times), "list_tasks", "{}"), "total_count")
				times = append(times, milliseconds(start))
			}
			b.ReportMetric(quantile(times, 0.95), "p95-ms")
			b.ReportMetric(s.stop()/float64(len(times)), "cpu-ms")
		})
	}
}

// BenchmarkTokens reports what the tools' definitions and a list of 15 tasks cost a model.
func BenchmarkTokens(b *testing.B) {
	c := connect(b, "")
	c.savePlan("", someTasks(15)...)
	var definitions, list int
	for b.Loop() {
		definitions, list = definitionTokens(c), window.Count(c.text("list_tasks", nil))
	}
	b.ReportMetric(float64(definitions), "definition-tokens")
	b.ReportMetric(float64(list), "list-tokens")
}
