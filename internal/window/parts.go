package window

import "unicode/utf8"

// maxPartBytes bounds a part, because the tokenizer takes quadratic time on a text without breaks.
const maxPartBytes = 256

// CountInParts is [Count] for a long text that repeats itself, such as a page of JSON. It counts
// each distinct word once, which list_tasks needs to stay within its time budget. The result can
// be slightly higher than the exact one.
func CountInParts(text string) int {
	total, known := 0, map[string]int{}
	for text != "" {
		part := text[:partEnd(text)]
		if known[part] == 0 {
			known[part] = Count(part)
		}
		total, text = total+known[part], text[len(part):]
	}
	return total
}

// partEnd returns the first place at which the tokenizer splits the text anyway: after a small
// letter or a digit, and before a space or a quotation mark.
func partEnd(text string) int {
	for i := 1; i < len(text); i++ {
		last := text[i-1]
		endsWord := last >= 'a' && last <= 'z' || last >= '0' && last <= '9'
		if endsWord && (text[i] == ' ' || text[i] == '"') {
			return i
		}
		if i >= maxPartBytes && utf8.RuneStart(text[i]) {
			return i
		}
	}
	return len(text)
}
