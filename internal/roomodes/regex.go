package roomodes

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/dlclark/regexp2/v2"

	"github.com/baton-action/baton/internal/lists"
)

// Limits on a fileRegex.
const (
	// MaxRegex is in bytes.
	MaxRegex = 8 << 10
	// MatchTimeout bounds one match. The engine's clock ticks every 100 ms, so
	// a match can overrun by two ticks.
	MatchTimeout = 100 * time.Millisecond
)

func match(pattern, text string) (bool, error) {
	re, err := compile(pattern)
	if err != nil {
		return false, err
	}
	// Without the u flag, JavaScript matches UTF-16 units.
	units := lists.Map(utf16.Encode([]rune(text)), func(unit uint16) rune { return rune(unit) })
	matched, err := re.MatchRunes(units)
	if errors.Is(err, regexp2.ErrMatchTimeout) {
		return false, fmt.Errorf("fileRegex took over %v on this path: remove its nested repeats", MatchTimeout)
	}
	return matched, err
}

func compile(pattern string) (*regexp2.Regexp, error) {
	if len(pattern) > MaxRegex {
		return nil, fmt.Errorf("fileRegex is over the limit of %d KiB", MaxRegex>>10)
	}
	re, err := regexp2.Compile(escapeAstral(pattern), regexp2.ECMAScript)
	if err == nil {
		err = checkGroups(pattern)
	}
	if err != nil {
		cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "error parsing regexp: "), " in `")
		return nil, fmt.Errorf("fileRegex %.80q is not a JavaScript regular expression: %s", pattern, cause)
	}
	re.MatchTimeout = MatchTimeout
	return re, nil
}

// escapeAstral writes each character beyond 16 bits as its two UTF-16 units.
func escapeAstral(pattern string) string {
	var b strings.Builder
	for _, r := range pattern {
		if utf16.RuneLen(r) == 2 {
			high, low := utf16.EncodeRune(r)
			fmt.Fprintf(&b, `\u%04x\u%04x`, high, low)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// checkGroups refuses the groups that the engine knows from .NET and that
// JavaScript lacks, such as (?i) and (?>a).
func checkGroups(pattern string) error {
	inClass := false
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = pattern[i] == '['
		case '(':
			kind, ok := strings.CutPrefix(pattern[i:], "(?")
			if ok && !inClass && strings.IndexAny(kind, "=!<") != 0 && !strings.HasPrefix(strings.TrimLeft(kind, "ims-"), ":") {
				return fmt.Errorf("unknown kind of group (?%.1s", kind)
			}
		}
	}
	return nil
}
