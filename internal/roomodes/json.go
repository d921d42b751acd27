package roomodes

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// jsonTree parses JSON into YAML's tree. The YAML parser will not do: it
// refuses the escaped surrogate pairs in which JSON writers keep emoji.
func jsonTree(text string) (*yaml.Node, *fault) {
	// Unmarshal bounds the nesting, and places an error more exactly than Token.
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		end := len(text)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			end = max(int(syntax.Offset)-1, 0)
		}
		return nil, &fault{1 + strings.Count(text[:end], "\n"), "not valid JSON: " + err.Error()}
	}
	r := jsonReader{text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	r.decoder.UseNumber()
	return r.node(), nil
}

// A jsonReader walks valid JSON and keeps count of the lines.
type jsonReader struct {
	text         string
	decoder      *json.Decoder
	offset, line int
}

func (r *jsonReader) token() json.Token {
	token, _ := r.decoder.Token() // the text is known to be valid
	end := int(r.decoder.InputOffset())
	r.line += strings.Count(r.text[r.offset:end], "\n")
	r.offset = end
	return token
}

func (r *jsonReader) node() *yaml.Node {
	token := r.token()
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line}
	switch token := token.(type) {
	case json.Delim:
		n.Kind = yaml.SequenceNode
		if token == '{' {
			n.Kind = yaml.MappingNode
		}
		for r.decoder.More() {
			n.Content = append(n.Content, r.node())
		}
		r.token()
	case string:
		n.Value, n.Style = token, yaml.DoubleQuotedStyle
	case nil:
		n.Tag = nullTag
	default:
		n.Value = fmt.Sprint(token)
	}
	return n
}
