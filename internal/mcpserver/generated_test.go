package mcpserver

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/baton-action/baton/internal/plan"
)

var update = flag.Bool("update", false, "rewrite schemas/ and docs/mcp-tools.md")

func TestGeneratedSchemas(t *testing.T) {
	var paths []string
	for _, tool := range merge(toolsetNames()).tools {
		data, err := json.MarshalIndent(map[string]*jsonschema.Schema{
			"inputSchema": inputSchema(t, tool), "outputSchema": outputSchema(t, tool),
		}, "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		checkGenerated(t, tool.schemaPath(), string(data)+"\n")
		paths = append(paths, filepath.FromSlash(tool.schemaPath()))
	}
	found, _ := filepath.Glob("schemas/*")
	for _, path := range found {
		if !slices.Contains(paths, path) {
			t.Errorf("%s belongs to no tool: remove it", path)
		}
	}
}

func checkGenerated(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	have, _ := os.ReadFile(path)
	if diff := cmp.Diff(strings.ReplaceAll(string(have), "\r\n", "\n"), want); diff != "" {
		t.Errorf("%s is out of date. If the change is meant, run\n\tgo test ./internal/mcpserver -run Generated -update\n%s", path, diff)
	}
}

// inputSchema is closed to unknown properties, and spends no tokens on null.
func inputSchema(t *testing.T, tool *tool) *jsonschema.Schema {
	s := schemaOf(t, tool.handler.input, func(s *jsonschema.Schema, _ reflect.StructField) {
		if len(s.Types) == 2 {
			s.Type, s.Types = s.Types[1], nil
		}
	})
	s.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
	if s.Properties == nil {
		s.Properties = map[string]*jsonschema.Schema{} // some clients insist on it
	}
	return s
}

// outputSchema is open, so that a later version may add fields. Any result can
// have the note that fitReply adds.
func outputSchema(t *testing.T, tool *tool) *jsonschema.Schema {
	s := schemaOf(t, tool.handler.output, func(s *jsonschema.Schema, field reflect.StructField) {
		spellOutNull(s, !strings.Contains(field.Tag.Get("json"), ",omit"))
	})
	if s.Properties["note"] == nil {
		s.Properties["note"] = &jsonschema.Schema{Type: "string"}
		s.PropertyOrder = append(s.PropertyOrder, "note")
	}
	return s
}

// spellOutNull replaces a list of types, which not every client reads.
func spellOutNull(s *jsonschema.Schema, nullable bool) {
	if s == nil {
		return
	}
	spellOutNull(s.Items, true)
	spellOutNull(s.AdditionalProperties, true)
	if len(s.Types) == 2 {
		s.Type, s.Types = s.Types[1], nil
		if nullable {
			*s = jsonschema.Schema{AnyOf: []*jsonschema.Schema{new(*s), {Type: "null"}}}
		}
	}
}

func schemaOf(t *testing.T, typ reflect.Type, adjust func(*jsonschema.Schema, reflect.StructField)) *jsonschema.Schema {
	t.Helper()
	status := &jsonschema.Schema{Type: "string"}
	for _, s := range plan.Statuses() {
		status.Enum = append(status.Enum, string(s))
	}
	s, err := jsonschema.ForType(typ, &jsonschema.ForOptions{
		TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[plan.Status](): status},
	})
	if err != nil {
		t.Fatal(err)
	}
	walkFields(s, typ, func(s *jsonschema.Schema, field reflect.StructField) {
		applyTags(t, s, field.Tag)
		adjust(s, field)
	})
	return s
}

func walkFields(s *jsonschema.Schema, typ reflect.Type, visit func(*jsonschema.Schema, reflect.StructField)) {
	switch typ.Kind() {
	case reflect.Pointer:
		walkFields(s, typ.Elem(), visit)
	case reflect.Slice:
		walkFields(s.Items, typ.Elem(), visit)
	case reflect.Map:
		walkFields(s.AdditionalProperties, typ.Elem(), visit)
		if typ.Elem().Kind() == reflect.Interface {
			s.AdditionalProperties = nil
		}
	case reflect.Struct:
		s.AdditionalProperties = nil
		for _, field := range reflect.VisibleFields(typ) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if property := s.Properties[name]; property != nil {
				walkFields(property, field.Type, visit)
				visit(property, field)
			}
		}
	}
}

func applyTags(t *testing.T, s *jsonschema.Schema, tag reflect.StructTag) {
	if values, ok := tag.Lookup("enum"); ok {
		of := s
		if s.Items != nil {
			of = s.Items
		}
		for value := range strings.SplitSeq(values, ",") {
			of.Enum = append(of.Enum, value)
		}
	}
	for key, bound := range map[string]**float64{"min": &s.Minimum, "max": &s.Maximum} {
		if text, ok := tag.Lookup(key); ok {
			n, err := strconv.ParseFloat(text, 64)
			if err != nil {
				t.Fatal(err)
			}
			*bound = &n
		}
	}
}
