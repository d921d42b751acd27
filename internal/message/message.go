// Package message holds the sentences that Baton writes into plans and
// comments, in each language that it speaks.
//
// A language is a folder, and an area of the program is a YAML file in it: a
// flat map from key to text, with {0}, {1} and so on for values. The key
// "comment.verdict" is the entry "verdict" of comment.yaml.
package message

import (
	"embed"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/lists"
)

// Fallback is the language used where another has no text.
const Fallback = "en"

//go:embed */*.yaml
var files embed.FS

// A Catalog is the texts of one language, named by its code, such as "ja".
type Catalog string

// Languages lists the codes of the languages that have a folder.
func Languages() []string {
	entries, _ := files.ReadDir(".") // the root of an embedded tree is always there
	return lists.Map(entries, fs.DirEntry.Name)
}

// Text returns the key's text with the values filled in. A key that no
// language has is returned as it is.
func (c Catalog) Text(key string, values ...string) string {
	area, name, _ := strings.Cut(key, ".")
	text, ok := load(string(c), area)[name]
	if !ok {
		text, ok = load(Fallback, area)[name]
	}
	if !ok {
		return key
	}
	pairs := make([]string, 0, 2*len(values))
	for i, value := range values {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

var (
	mu     sync.Mutex
	loaded = map[string]map[string]string{}
)

// load parses an area on first use, so that a run pays only for what it says.
func load(language, area string) map[string]string {
	path := language + "/" + area + ".yaml"
	mu.Lock()
	defer mu.Unlock()
	texts, ok := loaded[path]
	if ok {
		return texts
	}
	if data, err := files.ReadFile(path); err == nil {
		if err := yaml.Unmarshal(data, &texts); err != nil {
			panic(path + ": " + err.Error())
		}
	}
	loaded[path] = texts
	return texts
}
