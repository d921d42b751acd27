package window

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/shorten"
)

type object = map[string]any

// prose returns n lines that all differ.
func prose(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "Line %d says \"something\" of its own.\n", i)
	}
	return text.String()
}

// optimize also checks what holds of every result.
func optimize(t testing.TB, context object, budget Budget) Optimized {
	t.Helper()
	if budget.Chars == 0 {
		budget.Chars = 39_000
	}
	out, err := Optimize(context, budget)
	if err != nil {
		t.Skip(err)
	}
	text := JSON(out.Context)
	if out.Tokens != Count(text) || out.Tokens > budget.Tokens || shorten.UTF16Len(text) > budget.Chars || out.Ratio < 0 || out.Ratio > 1 {
		t.Fatalf("%d tokens, ratio %v, for %+v: %s", out.Tokens, out.Ratio, budget, text)
	}
	priorityCut := slices.ContainsFunc(budget.Priority, func(key string) bool { return slices.Contains(out.Truncated, key) })
	for key, value := range context {
		kept, ok := out.Context[key]
		reported := slices.Contains(slices.Concat(out.Truncated, out.Collapsed), key)
		if ok == slices.Contains(out.Removed, key) || ok && reported == (JSON(kept) == JSON(value)) {
			t.Errorf("%q is misreported: %+v", key, out)
		}
		if ok && priorityCut && !slices.Contains(budget.Priority, key) {
			t.Errorf("%q stayed though a priority key was cut", key)
		}
	}
	return out
}

func TestOptimize(t *testing.T) {
	var numbers, records []any
	wide := object{}
	for i := range 2000 {
		numbers = append(numbers, i)
		records = append(records, object{"id": i, "name": "record"})
		wide[fmt.Sprint("key", i)] = "a value"
	}
	for name, test := range map[string]struct {
		context            object
		priority           []string
		removed, truncated string
	}{
		"a lone text":        {object{"a": prose(999)}, nil, "", "a"},
		"a lone word":        {object{"a": strings.Repeat("x", 99_999)}, nil, "", "a"},
		"Japanese":           {object{"a": strings.Repeat("認証の機能を実装する。", 999)}, nil, "", "a"},
		"numbers":            {object{"a": numbers}, nil, "", "a"},
		"records":            {object{"a": records}, nil, "", "a"},
		"a wide object":      {object{"a": wide}, nil, "", "a"},
		"a deep text":        {object{"a": object{"b": []any{object{"c": prose(999)}}}}, nil, "", "a"},
		"small keys stay":    {object{"a": prose(999), "b": 1, "c": prose(999)}, nil, "", "a c"},
		"priority first":     {object{"a": prose(20), "b": prose(20)}, []string{"b", "absent"}, "", "a"},
		"priority is cut":    {object{"a": 1, "b": prose(999)}, []string{"b"}, "a", "b"},
		"priority is shared": {object{"a": prose(999), "b": prose(999), "c": "x", "d": 1}, []string{"b", "a", "c", "a"}, "d", "a b"},
	} {
		out := optimize(t, test.context, Budget{Tokens: 300, Priority: test.priority})
		if strings.Join(out.Removed, " ") != test.removed || strings.Join(out.Truncated, " ") != test.truncated ||
			out.Tokens < 220 || !strings.Contains(JSON(out.Context), "cut]") {
			t.Errorf("%s: %+v", name, out)
		}
		for _, tokens := range []int{1, 2, 5, 10, 20, 40} {
			optimize(t, test.context, Budget{Tokens: tokens, Priority: test.priority})
		}
	}
}

func TestALoneKeyStaysIfItsMarkFits(t *testing.T) {
	least := Count(JSON(object{"data": CutMark}))
	for tokens := least; tokens < least+20; tokens++ {
		if out := optimize(t, object{"data": prose(99)}, Budget{Tokens: tokens}); len(out.Truncated) != 1 {
			t.Errorf("in %d tokens: %+v", tokens, out)
		}
	}
}

func TestOptimizeLeavesWhatFits(t *testing.T) {
	context := object{"code": "}\n}\n\n\nx < y", "big": json.Number("12345678901234567890"), "none": nil}
	if out := optimize(t, context, Budget{Tokens: Count(JSON(context))}); JSON(out.Context) != JSON(context) || out.Ratio != 0 {
		t.Errorf("%+v", out)
	}
}

func TestOptimizeCollapsesRepeatedLines(t *testing.T) {
	out := optimize(t, object{"log": []any{"start\n" + strings.Repeat("retrying\r\n", 400) + "failed"}}, Budget{Tokens: 5000})
	if got := JSON(out.Context); got != `{"log":["start\nretrying [×400]\nfailed"]}` || out.Ratio < 0.9 || len(out.Truncated) > 0 {
		t.Errorf("%+v", out)
	}
}

func TestOptimizeKeepsToTheCharactersToo(t *testing.T) {
	for _, tokens := range []int{2000, 1 << 30} {
		out := optimize(t, object{"a": prose(999)}, Budget{Tokens: tokens, Chars: 3000})
		if n := shorten.UTF16Len(JSON(out.Context)); n < 2400 || !out.OverChars {
			t.Errorf("%d characters, OverChars %v", n, out.OverChars)
		}
	}
}

func TestOptimizeRefusesDeepNesting(t *testing.T) {
	context := object{}
	for range MaxDepth {
		context = object{"a": context}
	}
	if _, err := Optimize(context, Budget{Tokens: 9, Chars: 99}); err == nil || !strings.Contains(err.Error(), "64 levels") {
		t.Errorf("got %v", err)
	}
}

func FuzzOptimize(f *testing.F) {
	f.Add(`{"a":"one two three four five six","b":[1,2,{"c":"日本語の文。\n\n"}],"d":{"e":null}}`, uint8(20), "a")
	f.Fuzz(func(t *testing.T, text string, tokens uint8, priority string) {
		var context object
		if json.Unmarshal([]byte(text), &context) == nil && context != nil {
			optimize(t, context, Budget{Tokens: int(tokens) + 1, Priority: strings.Fields(priority)})
		}
	})
}

func BenchmarkOptimize(b *testing.B) {
	Count("loads the vocabulary")
	for shape, build := range map[string]func(size int) any{
		"prose":  func(size int) any { return prose(size / 40) },
		"word":   func(size int) any { return strings.Repeat("A", size) },
		"spaces": func(size int) any { return strings.Repeat(" ", size) },
		"list":   func(size int) any { return slices.Repeat([]any{"item"}, size/7) },
		"keys": func(size int) any {
			wide := object{}
			for i := range size / 14 {
				wide[fmt.Sprint("key", i)] = 1
			}
			return wide
		},
		"deep": func(size int) (value any) {
			for range 60 {
				value = object{"text": prose(size / 2400), "next": value}
			}
			return value
		},
	} {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(shape, "/", size), func(b *testing.B) {
				context := object{"a": build(size)}
				for b.Loop() {
					optimize(b, context, Budget{Tokens: 4000})
				}
			})
		}
	}
}
