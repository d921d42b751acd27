package window

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/shorten"
)

// MaxDepth bounds the nesting of a context.
const MaxDepth = 64

// A Budget is what a context has to fit, as compact JSON.
type Budget struct {
	Tokens, Chars int
	// Priority lists the keys that get the budget first, the most important first.
	Priority []string
}

// Optimized is a context within its budget. No key is in two of the lists.
type Optimized struct {
	Context map[string]any
	Tokens  int
	// Collapsed keys only had repeated lines replaced by their count.
	Removed, Truncated, Collapsed []string
	// Ratio is the share of the tokens that went.
	Ratio float64
	// OverChars is set if it was Budget.Chars that made some of it go.
	OverChars bool
}

// Optimize fits a decoded JSON object to a budget, which must hold "{}".
//
// Repeated lines are always collapsed. Priority keys are then kept whole if they
// fit, and the others share what is left. If they do not fit, the others go and
// they share the whole budget.
func Optimize(context map[string]any, budget Budget) (Optimized, error) {
	if depth(context) > MaxDepth {
		return Optimized{}, fmt.Errorf("a context is limited to %d levels of nesting: flatten it", MaxDepth)
	}
	full := collapse(context).(map[string]any)
	first := lists.Filter(lists.Unique(budget.Priority), func(key string) bool { _, ok := full[key]; return ok })
	rest := lists.Unique(slices.Concat(first, slices.Sorted(maps.Keys(full))))[len(first):]
	out := fit(full, first, rest, budget)
	out.Ratio = max(0, math.Round(10000*(1-float64(out.Tokens)/float64(Count(JSON(context)))))/10000)
	out.report(context, full)
	return out, nil
}

func fit(full map[string]any, first, rest []string, budget Budget) Optimized {
	out := Optimized{Context: full}
	// Parts are counted one by one, which the whole need not equal, so the whole
	// is measured and the room narrowed until it fits.
	for room, retry := min(budget.Tokens, budget.Chars), false; ; retry = true {
		text := JSON(out.Context)
		chars := shorten.UTF16Len(text)
		out.Tokens = math.MaxInt
		if chars <= budget.Chars {
			out.Tokens = Count(text)
		}
		if out.Tokens <= budget.Tokens || len(out.Context) == 0 {
			break
		}
		switch {
		case retry && chars > budget.Chars:
			room = min(room, Count(text))*budget.Chars/chars - 1
			out.OverChars = true
		case retry:
			room -= out.Tokens - budget.Tokens
		default:
			out.OverChars = budget.Tokens > budget.Chars && chars > budget.Chars
		}
		out.Context = allot(full, first, rest, room)
	}
	if keys := slices.Concat(first, rest); len(out.Context) == 0 && len(keys) > 0 {
		// Counted whole, a key with only the mark can fit where its parts did not.
		bare := map[string]any{keys[0]: CutMark}
		if text := JSON(bare); shorten.UTF16Len(text) <= budget.Chars && within(text, budget.Tokens) {
			out.Context, out.Tokens = bare, Count(text)
		}
	}
	return out
}

func (o *Optimized) report(given, collapsed map[string]any) {
	o.Removed, o.Truncated = []string{}, []string{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		switch kept, ok := o.Context[key]; {
		case !ok:
			o.Removed = append(o.Removed, key)
		case JSON(kept) != JSON(collapsed[key]):
			o.Truncated = append(o.Truncated, key)
		case JSON(kept) != JSON(given[key]):
			o.Collapsed = append(o.Collapsed, key)
		}
	}
}

// JSON returns a value as compact JSON with nothing escaped for HTML, which is
// how a model is shown it. The value must be one that encodes.
func JSON(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func depth(value any) int {
	var children []any
	switch value := value.(type) {
	case []any:
		children = value
	case map[string]any:
		children = slices.Collect(maps.Values(value))
	default:
		return 0
	}
	deepest := 0
	for _, child := range children {
		deepest = max(deepest, depth(child))
	}
	return deepest + 1
}

// collapse returns a copy of value with the repeated lines of its strings collapsed.
func collapse(value any) any {
	switch value := value.(type) {
	case string:
		return collapseLines(value)
	case []any:
		return lists.Map(value, collapse)
	case map[string]any:
		members := make(map[string]any, len(value))
		for key, member := range value {
			members[key] = collapse(member)
		}
		return members
	}
	return value
}

// collapseLines replaces a run of equal lines by one and its count, where that
// saves enough to be worth the mark.
func collapseLines(text string) string {
	var out []string
	lines := strings.Split(text, "\n")
	for len(lines) > 0 {
		line, n := strings.TrimSuffix(lines[0], "\r"), 1
		for n < len(lines) && strings.TrimSuffix(lines[n], "\r") == line {
			n++
		}
		mark := " [×" + strconv.Itoa(n) + "]"
		if (n-1)*(len(strings.TrimSpace(line))+1) > 4*len(mark) {
			out = append(out, line+mark)
		} else {
			out = append(out, lines[:n]...)
		}
		lines = lines[n:]
	}
	return strings.Join(out, "\n")
}
