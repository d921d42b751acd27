package symbols

import "strings"

// A Line is one line of a file.
type Line struct {
	// Text has no white space at either end, and Code is Text without a comment at its end.
	// Code is empty for a line that is blank, or starts in a comment or a string.
	Text, Code string
	// Strings holds the contents of the string literals that start and end in this line.
	Strings []string

	indent int
	// isContinued is set if the line starts inside a comment or a string.
	isContinued bool
}

// WithoutStrings returns the line's code with its string literals emptied.
func (line Line) WithoutStrings() string {
	var code strings.Builder
	rest := line.Code
	for _, literal := range line.Strings {
		for _, quote := range []string{`"`, "'", "`"} {
			if before, after, found := strings.Cut(rest, quote+literal+quote); found {
				code.WriteString(before + `""`)
				rest = after
				break
			}
		}
	}
	return code.String() + rest
}

// A lexer tells code from comments and strings, one line after another.
type lexer struct {
	language *language
	// mayOpen is true for the bytes that can start a comment, a string or an escape.
	mayOpen [256]bool
	// closer is the mark that ends the comment or the string that is open, if one is.
	closer   string
	inString bool
}

func (l *language) lines(text string) []Line {
	x := &lexer{language: l}
	x.mayOpen['\\'], x.mayOpen['/'] = true, l.RegexLiterals
	for _, quote := range []byte(l.Quotes) {
		x.mayOpen[quote] = true
	}
	for _, mark := range l.Comments {
		x.mayOpen[mark[0]] = true
	}
	for _, pairs := range [][][2]string{l.BlockComments, l.LongStrings} {
		for _, marks := range pairs {
			x.mayOpen[marks[0][0]] = true
		}
	}
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for raw := range strings.Lines(text) {
		lines = append(lines, x.read(raw))
	}
	return lines
}

func (x *lexer) read(raw string) Line {
	line := Line{Text: strings.TrimSpace(raw), indent: indentOf(raw), isContinued: x.closer != ""}
	text, i := line.Text, 0
	if line.isContinued {
		i, _ = x.skipToCloser(text, 0)
	} else {
		line.Code = text
	}
	for i < len(text) {
		if x.mayOpen[text[i]] {
			i = x.readMark(&line, i)
		} else {
			i++
		}
	}
	return line
}

// readMark reads the comment or the string that may start at i, and returns where it ends.
func (x *lexer) readMark(line *Line, i int) int {
	text := line.Text
	for _, marks := range x.language.BlockComments {
		if strings.HasPrefix(text[i:], marks[0]) {
			x.closer, x.inString = marks[1], false
			end, _ := x.skipToCloser(text, i+len(marks[0]))
			if end == len(text) {
				line.endCodeAt(i)
			}
			return end
		}
	}
	for _, mark := range x.language.Comments {
		if strings.HasPrefix(text[i:], mark) {
			line.endCodeAt(i)
			return len(text)
		}
	}
	for _, marks := range x.language.LongStrings {
		if strings.HasPrefix(text[i:], marks[0]) {
			if isDocString := len(marks[0]) == 3 && marks[0] == marks[1] && i <= 1; isDocString {
				line.Code = ""
			}
			return x.readString(line, i+len(marks[0]), marks[1])
		}
	}
	switch c := text[i]; {
	case c == '\\':
		return i + 2
	case c == '/' && x.language.RegexLiterals && expectsValue(text[:i]), c != '/' && strings.IndexByte(x.language.Quotes, c) >= 0:
		end := x.readString(line, i+1, text[i:i+1])
		x.closer = "" // A stray quote must not hide the lines after it.
		return end
	}
	return i + 1
}

func (x *lexer) readString(line *Line, start int, closer string) int {
	x.closer, x.inString = closer, true
	end, isClosed := x.skipToCloser(line.Text, start)
	if isClosed && line.Code != "" && closer != "/" {
		line.Strings = append(line.Strings, line.Text[start:end-len(closer)])
	}
	return end
}

// skipToCloser returns the position after the closer, or the end of the line if it has none.
func (x *lexer) skipToCloser(text string, i int) (end int, isClosed bool) {
	hasEscapes := x.inString && (x.closer != "`" || x.language.RegexLiterals) // Go's raw strings have none.
	for ; i < len(text); i++ {
		if text[i] == '\\' && hasEscapes {
			i++
		} else if text[i] == x.closer[0] && strings.HasPrefix(text[i:], x.closer) {
			end, x.closer = i+len(x.closer), ""
			return end, true
		}
	}
	return len(text), false
}

func (line *Line) endCodeAt(i int) {
	line.Code = strings.TrimSpace(line.Code[:min(i, len(line.Code))])
}

// expectsValue reports whether a slash after the text starts a regular expression, and not a division.
func expectsValue(before string) bool {
	before = strings.TrimRight(before, " ")
	return before == "" || strings.IndexByte("(=,:[!&|?", before[len(before)-1]) >= 0 || strings.HasSuffix(before, "return")
}

func indentOf(line string) int {
	const tabWidth = 8
	indent := 0
	for i := range len(line) {
		switch line[i] {
		case ' ':
			indent++
		case '\t':
			indent += tabWidth - indent%tabWidth
		default:
			return indent
		}
	}
	return indent
}
