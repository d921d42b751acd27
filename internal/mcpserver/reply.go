package mcpserver

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/window"
)

// pageChars leaves room in a reply for what stands around a page.
const pageChars = MaxReplyChars - 1000

// paging is embedded in the output of a tool that takes an offset. It is empty
// on the last page.
type paging struct {
	NextOffset int    `json:"next_offset,omitempty"`
	Note       string `json:"note,omitempty"`
}

// page returns the views of the items from offset on that fit one reply beside its other
// fields: at least one, and at most limit unless that is zero. The list is never nil.
func page[Reply, T, View any](reply Reply, items []T, offset, limit int, view func(T) View) ([]View, paging) {
	views, room := []View{}, pageChars-shorten.UTF16Len(window.JSON(reply))
	for i := offset; i < len(items); i++ {
		v := view(items[i])
		room -= shorten.UTF16Len(window.JSON(v)) + len(",")
		if len(views) > 0 && (room < 0 || len(views) == limit) {
			return views, paging{i, fmt.Sprintf("This page has %d of %d. Call again with offset %d for more.", len(views), len(items), i)}
		}
		views = append(views, v)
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
	if shorten.UTF16Len(result) <= MaxReplyChars {
		return result, nil
	}
	var fields map[string]any
	if err := decodeJSON([]byte(result), &fields); err != nil {
		return "", err
	}
	earlier, _ := fields["note"].(string)
	note := strings.TrimSpace(fmt.Sprintf("%s Long texts and lists were cut to fit a reply of %d characters. %s", earlier, MaxReplyChars, whole))
	const shortest = 64 // longer than any id, time or enumerated value
	for chars := pageChars; chars >= shortest; chars = chars * 3 / 4 {
		trim(fields, chars)
		fields["note"] = note
		if result = window.JSON(fields); shorten.UTF16Len(result) <= MaxReplyChars {
			return result, nil
		}
	}
	return "", fmt.Errorf("the call succeeded, but its result does not fit a reply of %d characters: ask for less", MaxReplyChars)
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
