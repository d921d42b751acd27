package request

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// MaxBytes bounds a request. GitHub's largest issue body is a quarter of it.
const MaxBytes = 1 << 20

// ErrTooLarge is returned for a request past [MaxBytes].
var ErrTooLarge = fmt.Errorf("the request is larger than the limit of %d MiB: shorten it, or link to logs instead of pasting them", MaxBytes>>20)

var errBinary = errors.New("the request is not text (it has NUL bytes): give Markdown or plain text, saved as UTF-8")

// Read returns the text of a request as UTF-8 with "\n" line ends. It accepts
// UTF-8 and UTF-16, with or without a byte order mark, and reads no further
// than one byte past [MaxBytes].
func Read(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return "", fmt.Errorf("cannot read the request: %w", err)
	}
	if len(data) > MaxBytes {
		return "", ErrTooLarge
	}
	return Decode(data)
}

// Decode is [Read] for bytes that the caller has bounded.
func Decode(data []byte) (string, error) {
	text, err := decode(data)
	if err != nil {
		return "", err
	}
	return unixLines(strings.TrimLeft(text, "\ufeff")), nil
}

func decode(data []byte) (string, error) {
	if high, ok := utf16Order(data); ok {
		return decodeUTF16(data, high)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errBinary
	}
	for at := 0; at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size == 1 {
			return "", fmt.Errorf("the request is not UTF-8 (byte 0x%02X on line %d); it may be Shift_JIS or Windows-1252: save it as UTF-8",
				data[at], 1+bytes.Count(data[:at], []byte{'\n'}))
		}
		at += size
	}
	return string(data), nil
}

// utf16Order reports whether data is UTF-16, and which byte of a pair is the
// high one. Without a mark, ASCII characters give it away by their NUL halves.
func utf16Order(data []byte) (high int, ok bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return 1, true
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return 0, true
	}
	var nuls [2]int
	for i, b := range data {
		if b == 0 {
			nuls[i%2]++
		}
	}
	if nuls[1] > nuls[0] {
		high = 1
	}
	return high, len(data)%2 == 0 && nuls[high] > len(data)/16 && nuls[high] > 8*nuls[1-high]
}

func decodeUTF16(data []byte, high int) (string, error) {
	if len(data)%2 != 0 {
		return "", errors.New("the request is UTF-16 that ends in half a character: save it again, as UTF-8")
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		if units[i] = uint16(data[2*i+high])<<8 | uint16(data[2*i+1-high]); units[i] == 0 {
			return "", errBinary
		}
	}
	return string(utf16.Decode(units)), nil
}

func unixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
