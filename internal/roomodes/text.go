package roomodes

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/textfile"
)

// A reading is what one way of reading the file made of it.
type reading struct {
	modes    []mode.Mode
	warnings []Warning
	// failed is set if the file as a whole is unusable.
	failed bool
	// curly is set if a curly quote stood where a straight one opens a string.
	curly bool
}

// parse reads the text with its punctuation as it is, because straightening a
// quote inside a string breaks a working file. It reads it again in ASCII, as
// Roo Code does, only if there is a sign that the punctuation is syntax.
func parse(text string) reading {
	text = plainSpaces(text)
	asWritten := read(text)
	if len(asWritten.warnings) == 0 && !asWritten.curly {
		return asWritten
	}
	straight := strings.Map(asciiPunctuation, text)
	if straight == text {
		return asWritten
	}
	switch r := read(straight); {
	case r.failed:
		return asWritten
	case asWritten.failed, len(r.modes) > len(asWritten.modes), len(r.modes) == len(asWritten.modes) && asWritten.curly:
		return r
	}
	return asWritten
}

func read(text string) reading {
	root, fault := tree(text)
	if fault != nil {
		return failure(fault)
	}
	curly := unquoteCurly(root)
	r := readModes(root)
	r.curly = curly
	return r
}

// tree parses JSON or YAML. An empty file is a null.
func tree(text string) (*yaml.Node, *fault) {
	var jsonFault *fault
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "//") {
		var root *yaml.Node
		if root, jsonFault = jsonTree(textfile.WithoutJSONComments(text)); jsonFault == nil {
			return root, nil
		}
	}
	var doc yaml.Node
	err := yaml.Unmarshal([]byte(text), &doc)
	switch {
	case err != nil && jsonFault != nil:
		return nil, jsonFault
	case err != nil:
		return nil, yamlFault(err, text)
	case len(doc.Content) == 0:
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: nullTag}, nil
	}
	return doc.Content[0], nil
}

// yamlFault takes the line out of the parser's message, which omits line 1.
func yamlFault(err error, text string) *fault {
	line, cause := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if place, rest, ok := strings.Cut(cause, ": "); ok {
		if n, err := strconv.Atoi(strings.TrimPrefix(place, "line ")); err == nil && n > 0 {
			line, cause = n, rest
		}
	}
	// For these two mistakes, the parser only says that a character cannot start a token.
	switch written := lists.First(strings.Split(text, "\n"), line); {
	case strings.HasPrefix(strings.TrimLeft(written[len(written)-1], " "), "\t"):
		cause = "the line is indented with a tab: use spaces"
	case strings.HasPrefix(written[len(written)-1], "```"):
		cause = "the line is a Markdown code fence: remove it"
	}
	return &fault{line, "not valid YAML: " + cause}
}

// plainSpaces turns spaces that only look like one into spaces, and drops what
// cannot be seen. Joiners stay inside emoji and the scripts that need them.
func plainSpaces(text string) string {
	var last rune
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\r', r == '\t':
		case r == '\u00a0', r == '\u2007', r == '\u202f', r == '\u2028', r == '\u2029':
			r = ' '
		case r == '\ufeff', r == '\u200b', r == '\u2060', unicode.IsControl(r),
			(r == '\u200c' || r == '\u200d') && last < utf8.RuneSelf:
			return -1
		}
		last = r
		return r
	}, text)
}

func asciiPunctuation(r rune) rune {
	switch {
	case r == '‘', r == '’':
		return '\''
	case r == '“', r == '”':
		return '"'
	case r >= '\u2010' && r <= '\u2015', r == '\u2212':
		return '-'
	}
	return r
}

// unquoteCurly reads each bare value between curly quotes as a quoted string,
// and reports whether any bare value starts with a curly quote.
func unquoteCurly(n *yaml.Node) bool {
	found := false
	for _, child := range n.Content {
		found = unquoteCurly(child) || found
	}
	first, size := utf8.DecodeRuneInString(n.Value)
	if n.Kind != yaml.ScalarNode || n.Style != 0 || !slices.Contains([]rune("“”‘’"), first) {
		return found
	}
	quote := asciiPunctuation(first)
	last, lastSize := utf8.DecodeLastRuneInString(n.Value[size:])
	if asciiPunctuation(last) == quote {
		n.Value = n.Value[size : len(n.Value)-lastSize]
		if unescaped, err := strconv.Unquote(`"` + n.Value + `"`); err == nil && quote == '"' {
			n.Value = unescaped
		}
	}
	return true
}
