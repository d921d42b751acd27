package discussion

import (
	"index/suffixarray"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"time"
	"unicode"
)

// A QuoteFilter removes the quotes of certain comments from a text. It cannot recognise a quote
// whose original was deleted or reworded. It compares only letters and
// digits, because a quote may be a part of a line, wrapped anew or stripped of its Markdown.
type QuoteFilter struct {
	comments []Comment
	// index has the letters of all comments, and starts the offset of each in it. Both
	// are made on first use.
	index  *suffixarray.Index
	starts []int
	size   int
}

// MaxFilteredBytes is how much text a [QuoteFilter] searches. With more, it removes every quote.
const MaxFilteredBytes = 4 << 20

// NewQuoteFilter returns a filter for the comments, which are given oldest first with the time of their posting.
func NewQuoteFilter(comments []Comment) *QuoteFilter {
	f := &QuoteFilter{comments: comments}
	for _, c := range comments {
		f.size += len(c.Body)
	}
	return f
}

// minUnmarkedBytes keeps a short answer directly under a quote, such as "No", whose
// letters any text may have.
const minUnmarkedBytes = 20

// Apply returns the text without the quoted lines that repeat a comment from before the
// text was written. A line directly under such a line is a part of the quote even without its own ">",
// and so is one inside <blockquote> or <details>.
func (f *QuoteFilter) Apply(text string, writtenAt time.Time) string {
	var kept strings.Builder
	isRemoved, openElements := false, 0
	for line := range strings.Lines(text) {
		tags := quotingTag().FindAllString(line, -1)
		letters := lettersOf(quotingTag().ReplaceAllString(line, ""))
		isMarked := strings.IndexAny(strings.TrimSpace(line), ">＞") == 0 || openElements+len(tags) > 0
		for _, tag := range tags {
			if strings.HasPrefix(tag, "</") {
				openElements = max(0, openElements-1)
			} else {
				openElements++
			}
		}
		isQuote := isMarked && letters != "" || isRemoved && len(letters) >= minUnmarkedBytes
		if isRemoved = isQuote && f.wasSaid(letters, writtenAt); !isRemoved {
			kept.WriteString(line)
		} else if len(tags) > 0 {
			kept.WriteString(strings.Join(tags, "") + "\n")
		}
	}
	return strings.TrimSpace(kept.String())
}

var quotingTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)</?(?:blockquote|details)\b[^<>]*>`) })

// wasSaid reports whether a comment that was posted by the given time has the letters.
func (f *QuoteFilter) wasSaid(letters string, by time.Time) bool {
	if f.size > MaxFilteredBytes {
		return true
	}
	if f.index == nil {
		var text []byte
		for _, c := range f.comments {
			f.starts, text = append(f.starts, len(text)), append(text, lettersOf(c.Body)+"\n"...)
		}
		f.starts, f.index = append(f.starts, len(text)), suffixarray.New(text)
	}
	const maxMatches = 100 // With so many, one is taken to be early enough.
	matches := f.index.Lookup([]byte(letters), maxMatches)
	firstLater := sort.Search(len(f.comments), func(i int) bool { return f.comments[i].At.After(by) })
	return len(matches) == maxMatches || len(matches) > 0 && slices.Min(matches) < f.starts[firstLater]
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
