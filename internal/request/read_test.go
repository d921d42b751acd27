package request

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func encode(t *testing.T, e encoding.Encoding, text string) io.Reader {
	t.Helper()
	data, err := e.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return bytes.NewReader(data)
}

func TestReadDecodes(t *testing.T) {
	const want = "# Export\n- [ ] 出力を追加 🎉\n"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8":            unicode.UTF8,
		"UTF-8 with a BOM": unicode.UTF8BOM,
		"UTF-16LE":         unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":         unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE, no BOM": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, no BOM": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			if got, err := Read(encode(t, e, strings.ReplaceAll(want, "\n", end))); got != want || err != nil {
				t.Errorf("%s with %q: got %q, %v", name, end, got, err)
			}
		}
	}
}

func TestReadNamesTheCause(t *testing.T) {
	for want, r := range map[string]io.Reader{
		"on line 2); it may be Shift_JIS": encode(t, japanese.ShiftJIS, "title\n追加する"),
		"is not text":                     strings.NewReader("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00"),
		"half a character":                strings.NewReader("\xff\xfea\x00b"),
		"cannot read the request: gone":   iotest.ErrReader(errors.New("gone")),
		"limit of 1 MiB":                  io.MultiReader(strings.NewReader(strings.Repeat("a", MaxBytes+1)), iotest.ErrReader(errors.New("read on"))),
	} {
		if _, err := Read(r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "\xff\xfea\x00", "\x00a\x00b", "\xef\xbb\xbf\xff"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := Decode(data); err == nil && (!utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00")) {
			t.Errorf("got %q", text)
		}
	})
}

func TestTemplates(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	got := Templates(fstest.MapFS{
		".github/ISSUE_TEMPLATE/bug.yml":    file("form"),
		".github/ISSUE_TEMPLATE/config.yml": file("not a template"),
		".github/ISSUE_TEMPLATE/huge.md":    file(strings.Repeat("a", MaxTemplateBytes+1)),
		".github/ISSUE_TEMPLATE/binary.md":  file("\xff"),
		".github/Pull_Request_Template.md":  file("pull\r\n"),
		"docs/issue_template.txt":           file("docs"),
		"README.md":                         file("not a template"),
	})
	if want := []string{"form", "pull\n", "docs"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, path := range []string{"ISSUE_TEMPLATE.md", "docs/pull_request_template.md", ".github/PULL_REQUEST_TEMPLATE/a.md"} {
		if len(Templates(fstest.MapFS{path: file("a")})) != 1 {
			t.Errorf("%s is not read", path)
		}
	}
}
