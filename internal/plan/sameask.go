package plan

import (
	"cmp"
	_ "embed"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/terms"
)

//go:embed synonyms.txt
var synonymsText string

// synonyms maps a word to the one that it is read as, or to "-" if it is left out.
var synonyms = sync.OnceValue(func() map[string]string {
	readAs := map[string]string{}
	for line := range strings.Lines(synonymsText) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			for _, word := range words {
				readAs[word] = words[0]
			}
		}
	}
	return readAs
})

// stemsOf returns the stems of a title's words in their order, with one stem for all synonyms.
func stemsOf(title string) []string {
	var stems []string
	for token := range terms.Tokens(title) {
		for word := range terms.Words(token) {
			word = strings.ToLower(word)
			if word = cmp.Or(synonyms()[word], word); word != "-" {
				stems = append(stems, cmp.Or(terms.Term(word), word))
			}
		}
	}
	return stems
}

// addedSimilarity compares an ask with a task that a person or an agent added, and returns 0
// if they are different work. It is stricter than [wording.similarity], because the task
// keeps its own title, so a wrong match would hide the ask.
//
// One title must be the other with few words inserted. So "Add retries" matches "Implement a
// retry", but "Log failed logins" does not match "Block failed logins", nor "CSV to JSON"
// "JSON to CSV". A closed task never stands for an ask that says more.
func addedSimilarity(added, ask *Task, addedStems, askStems []string) float64 {
	minShare := 0.7
	if added.Mode != ask.Mode {
		minShare = 0.85
	}
	shorter, longer := askStems, addedStems
	if len(askStems) > len(addedStems) && !added.Status.Closed() {
		shorter, longer = addedStems, askStems
	}
	share := float64(len(shorter)) / float64(max(len(longer), 1))
	if share < minShare || !isSubsequence(shorter, longer) || shorter[0] != longer[0] {
		return 0
	}
	return share
}

func isSubsequence(words, of []string) bool {
	for _, word := range of {
		if len(words) > 0 && words[0] == word {
			words = words[1:]
		}
	}
	return len(words) == 0
}
