package mcpserver

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/window"
)

// paging is embedded in the output of a tool that takes an offset. It is empty
// on the last page.
type paging struct {
	NextOffset int    `json:"next_offset,omitempty"`
	Note       string `json:"note,omitempty"`
}

// page returns the views of the items from offset on that fit one reply beside its other
// fields: at least one, and at most limit unless that is zero. The list is never nil.
func page[Reply, T, View any](reply Reply, items []T, offset, limit int, view func(T) View) ([]View, paging) {
	// Characters are quick to count, so they give the most items that may fit.
	views, texts := []View{}, []string{window.JSON(reply)}
	for i, room := offset, pageChars; i < len(items) && room > 0 && (limit == 0 || len(views) < limit); i++ {
		v := view(items[i])
		text := window.JSON(v)
		views, texts, room = append(views, v), append(texts, text), room-shorten.UTF16Len(text)
	}
	views = views[:pageSize.mostWithin(len(views), func(n int) string { return strings.Join(texts[:n+1], ",") })]
	if next := offset + len(views); next < len(items) {
		return views, paging{next, fmt.Sprintf("This page has %d of %d. Call again with offset %d for more.", len(views), len(items), next)}
	}
	return views, paging{}
}

// splitText returns the start of text that fits chars, and the rest. It splits
// after a line where it can.
func splitText(text string, chars int) (head, rest string) {
	for i, r := range text {
		if chars -= utf16.RuneLen(r); chars < 0 {
			head = shorten.AtBoundary(text, i)
			return head, text[len(head):]
		}
	}
	return text, ""
}

// abridge cuts text to about chars, with a mark.
func abridge(text string, chars int) string {
	if head, rest := splitText(text, chars); rest != "" {
		return head + window.CutMark
	}
	return text
}

// fitReply is the last resort for a result that paging did not bring within the
// limit, such as one huge task. It cuts the longest texts and lists, keeps every
// field and type, and says so in the result's note.
func fitReply(result, whole string) (string, error) {
	if replySize.fits(result) {
		return result, nil
	}
	var fields map[string]any
	if err := decodeJSON([]byte(result), &fields); err != nil {
		return "", err
	}
	earlier, _ := fields["note"].(string)
	note := strings.TrimSpace(fmt.Sprintf("%s Long texts and lists were cut to fit a reply of %v. %s", earlier, replySize, whole))
	const shortest = 64 // longer than any id, time or enumerated value
	for chars := pageChars; chars >= shortest; chars = chars * 3 / 4 {
		trim(fields, chars)
		fields["note"] = note
		if result = window.JSON(fields); replySize.fits(result) {
			return result, nil
		}
	}
	return "", fmt.Errorf("the call succeeded, but its result does not fit a reply of %v: ask for less", replySize)
}

// trim cuts, in place, each text to chars and each list to a length in proportion.
func trim(value any, chars int) any {
	const charsPerItem = 16
	switch value := value.(type) {
	case string:
		return abridge(value, chars)
	case []any:
		value = value[:min(len(value), chars/charsPerItem)]
		for i := range value {
			value[i] = trim(value[i], chars)
		}
		return value
	case map[string]any:
		for key := range value {
			value[key] = trim(value[key], chars)
		}
	}
	return value
}
