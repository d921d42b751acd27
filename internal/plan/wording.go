package plan

import (
	_ "embed"
	"strings"
	"unicode"
)

// A wording is the weighted words of a task, by which two tasks are compared.
type wording struct {
	// words maps each word to how much it says about the ask.
	words map[string]int
	total int
	// stems has all the words in their order.
	stems []string
	// undoes is set if the ask takes something away.
	undoes bool
}

const (
	subjectWeight = 10 // a word of the subject
	minorWeight   = 3  // the leading verb, or a short word such as "the"
	// stemLength is how many bytes of a word are compared, so that its ending does not count.
	stemLength = 5
)

//go:embed undoing.txt
var undoingWords string

// wordingOf uses the title, since a quote may hold several asks. If someone edited
// the title, only the quote is still in the author's words.
func wordingOf(t *Task) wording {
	text := t.Title
	if t.IsEdited("title") && t.Quote != "" {
		text = t.Quote
	}
	w := wording{words: map[string]int{}, stems: stemsOf(text), undoes: undoes(strings.ToLower(text))}
	inSpacedScript := func(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && r < 0x3000 }
	for i, word := range strings.FieldsFunc(text, func(r rune) bool { return !inSpacedScript(r) }) {
		weight, lower := subjectWeight, strings.ToLower(word)
		if !hasDigit(word) {
			isLeadingVerb := i == 0 && strings.HasPrefix(text, word)
			isShortWord := len(word) <= 3 && word == lower
			if isLeadingVerb || isShortWord {
				weight = minorWeight
			}
			lower = strings.TrimSuffix(lower, "s")
			lower = lower[:min(len(lower), stemLength)]
		}
		w.words[lower] = max(w.words[lower], weight)
	}
	// Japanese has no spaces: its subject is in the kanji and katakana.
	for _, run := range strings.FieldsFunc(text, func(r rune) bool { return r != 'ー' && !unicode.In(r, unicode.Han, unicode.Katakana) }) {
		letters := []rune(run)
		pairs := max(1, len(letters)-1)
		for i := range pairs {
			w.words[string(letters[i:min(i+2, len(letters))])] = max(minorWeight, subjectWeight/pairs)
		}
	}
	for _, weight := range w.words {
		w.total += weight
	}
	return w
}

func anyWord(string) bool { return true }

func hasDigit(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }

// undoes reports whether an ask in lower case takes something away. An English ask
// starts with its verb, and a Japanese one may have it anywhere.
func undoes(text string) bool {
	for line := range strings.Lines(undoingWords) {
		word := strings.TrimSpace(line)
		if word == "" || word[0] == '#' {
			continue
		}
		if strings.HasPrefix(text, word+" ") || word[0] > unicode.MaxASCII && strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// weight returns the weight of the word, or of an abbreviation of it, such as "doc".
func (w wording) weight(word string) int {
	const shortest = 3
	for n := len(word); n >= shortest && !hasDigit(word); n-- {
		if weight := w.words[word[:n]]; weight == subjectWeight {
			return weight
		}
	}
	return w.words[word]
}

// sharedWeight sums the weights of w's words that other has too.
func (w wording) sharedWeight(other wording) int {
	sum := 0
	for word, weight := range w.words {
		sum += min(weight, other.weight(word))
	}
	return sum
}

// commonWeight is the larger of the two shared weights, which abbreviations can make differ.
func (w wording) commonWeight(other wording) int {
	return min(w.total, other.total, max(w.sharedWeight(other), other.sharedWeight(w)))
}

// similarity runs from 0 to 1. An ask that was only made longer stays alike.
//
// "Add X" and "Remove X" are two asks, and so are "Drop Node 18" and "Drop Node
// 20". To take them for one could tick the second with the first, which is worse
// than to list one ask twice.
func (w wording) similarity(other wording) float64 {
	if w.total == 0 || other.total == 0 || w.undoes != other.undoes || w.differsInSubject(other, hasDigit) {
		return 0
	}
	shorter, shared := min(w.total, other.total), w.commonWeight(other)
	similarity := 2 * float64(shared) / float64(w.total+other.total)
	if shared > subjectWeight+minorWeight || shared == shorter && shared >= subjectWeight {
		similarity = max(similarity, 0.75*float64(shared)/float64(shorter))
	}
	return similarity
}

// differsInSubject reports whether each of the two has a subject word that the other
// lacks, as "CSV export" and "JSON export" do. Only words that pass the filter count.
func (w wording) differsInSubject(other wording, filter func(word string) bool) bool {
	lacks := func(a, b wording) bool {
		for word, weight := range a.words {
			if weight > minorWeight && b.weight(word) == 0 && filter(word) {
				return true
			}
		}
		return false
	}
	return lacks(w, other) && lacks(other, w)
}
