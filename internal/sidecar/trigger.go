package sidecar

import "crypto/rand"

// NewTriggerPhrase returns a value for the Claude Code Action's trigger_phrase.
//
// That action looks for the phrase anywhere in the raw text of the event's issue or
// comment, also in a link or an HTML comment, and gives the model what follows it as
// the user's request. This phrase is made after that text was written, so it is never found.
func NewTriggerPhrase() string { return "baton-" + rand.Text() }

// WithTriggerPhrase starts a prompt with the phrase, because the Claude Code Action tells
// the model that only the text with the phrase has its instructions. An empty prompt stays empty.
func WithTriggerPhrase(prompt, phrase string) string {
	if prompt == "" {
		return ""
	}
	return render("trigger", phrase) + "\n\n" + prompt
}
