// Package textfile turns the bytes of a file into text.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotText is returned for bytes that are neither UTF-8 nor UTF-16 with a byte
// order mark.
var ErrNotText = errors.New("it is not UTF-8 text (it may be Shift_JIS, Windows-1252 or a binary file): save it as UTF-8")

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
