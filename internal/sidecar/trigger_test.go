package sidecar

import (
	"strings"
	"testing"
)

func TestTriggerPhraseIsNewEachTimeAndStartsThePrompt(t *testing.T) {
	phrase := NewTriggerPhrase()
	if len(phrase) < 30 || phrase == NewTriggerPhrase() {
		t.Errorf("the phrase %q can be guessed", phrase)
	}
	if prompt := WithTriggerPhrase("Do T1.", phrase); !strings.HasPrefix(prompt, phrase+" ") || !strings.HasSuffix(prompt, "\n\nDo T1.") {
		t.Errorf("the prompt is %q", prompt)
	}
	if prompt := WithTriggerPhrase("", phrase); prompt != "" {
		t.Errorf("a job with no command has the prompt %q", prompt)
	}
}
