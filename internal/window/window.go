// Package window counts tokens and makes text fit a budget of them.
package window

// A Window is what briefs are made from. Its items are in order of age.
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
