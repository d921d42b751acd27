package window

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/baton-action/baton/internal/shorten"
)

// A member is one key of an object, with what it costs in tokens.
type member struct {
	key         string
	value       any
	name, whole int
}

// allot gives room tokens to the keys of full: to first, then to rest.
func allot(full map[string]any, first, rest []string, room int) map[string]any {
	priority := members(full, first, room)
	cost := 0
	for _, m := range priority {
		cost += m.whole
	}
	if room--; cost > room { // one token is the closing brace
		return share(priority, room, 1)
	}
	least := minUseful
	if len(first) == 0 {
		least = 1
	}
	others := members(full, rest, room)
	slices.SortStableFunc(others, byCost)
	kept := share(others, room-cost, least)
	for _, m := range priority {
		kept[m.key] = m.value
	}
	return kept
}

func members(object map[string]any, keys []string, room int) []member {
	list := make([]member, len(keys))
	for i, key := range keys {
		name := JSON(key) + ":"
		list[i] = member{key: key, value: object[key], name: Count(name), whole: countUpTo(name+JSON(object[key]), room)}
	}
	return list
}

func byCost(a, b member) int { return cmp.Compare(a.whole, b.whole) }

// countUpTo is [Count], but says only "more" of a text that is far past limit.
func countUpTo(text string, limit int) int {
	for n := 16 * (limit + minUseful); n > 0 && n < len(text); n *= 2 {
		if count := Count(shorten.Prefix(text, n)); count > limit+minUseful {
			return count
		}
	}
	return Count(text)
}

// share keeps as many of the members, from the first, as can each have a useful
// part of room. The small ones stay whole, and the large ones are cut to equal
// shares. The first stays as long as least tokens of its value can.
func share(list []member, room, least int) map[string]any {
	n := 0
	for left := room; n < len(list); n++ {
		if left -= min(list[n].whole, list[n].name+minUseful); left < 0 {
			break
		}
	}
	if n == 0 && len(list) > 0 && room-list[0].name >= least {
		n = 1
	}
	kept := make(map[string]any, n)
	for i, m := range slices.SortedStableFunc(slices.Values(list[:n]), byCost) {
		part := room / (n - i)
		if m.whole <= part {
			kept[m.key], room = m.value, room-m.whole
		} else if value, ok := shrink(m.value, part-m.name); ok {
			kept[m.key], room = value, room-m.name-Count(JSON(value))
		}
	}
	return kept
}

// shrink cuts a value to about room tokens, and marks where. It fails for a
// value of which not even the mark fits.
func shrink(value any, room int) (any, bool) {
	var cut any
	switch value := value.(type) {
	case string:
		if cut = CutTo(value, func(s string) bool { return within(JSON(s), room) }); cut == "" && value != "" {
			return nil, false
		}
	case []any:
		cut = shrinkList(value, room)
	case map[string]any:
		cut = shrinkObject(value, room)
	default:
		cut = value
	}
	return cut, room > 0
}

// markRoom is what a mark with a count costs.
const markRoom = 9

func shrinkList(items []any, room int) []any {
	kept := []any{}
	room -= markRoom
	for i, item := range items {
		cost := countUpTo(JSON(item), room)
		if cost > room {
			if part, ok := shrink(item, room); ok && room >= minUseful {
				kept, i = append(kept, part), i+1
			}
			if i < len(items) {
				kept = append(kept, fmt.Sprintf("…[%d more cut]", len(items)-i))
			}
			break
		}
		kept, room = append(kept, item), room-cost
		if _, text := item.(string); !text {
			room-- // a comma joins the token of a quote, and no other
		}
	}
	return kept
}

func shrinkObject(object map[string]any, room int) map[string]any {
	list := members(object, slices.Sorted(maps.Keys(object)), room)
	slices.SortStableFunc(list, byCost)
	kept := share(list, room-markRoom, 1)
	if gone := len(object) - len(kept); gone > 0 {
		kept["…"] = fmt.Sprintf("[%d more cut]", gone)
	}
	return kept
}
