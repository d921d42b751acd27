// Package textfile reads a file within a limit, and turns its bytes into text.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotText is returned for bytes that are neither UTF-8 nor UTF-16 with a byte
// order mark.
var ErrNotText = errors.New("it is not UTF-8 text (it may be Shift_JIS, Windows-1252, UTF-16 without a byte order mark, or a binary file): save it as UTF-8")

// ToUTF8 removes a byte order mark, and converts from UTF-16 if the mark says so.
// Bytes without a mark are returned as they are, valid or not.
func ToUTF8(data []byte) []byte { return AppendUTF8(nil, data) }

// AppendUTF8 is [ToUTF8] for a caller that reuses a buffer.
func AppendUTF8(buffer, data []byte) []byte {
	converted, _, _ := transform.Append(unicode.BOMOverride(transform.Nop), buffer, data) // Neither transformer fails.
	return converted
}

// Decode returns the text of a file that a person wrote, with "\n" line ends.
func Decode(data []byte) (string, error) {
	data = ToUTF8(data)
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return "", ErrNotText
	}
	return UnixLineEnds(string(data)), nil
}

// UnixLineEnds replaces "\r\n" and "\r" with "\n".
func UnixLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// ReadAll reads to the end, or returns tooLarge if there are more than maxBytes.
func ReadAll(r io.Reader, maxBytes int, tooLarge error) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(maxBytes)+1))
	if len(data) > maxBytes {
		return nil, tooLarge
	}
	return data, err
}

// TooLargeError is the limit, in bytes, that a file is over.
type TooLargeError int

func (e TooLargeError) Error() string { return fmt.Sprintf("it is over the limit of %d MiB", e>>20) }

// ReadFile returns the bytes of a regular file of at most maxBytes. It looks at the
// file before it opens it, because opening a named pipe blocks.
func ReadFile(fsys fs.FS, name string, maxBytes int) ([]byte, error) {
	if info, err := fs.Stat(fsys, name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadAll(f, maxBytes, TooLargeError(maxBytes))
}

// Cause returns a file's error without the path, for a message that names the file itself.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

var lineComment = regexp.MustCompile(`(?m)^[ \t]*//.*`)

// WithoutJSONComments empties the lines that start with "//", which editors allow in JSON.
func WithoutJSONComments(text string) string { return lineComment.ReplaceAllString(text, "") }
