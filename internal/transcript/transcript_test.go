package transcript

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func line(id string, input, created, read, output int) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"id":%q,"model":"m","usage":{"input_tokens":%d,"cache_creation_input_tokens":%d,`+
		`"cache_read_input_tokens":%d,"output_tokens":%d}}}`+"\n", id, input, created, read, output)
}

func save(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "transcript.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRead(t *testing.T) {
	first, second := line("a", 10, 1000, 0, 50), line("b", 5, 200, 1000, 20)
	both := Usage{Context: 1205, FirstContext: 1010, Spent: 1285, Turns: 2, Model: "m"}
	huge := `{"type":"user","text":"` + strings.Repeat("x", 2<<20) + `"}` + "\n"
	for name, text := range map[string]string{
		"two turns":              first + second,
		"no last line feed":      first + strings.TrimSpace(second),
		"a message in two lines": line("a", 10, 1000, 0, 1) + first + second,
		"half a line at the end": first + second + first[:100],
		"a notice at the end":    first + second + line("c", 0, 0, 0, 0),
		"a user's line":          first + second + strings.Replace(first, "assistant", "user", 1),
		"a negative count":       first + second + line("c", -5, 0, 9, 0),
		"huge lines":             first + huge + second + huge,
	} {
		path := save(t, text)
		if got, err := Read(path); got != both || err != nil {
			t.Errorf("%s: Read = %+v, %v", name, got, err)
		}
	}
}

func TestUnknownUsageIsAnError(t *testing.T) {
	if _, err := Read(save(t, "not JSON\n")); !errors.Is(err, ErrNoUsage) {
		t.Errorf("got %v", err)
	}
	for _, path := range []string{"", t.TempDir(), filepath.Join(t.TempDir(), "missing")} {
		if _, err := Read(path); err == nil {
			t.Errorf("%q was read", path)
		}
	}
}

func FuzzSumUsage(f *testing.F) {
	f.Add([]byte(line("a", 1, 2, 3, 4) + line("a", 1, 2, 3, 5)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if usage, err := sumUsage(bytes.NewReader(data)); err == nil && (usage.Context <= 0 || usage.Spent < 0) {
			t.Errorf("%+v", usage)
		}
	})
}
