package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func encode(t *testing.T, e encoding.Encoding, text string) []byte {
	t.Helper()
	data, err := e.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestDecode(t *testing.T) {
	const want = "# Export\n- [ ] 出力を追加 🎉\n"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8":            unicode.UTF8,
		"UTF-8 with a BOM": unicode.UTF8BOM,
		"UTF-16LE":         unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":         unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			if got, err := Decode(encode(t, e, strings.ReplaceAll(want, "\n", end))); got != want || err != nil {
				t.Errorf("%s with %q: got %q, %v", name, end, got, err)
			}
		}
	}
}

func TestDecodeRefusesWhatItWouldMisread(t *testing.T) {
	for name, data := range map[string][]byte{
		"Shift_JIS":            encode(t, japanese.ShiftJIS, "title\n追加する"),
		"UTF-16 without a BOM": encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "title"),
		"an image":             []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"),
	} {
		if _, err := Decode(data); !errors.Is(err, ErrNotText) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestReadFileTakesOnlyRegularFilesWithinTheLimit(t *testing.T) {
	files := fstest.MapFS{"fits": {Data: make([]byte, 1<<20)}, "large": {Data: make([]byte, 1<<20+1)}, "pipe": {Mode: fs.ModeNamedPipe}}
	for name, want := range map[string]string{
		"fits": "<nil>", "large": "it is over the limit of 1 MiB", "pipe": "it is not a regular file", "missing": "file does not exist",
	} {
		if _, err := ReadFile(files, name, 1<<20); fmt.Sprint(Cause(err)) != want {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}
