package locate

import "bytes"

// The rules in this file recognise definitions in most languages without a parser, and
// miss a few. None looks further than maxLookAround bytes, so a long line takes linear time.
const maxLookAround = 160

// lineBefore returns the line up to start, without its indentation. It gives up
// at punctuation that no declaration has before its name.
func lineBefore(text []byte, start int) ([]byte, bool) {
	i := start
	for ; i > 0 && text[i-1] != '\n'; i-- {
		switch text[i-1] {
		case '.', '=', '(', '"', '\'', '`', '/', '+', '-', '!', '|', '{', ';', '%':
			return nil, false
		}
		if start-i > maxLookAround {
			return nil, false
		}
	}
	return bytes.TrimLeft(text[i:start], " \t"), true
}

// startsLine reports whether only indentation comes before start.
func startsLine(text []byte, start int) bool {
	before := bytes.TrimRight(text[:start], " \t")
	return len(before) == 0 || before[len(before)-1] == '\n'
}

// startsStatement reports whether a keyword at start is code, not prose: at most
// a few modifiers come before it.
func startsStatement(text []byte, start int) bool {
	if bytes.HasSuffix(text[:start], []byte(") ")) { // as in pub(crate) fn
		return true
	}
	before, ok := lineBefore(text, start)
	isModifiers := len(before) > 0 && isLower(before[0]) && bytes.Count(before, []byte(" ")) <= 3 // "export default "
	return ok && (len(before) == 0 || string(before) == "#" || isModifiers)
}

// isDeclared reports whether the name at text[start:end] is being defined in a way
// that no keyword before it shows.
func isDeclared(text []byte, start, end int) bool {
	if end+2 >= len(text) {
		return false
	}
	return text[end] == '(' && declaresFunction(text, start, end) || text[end+1] == '=' && declaresConstant(text, start, end)
}

// declaresConstant recognises JavaScript's exported values and named closures.
func declaresConstant(text []byte, start, end int) bool {
	if !bytes.HasSuffix(text[:start], []byte("const ")) {
		return false
	}
	value := text[end+2:]
	return bytes.HasSuffix(text[:start], []byte("export const ")) || bytes.HasPrefix(value, []byte(" (")) || bytes.HasPrefix(value, []byte(" async"))
}

// declaresFunction recognises methods in languages such as Java and Go.
func declaresFunction(text []byte, start, end int) bool {
	if start > 1 && text[start-1] == ' ' && text[start-2] == ')' { // a Go method
		line := text[max(0, start-maxLookAround):start]
		return bytes.HasPrefix(line[bytes.LastIndexByte(line, '\n')+1:], []byte("func ("))
	}
	before, ok := lineBefore(text, start)
	if !ok {
		return false
	}
	after, _, _ := bytes.Cut(text[end:min(len(text), end+maxLookAround)], []byte("\n"))
	after = bytes.TrimRight(after, " \r")
	last := after[len(after)-1]
	if len(before) == 0 {
		return last == '{' && !bytes.Contains(after, []byte("=>")) && !bytes.Contains(after, []byte("func"))
	}
	first, _, _ := bytes.Cut(before, []byte(" "))
	startsWithType := isLower(first[0]|0x20) && !bytes.ContainsAny(first, ":,[")
	isCall := last == ';' || words().Callers[string(first)] || words().Branches[string(first)]
	return startsWithType && !isCall
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
