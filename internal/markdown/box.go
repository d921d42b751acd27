package markdown

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Box is a checkbox as its author typed it.
type Box struct {
	// Mark is what stands in the box, without spaces and with ASCII for full-width
	// characters. It is "x" for every kind of tick, and "" for an empty box.
	Mark string
}

// Ticked reports whether the box says that its work is done. Any other mark leaves it open.
func (b Box) Ticked() bool { return b.Mark == "x" }

// The characters that are a tick within a box, and those that are a whole box.
const (
	ticks       = "xXхХvV✓✔✅√☑☒🗸🗹"
	emptyBoxes  = "☐□⬜"
	tickedBoxes = "☑☒"
)

var (
	// bracketBox matches brackets, which a formatter may have escaped, around at most two marks.
	// A letter is a mark only if people use it as one, so "[P]", "[a]" and "[1]" do not match.
	bracketBox = regexp.MustCompile(`^\\?[\[［][\s\pZ\pC]*((?:[xXｘＸхХvVoO\pS\p{Pd}\p{Po}_][\x{fe0e}\x{fe0f}]?){0,2}?)[\s\pZ\pC]*\\?[\]］]`)
	// linkEnd matches what follows the brackets of a link, or of a link's definition.
	linkEnd = regexp.MustCompile(`^(?:\((?:http|[^\s()]*\))|: +(?:http|[#./]))`)
	// itemMark matches a list item's bullet or number, and the spaces around it.
	itemMark = regexp.MustCompile(`^[\s\pZ]*(?:[-*+•・－–]|\d{1,9}[.)])[\s\pZ]*`)
)

// CutBox returns the checkbox that starts the text, and what follows it. A box with an unusual
// mark, such as "[?]", "[ ✅ ]" or "［ｘ］", is a box too. A link or a tag such as "[P]" is not.
func CutBox(text string) (box Box, rest string, found bool) {
	if first, size := utf8.DecodeRuneInString(text); strings.ContainsRune(emptyBoxes+tickedBoxes, first) {
		if strings.ContainsRune(tickedBoxes, first) {
			box.Mark = "x"
		}
		return box, strings.TrimSpace(strings.TrimPrefix(text[size:], "\ufe0f")), true
	}
	m := bracketBox.FindStringSubmatch(text)
	if m == nil {
		return Box{}, text, false
	}
	rest = text[len(m[0]):]
	isLink := m[0] != "[ ]" && linkEnd.MatchString(rest)
	isSliceType := m[0] == "[]" && rest != "" && 'a' <= rest[0] && rest[0] <= 'z' // "[]byte"
	box.Mark = strings.Map(plainMark, m[1])
	isWord := len(box.Mark) > 1 && box.Mark != "xx" && strings.ContainsFunc(box.Mark, unicode.IsLetter) // "[vx]", "[.o]"
	if isLink || isSliceType || isWord {
		return Box{}, text, false
	}
	if box.Mark == "xx" {
		box.Mark = "x"
	}
	return box, strings.TrimSpace(rest), true
}

// plainMark spells a mark's character one way, and drops a variation selector.
func plainMark(r rune) rune {
	if '！' <= r && r <= '～' {
		r += '!' - '！'
	}
	switch {
	case strings.ContainsRune(ticks, r):
		return 'x'
	case unicode.Is(unicode.Variation_Selector, r):
		return -1
	}
	return r
}

// CutItemBox is [CutBox] for a whole line, which must be a list item. It accepts the
// bullets that people type, with or without a space before the box.
func CutItemBox(line string) (box Box, rest string, found bool) {
	if mark := itemMark.FindString(line); mark != "" {
		if box, rest, found = CutBox(line[len(mark):]); found {
			return box, rest, true
		}
	}
	return Box{}, line, false
}

// HasBox reports whether any line of the text is a list item with a checkbox.
func HasBox(text string) bool {
	for line := range strings.Lines(text) {
		if _, _, found := CutItemBox(line); found {
			return true
		}
	}
	return false
}

var usualTicks = strings.NewReplacer("[x]", "[ ]", "[X]", "[ ]")

// ClearBoxes writes each list item's checkbox, and "[x]" anywhere, as "[ ]". Two texts
// that differ only in their marks give the same result.
func ClearBoxes(text string) string {
	var cleared strings.Builder
	for line := range strings.Lines(usualTicks.Replace(text)) {
		mark := itemMark.FindString(line)
		if _, _, found := CutItemBox(line); found {
			box := bracketBox.FindString(line[len(mark):])
			if box == "" {
				_, size := utf8.DecodeRuneInString(line[len(mark):])
				box = line[len(mark):][:size]
			}
			line = mark + "[ ]" + strings.TrimPrefix(line[len(mark)+len(box):], "\ufe0f")
		}
		cleared.WriteString(line)
	}
	return cleared.String()
}
