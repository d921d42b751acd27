package comment

import (
	"cmp"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestACorrectedPlanOpensWithItsRecordOfBatonsText(t *testing.T) {
	body := readFixture(t, "corrected-plan.md")
	stored, err := parseStored(body)
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "corrected-plan.json", stored)
	wantEdits(t, body, "")
	wantEdits(t, strings.Replace(body, "**Approach**", "**Idea**", 1), "", HandEdit{Kind: Overwritten, Typed: "**Idea**"})
}

func TestAPlanWithAFoldedChangeOpens(t *testing.T) {
	state, err := Parse(readFixture(t, "folded-change.md"))
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, "folded-change.json", state)
}

func TestEveryFieldOfThePlanCommentIsInAFixture(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/formats/comment-v1/*.json")
	if err != nil {
		t.Fatal(err)
	}
	fixtures := ""
	for _, path := range paths {
		fixtures += readFixture(t, filepath.Base(path))
	}
	for _, name := range jsonNames(reflect.TypeFor[storedState]()) {
		if !strings.Contains(fixtures, `"`+name+`":`) {
			t.Errorf("no fixture has the field %q: add one, and leave the old ones as they are", name)
		}
	}
}

// jsonNames lists the tagged fields of a type and of all types in it.
func jsonNames(of reflect.Type) (names []string) {
	switch of.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return jsonNames(of.Elem())
	case reflect.Struct:
		for field := range of.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.Anonymous {
				names = append(names, jsonNames(field.Type)...)
			} else if field.IsExported() && name != "-" && name != "imported" { // Only a task file's plan has that.
				names = append(append(names, cmp.Or(name, field.Name)), jsonNames(field.Type)...)
			}
		}
	}
	return names
}
