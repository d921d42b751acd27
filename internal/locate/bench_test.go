package locate

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

var benchQuery = request.ParseText(
	"Client ignores the timeout when a redirect reuses an idle connection",
	"With `Client.Timeout` set, a request that follows a redirect hangs if the transport takes a connection from the idle pool.\n"+
		"The deadline of the context should also cover reading the response body. It worked before `roundTrip` was changed to retry.\n\n"+
		"```\nresp, err := client.Do(req)\n```\n\nI expected the error \"context deadline exceeded\", but the call never returns.",
)

// BenchmarkSearchBesideRipgrep searches Go's own source, or the tree that
// BATON_BENCH_TREE names, and reports the time as a multiple of one rg pass.
func BenchmarkSearchBesideRipgrep(b *testing.B) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if _, missing := exec.LookPath("rg"); err != nil || missing != nil {
		b.Skip("needs go and rg")
	}
	root := cmp.Or(os.Getenv("BATON_BENCH_TREE"), filepath.Join(strings.TrimSpace(string(goroot)), "src"))
	var ours, theirs time.Duration
	for b.Loop() {
		start := time.Now()
		if _, err := Search(b.Context(), root, benchQuery, 10); err != nil {
			b.Fatal(err)
		}
		ours += time.Since(start)
		b.StopTimer()
		start = time.Now()
		rg := exec.Command("rg", "-c", "-i", "-w", "timeout", root)
		if _, err := rg.Output(); rg.ProcessState.ExitCode() > 1 { // 1 is no match
			b.Fatal(err)
		}
		theirs += time.Since(start)
		b.StartTimer()
	}
	b.ReportMetric(float64(ours)/float64(theirs), "x-rg")
}

// BenchmarkAttach shows how time and memory grow with the tree and the plan.
// MiB is all that the process has taken from the system so far.
func BenchmarkAttach(b *testing.B) {
	for _, files := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint("files=", files), func(b *testing.B) {
			root := madeUpTree(b, files)
			for _, tasks := range []int{1, 200} {
				b.Run(fmt.Sprint("tasks=", tasks), func(b *testing.B) { benchmarkAttach(b, root, tasks) })
			}
		})
	}
}

func benchmarkAttach(b *testing.B, root string, tasks int) {
	random := rand.New(rand.NewPCG(1, 1))
	p := plan.Empty()
	p.Title = madeUpWords(random, 8, " ")
	for i := range tasks {
		slug := []string{mode.Code, mode.Code, mode.Code, mode.Test, mode.Docs}[i%5]
		p.Tasks = append(p.Tasks, plan.Task{ID: plan.ID(i + 1), Title: madeUpWords(random, 10, " "), Mode: slug, Origin: plan.FromRequest})
	}
	body := madeUpWords(random, 200, " ")
	for b.Loop() {
		fresh := p.Clone()
		attach(b, root, &fresh, body)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys>>20), "MiB")
}

// madeUpTree writes files of about 4 KiB, fifty to a folder.
func madeUpTree(b *testing.B, files int) string {
	root, random := b.TempDir(), rand.New(rand.NewPCG(2, 2))
	functions := make([]string, 20_000)
	for i := range functions {
		name, value := madeUpWords(random, 2, "_"), madeUpWords(random, 1, "")
		functions[i] = fmt.Sprintf("def %s(%s):\n    # %s\n    if %[2]s:\n        return %[4]s(%[2]s)\n\n",
			name, value, madeUpWords(random, 8, " "), madeUpWords(random, 2, "_"))
	}
	for i := range files {
		var text strings.Builder
		for text.Len() < 4<<10 {
			text.WriteString(functions[random.IntN(len(functions))])
		}
		write(b, root, fmt.Sprintf("p%d/m%d/%s%d.py", i/2500, i/50, madeUpWords(random, 2, "_"), i), text.String())
	}
	return root
}

// madeUpWords draws from 32,768 words, a few of them often and most rarely.
func madeUpWords(random *rand.Rand, n int, separator string) string {
	const consonants, vowels = "bdkmnprt", "aiou"
	zipf := rand.NewZipf(random, 1.1, 10, 1<<15-1)
	drawn := make([]string, n)
	for i := range drawn {
		for number, syllables := zipf.Uint64(), 0; syllables < 3; number, syllables = number/32, syllables+1 {
			drawn[i] += string(consonants[number%8]) + string(vowels[number/8%4])
		}
	}
	return strings.Join(drawn, separator)
}
