package pullplan

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// The limits on the excerpt of a log.
const (
	MaxLogLines     = 30
	maxLogLineBytes = 240
	// maxStepLines is how far before a step's end the first failure is looked for.
	maxStepLines = 20_000
)

// The marks that GitHub Actions puts into a job's log.
const (
	stepStart  = "##[group]Run "
	headerEnd  = "##[endgroup]"
	errorMark  = "##[error]"
	stepFailed = errorMark + "Process completed with exit code"
)

//go:embed logs.yaml
var logsYAML []byte

var logPatterns = sync.OnceValue(func() (p struct{ failure, noise, timestamp *regexp.Regexp }) {
	lines := embedded.YAML[struct{ Failure, Noise []string }](logsYAML)()
	p.failure, p.noise = regexp.MustCompile(strings.Join(lines.Failure, "|")), regexp.MustCompile(strings.Join(lines.Noise, "|"))
	p.timestamp = regexp.MustCompile(`^\x{FEFF}?\d{4}-\d\d-\d\dT[\d:.]+Z ?`)
	return p
})

// LogExcerpt returns the lines of a job's log, or of a check's summary, that show why it failed:
// the end of the failed step, and its first failure if the end does not have that. It has no
// timestamps, terminal escapes or credentials.
func LogExcerpt(log string) string {
	patterns := logPatterns()
	step := failedStep(strings.Split(log, "\n"))
	lines := lists.Map(step[max(0, len(step)-maxStepLines):], func(line string) string {
		line = strings.TrimRight(patterns.timestamp.ReplaceAllString(line, ""), "\r")
		return sanitize.Visible(line[strings.LastIndexByte(line, '\r')+1:]) // A progress bar overwrites its line.
	})
	// The text is redacted whole, since a key can span lines.
	lines = lists.Map(strings.Split(sanitize.Redact(strings.Join(lines, "\n")), "\n"), func(line string) string {
		return shorten.ToBytes(strings.TrimRight(line, " \t"), maxLogLineBytes)
	})
	lines = slices.DeleteFunc(lines, patterns.noise.MatchString)

	const half = MaxLogLines / 2
	const linesBefore = 4 // A Python traceback names the place before the error.
	switch first := slices.IndexFunc(lines, patterns.failure.MatchString); {
	case len(lines) <= MaxLogLines:
	case first >= 0 && first < len(lines)-MaxLogLines:
		first = max(0, first-linesBefore)
		lines = slices.Concat(lines[first:first+half], []string{"…"}, lines[len(lines)-half+1:])
	default:
		lines = lines[len(lines)-MaxLogLines:]
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), errorMark, "Error: ")
}

// failedStep returns the output of the step that failed, without its script and the steps after
// it. A text that is no job's log is returned whole.
func failedStep(lines []string) []string {
	has := func(mark string) func(string) bool {
		return func(line string) bool { return strings.Contains(line, mark) }
	}
	end := slices.IndexFunc(lines, has(stepFailed))
	if end < 0 { // An action reports its failure as an error, with no exit code.
		end = lastIndexFunc(lines, has(errorMark))
	}
	if end < 0 {
		return lines
	}
	lines = lines[:end+1]
	if start := lastIndexFunc(lines, has(stepStart)); start >= 0 {
		return lines[start+1+slices.IndexFunc(lines[start:], has(headerEnd)):]
	}
	return lines
}

func lastIndexFunc(lines []string, matches func(string) bool) int {
	for i, line := range slices.Backward(lines) {
		if matches(line) {
			return i
		}
	}
	return -1
}
