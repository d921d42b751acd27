package mcpserver

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// This file turns arguments as clients send them into those that the schemas describe. The schemas
// stay strict, so that a model is still shown one right way. validate.go then checks the result.

// An idKind is the value of an input field's tag id. Such a field takes a number too. With the
// value "plain", as for a spec's number, that is all: the tool looks the id up itself.
type idKind string

const (
	// taskID is looked up in the plan, so that a task file's own id works too.
	taskID idKind = "task"
	// taskIDOrText is the same, but takes a number only if a task has it.
	taskIDOrText idKind = "task-or-text"
)

// ConvertArguments returns the arguments of a call as the named tool will get them, whether or not
// they are valid. The hooks use it, so that they judge the call that will be made.
func ConvertArguments(name string, arguments []byte, p *plan.Plan) ([]byte, error) {
	t := lists.Find(merge(toolsetNames()).tools, func(t *tool) bool { return t.name == name })
	if t == nil {
		return nil, wrongCall("Unknown tool: %.200s", name)
	}
	_, object, err := (*t).convertArguments(arguments, func() *plan.Plan { return p })
	if err != nil {
		return nil, err
	}
	return json.Marshal(object)
}

// readArguments returns valid arguments in a form that decodes into the tool's input.
func (t *tool) readArguments(arguments []byte, currentPlan func() *plan.Plan) ([]byte, error) {
	r, object, err := t.convertArguments(arguments, currentPlan)
	if err == nil {
		err = r.checkObject("", object)
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(object)
}

// convertArguments also returns the input's rule. It asks for the plan only if the call has a task's id.
func (t *tool) convertArguments(arguments []byte, currentPlan func() *plan.Plan) (r rule, object map[string]any, err error) {
	s, err := t.schemas()
	if err == nil {
		err = json.Unmarshal(s.Input, &r)
	}
	if err != nil {
		return r, nil, err
	}
	r.readTags(t.handler.input)
	var given any
	if len(arguments) > 0 && decodeJSON(arguments, &given) != nil {
		return r, nil, errNoObject
	}
	if r.isBlank(given) {
		given = map[string]any{}
	}
	object, isObject := r.convert(given, currentPlan).(map[string]any)
	if !isObject {
		return r, nil, errNoObject
	}
	return r, object, nil
}

var errNoObject = wrongCall("Invalid type for arguments: expected object")

// readTags adds to the rule what the input's tags id and empty say.
func (r *rule) readTags(input reflect.Type) {
	switch kind := input.Kind(); {
	case kind == reflect.Pointer:
		r.readTags(input.Elem())
	case kind == reflect.Slice && r.Items != nil:
		r.Items.id = r.id
		r.Items.readTags(input.Elem())
	case kind == reflect.Struct:
		for _, field := range reflect.VisibleFields(input) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if property := r.Properties[name]; property != nil {
				property.id, property.emptyClears = idKind(field.Tag.Get("id")), field.Tag.Get("empty") == "clears"
				property.readTags(field.Type)
			}
		}
	}
}

// convert returns the value in the rule's type and spelling. One that it cannot convert stays as it is.
func (r *rule) convert(value any, currentPlan func() *plan.Plan) any {
	given := value
	switch value := r.convertType(value).(type) {
	case string:
		if r.id != taskID && r.id != taskIDOrText {
			return enumValue(r.Enum, value)
		}
		if task := currentPlan().Lookup(value); task != nil {
			return task.ID
		}
		if r.id == taskIDOrText {
			return given
		}
		return value
	case []any:
		if r.Items == nil {
			return value
		}
		return lists.Map(value, func(item any) any { return r.Items.convert(item, currentPlan) })
	case map[string]any:
		for name, property := range r.Properties {
			switch member, isGiven := value[name]; {
			case !isGiven:
			case property.isBlank(member) && !slices.Contains(r.Required, name):
				delete(value, name)
			default:
				value[name] = property.convert(member, currentPlan)
			}
		}
		return value
	default:
		return value
	}
}

// isBlank reports whether the value is a client's way to leave an optional argument out.
func (r *rule) isBlank(value any) bool {
	text, isText := value.(string)
	if isText && r.Type != "string" {
		text = strings.TrimSpace(text)
		return text == "" || text == "null"
	}
	return value == nil || value == "" && !r.emptyClears
}

// convertType reads JSON text, takes a number for an id, and one id for a list of them.
func (r *rule) convertType(value any) any {
	if text, isText := value.(string); isText && r.Type != "string" {
		value = r.parse(text)
	}
	number, isNumber := value.(json.Number)
	switch {
	case !isNumber || r.id == "":
		return value
	case r.Type == "array":
		return []any{number}
	}
	return strings.TrimSuffix(number.String(), ".0")
}

// parse returns what a text stands for where the rule wants another type, or else the text.
func (r *rule) parse(text string) any {
	source := []byte(text)
	if r.Type == "boolean" {
		source = []byte(strings.ToLower(text))
	}
	var parsed any
	if json.Valid(source) && decodeJSON(source, &parsed) == nil && typeOf(parsed) == r.jsonType() {
		return parsed
	}
	if r.Type == "array" && r.id != "" && !strings.ContainsAny(text, `[]{}"`) {
		ids := strings.FieldsFunc(text, func(c rune) bool { return c == ',' })
		return lists.Map(ids, func(id string) any { return strings.TrimSpace(id) })
	}
	return text
}

//go:embed synonyms.yaml
var synonymsYAML []byte

var synonyms = embedded.YAML[map[string]string](synonymsYAML)

// enumValue returns the allowed value that the text is a spelling or a synonym of, or else the text.
func enumValue(allowed []string, text string) string {
	if len(allowed) == 0 || slices.Contains(allowed, text) {
		return text
	}
	letters := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	wanted := letters(strings.ToLower(text))
	wanted = cmp.Or((*synonyms())[wanted], wanted)
	return *cmp.Or(lists.Find(allowed, func(value string) bool { return letters(value) == wanted }), &text)
}
