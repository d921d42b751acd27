package message

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestValuesAreFilledInOnce(t *testing.T) {
	if got := Catalog("en").Text("comment.place_in", "{1}", "two"); got != "{1} in two" {
		t.Errorf("got %q", got)
	}
	if got := Catalog("xx").Text("comment.all_done"); got != "all done" {
		t.Errorf("an unknown language gave %q", got)
	}
}

func TestEveryLanguageHasEveryText(t *testing.T) {
	placeholder := regexp.MustCompile(`\{\d+\}`)
	values := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
	}
	areas, err := fs.ReadDir(files, Fallback)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range areas {
		area := strings.TrimSuffix(file.Name(), ".yaml")
		for _, language := range Languages() {
			texts := load(language, area)
			for key, english := range load(Fallback, area) {
				if text, ok := texts[key]; !ok || !slices.Equal(values(text), values(english)) {
					t.Errorf("%s/%s: %s is %q, for %q", language, area, key, text, english)
				}
			}
		}
	}
}
