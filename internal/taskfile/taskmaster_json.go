package taskfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/textfile"
)

// findTaskMaster returns the text from where a Task Master file could start in
// it, and that line's number: at its start, or in a block, fenced or bare, that
// is most of it. A smaller block is an example in a request about something else.
func findTaskMaster(text string) (data string, line int) {
	if !strings.Contains(text, `"tasks"`) {
		return "", 0
	}
	if text = textfile.WithoutJSONComments(text); strings.HasPrefix(strings.TrimSpace(text), "{") {
		return text, 1
	}
	offset, start, bare := 0, 0, -1
	for raw, kind := range markdown.Lines(text) {
		switch {
		case kind == markdown.OpeningFence:
			start = offset + len(raw)
		case kind == markdown.ClosingFence:
			if block := text[start:offset]; 2*len(block) > len(text) && strings.HasPrefix(strings.TrimSpace(block), "{") {
				return block, 1 + strings.Count(text[:start], "\n")
			}
		case kind == markdown.Prose && bare < 0 && strings.HasPrefix(raw, "{"):
			bare = offset
		}
		offset += len(raw)
	}
	// With no fence to say where it ends, only sound JSON counts.
	var block json.RawMessage
	if bare >= 0 && json.NewDecoder(strings.NewReader(text[bare:])).Decode(&block) == nil && 2*len(block) > len(text) {
		return string(block), 1 + strings.Count(text[:bare], "\n")
	}
	return "", 0
}

// A tag is one of the task lists in a file.
type tag struct {
	name, title string
	tasks       []json.RawMessage
}

// readTags returns the tags in the file's order, or nil if the JSON is another
// tool's. The older layout is one tag, master.
func readTags(data string, line int) ([]tag, error) {
	var top object
	if err := json.NewDecoder(strings.NewReader(data)).Decode(&top); err != nil {
		return nil, syntaxError(data, line, err)
	}
	var tags []tag
	if t, ok := tagOf(defaultTag, top); ok {
		tags = append(tags, t)
	}
	for _, name := range keysInOrder(data) {
		if o, ok := objectOf(top[name]); ok {
			if t, ok := tagOf(name, o); ok {
				tags = append(tags, t)
			}
		}
		delete(top, name)
	}
	// A file that was half migrated has both layouts, and the tag is the newer.
	if len(tags) > 1 && slices.ContainsFunc(tags[1:], func(t tag) bool { return t.name == tags[0].name }) {
		tags = tags[1:]
	}
	return tags, nil
}

// syntaxError is nil unless the broken JSON has Task Master's own keys.
func syntaxError(data string, line int, err error) error {
	if !strings.Contains(data, `"title"`) || !strings.Contains(data, `"dependencies"`) && !strings.Contains(data, `"subtasks"`) {
		return nil
	}
	end := len(data)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		end = min(end, max(int(syntax.Offset)-1, 0))
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file ends too early")
	}
	return fmt.Errorf("the Task Master file is not valid JSON: correct line %d (%w)", line+strings.Count(data[:end], "\n"), err)
}

// keysInOrder lists the keys of the valid JSON object that starts data.
func keysInOrder(data string) []string {
	var keys []string
	d := json.NewDecoder(strings.NewReader(data))
	for _, err := d.Token(); err == nil && d.More(); err = d.Decode(new(json.RawMessage)) {
		token, _ := d.Token()
		keys = append(keys, fmt.Sprint(token))
	}
	return keys
}

func tagOf(name string, o object) (tag, bool) {
	t := tag{name: name}
	if json.Unmarshal(o["tasks"], &t.tasks) != nil || t.tasks == nil {
		return t, false
	}
	meta, hasMeta := objectOf(o["metadata"])
	if !hasMeta {
		meta, hasMeta = objectOf(o["meta"])
	}
	description := meta.take("description")
	if strings.HasPrefix(description, "Tasks for ") { // Task Master's default
		description = ""
	}
	if t.title = cmp.Or(meta.take("projectName"), description); t.title == "" && name != defaultTag {
		t.title = name
	}
	if len(t.tasks) == 0 {
		return t, hasMeta || name == defaultTag
	}
	return t, slices.ContainsFunc(t.tasks, func(raw json.RawMessage) bool {
		task, _ := objectOf(raw)
		return task["id"] != nil && task["title"] != nil
	})
}

// An object is a JSON object whose keys are taken out as they are understood.
// People and models edit these files, so a value may be of any type.
type object map[string]json.RawMessage

func objectOf(raw json.RawMessage) (object, bool) {
	var o object
	err := json.Unmarshal(raw, &o)
	return o, err == nil && o != nil
}

func (o object) take(key string) string { return strings.Join(o.takeList(key), "\n") }

func (o object) takeList(key string) []string {
	defer delete(o, key)
	return texts(o[key])
}

func (o object) takeArray(key string) []json.RawMessage {
	var items []json.RawMessage
	if json.Unmarshal(o[key], &items) == nil {
		delete(o, key)
	}
	return items
}

// takeNote takes Baton's part out of the task's metadata, and leaves the rest.
func (o object) takeNote() note {
	var n note
	if meta, _ := objectOf(o["metadata"]); json.Unmarshal(meta["baton"], &n) == nil {
		delete(meta, "baton")
		o["metadata"] = marshal(meta)
		if len(meta) == 0 {
			delete(o, "metadata")
		}
	}
	return n
}

// texts returns a value, or each value of an array, as text. A number keeps its
// spelling, so that the id 12.10 is not 12.1.
func texts(raw json.RawMessage) []string {
	var items []json.RawMessage
	if json.Unmarshal(raw, &items) != nil {
		items = []json.RawMessage{raw}
	}
	var list []string
	for _, item := range items {
		var text string
		if json.Unmarshal(item, &text) != nil {
			text = strings.TrimSuffix(string(item), ".0")
		}
		if text = strings.TrimSpace(text); text != "" {
			list = append(list, text)
		}
	}
	return list
}
