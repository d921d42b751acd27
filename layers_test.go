package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const internal = "github.com/baton-action/baton/internal/"

// layerTable reads the table of docs/architecture.md: for each package its row,
// counted from the top.
func layerTable(t *testing.T) map[string]int {
	t.Helper()
	layers := map[string]int{}
	for row, cells := range table(t, "docs/architecture.md", "Layer") {
		for _, name := range codeSpans(cells[1]) {
			layers[name] = row
		}
	}
	return layers
}

// owners are the only packages that may import a library, so that it can be
// replaced in one place.
var owners = map[string][]string{
	"github.com/google/go-github/": {"github"},
	"github.com/mark3labs/mcp-go/": {"mcpserver"},
	"github.com/yuin/goldmark":     {"request", "slash"},
	internal + "request/":          {"request"}, // so that a request is read once, and only there
	"github.com/tiktoken-go/":      {"window"},
	"github.com/alecthomas/kong":   {"cli"},
}

func TestImportsPointDownTheLayers(t *testing.T) {
	layers := layerTable(t)
	top := func(path string) string { name, _, _ := strings.Cut(path, "/"); return name }
	err := filepath.WalkDir("internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		from := top(strings.TrimPrefix(filepath.ToSlash(path), "internal/"))
		layer, placed := layers[from]
		if !placed {
			t.Errorf("%s: docs/architecture.md does not place the package %s", path, from)
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if to, ours := strings.CutPrefix(imported, internal); ours && layers[top(to)] < layer {
				t.Errorf("%s imports %s, which is in a layer above", path, to)
			}
			for library, owner := range owners {
				if strings.HasPrefix(imported, library) && !slices.Contains(owner, from) {
					t.Errorf("%s imports %s, which only %v may", path, imported, owner)
				}
			}
			if layer == layers["plan"] && slices.Contains([]string{"os", "os/exec", "net", "net/http"}, imported) {
				t.Errorf("%s imports %s, but the model does no I/O", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
