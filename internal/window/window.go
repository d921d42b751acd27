// Package window counts tokens and makes text fit a budget of them.
//
// [Count] and [Cut] work on text, [Optimize] on a JSON object, and a [Window]
// keeps what briefs are made from.
package window

import (
	"cmp"
	"slices"

	"github.com/baton-action/baton/internal/lists"
)

// minUseful is the fewest tokens worth keeping of a text that has to be cut.
const minUseful = 16

// A Window is what briefs are made from. Its items are in order of age. Its
// size is not stored, since each server that shares it may have another.
type Window struct {
	Items []Item `json:"items"`
}

// An Item is one piece of context.
type Item struct {
	Key      string `json:"key"`
	Text     string `json:"text"`
	Priority int    `json:"priority"`
	// Tokens is the count of Text, kept so that reading needs no tokenizer.
	Tokens int `json:"tokens"`
}

// Put adds the text as the newest item, in place of any with its key, and then
// fits the window to size. An empty text only removes the key.
func (w *Window) Put(key, text string, priority, size int) {
	w.Items = slices.DeleteFunc(w.Items, func(item Item) bool { return item.Key == key })
	if text = Cut(text, size); text != "" {
		w.Items = append(w.Items, Item{Key: key, Text: text, Priority: priority, Tokens: Count(text)})
	}
	w.Fit(size)
}

// Fit evicts until the window is within size: the lowest priority first, then
// the oldest. The last item to go is only cut, if a useful part of it can stay.
func (w *Window) Fit(size int) {
	for over := w.Tokens() - size; over > 0 && len(w.Items) > 0; over = w.Tokens() - size {
		i := slices.Index(w.Items, slices.MinFunc(w.Items, func(a, b Item) int { return a.Priority - b.Priority }))
		item := &w.Items[i]
		if room := item.Tokens - over; room >= minUseful {
			item.Text = Cut(item.Text, room)
			item.Tokens = Count(item.Text)
		} else {
			w.Items = slices.Delete(w.Items, i, i+1)
		}
	}
}

// Text returns the text under key, or "".
func (w *Window) Text(key string) string {
	return cmp.Or(lists.Find(w.Items, func(item Item) bool { return item.Key == key }), &Item{}).Text
}

// Tokens returns how much of the window is in use.
func (w *Window) Tokens() int {
	total := 0
	for _, item := range w.Items {
		total += item.Tokens
	}
	return total
}
