package history

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/terms"
)

const (
	// maxReferences is how many references of each role are looked up.
	maxReferences = 4
	// maxClaimBytes is how far before a reference the words about it can start.
	maxClaimBytes = 80
)

// A reference names a point in the history. One of version, hash and pull is set.
type reference struct {
	version string
	hash    string
	pull    int
	// product is the word before a version, as in "since Python 3.12". It is in lower case.
	product string
}

// claims are what a request says about the history.
type claims struct {
	// good are where the request says that it worked, and bad where the problem began.
	good, bad []reference
	// cited are the commits and the issue or pull request numbers that it names in any way.
	cited []reference
	// isBetween is set if it says "between A and B", and so not that the good one worked.
	isBetween bool
}

func (c claims) all() []reference { return lists.Unique(slices.Concat(c.good, c.bad, c.cited)) }

var (
	referencePattern = regexp.MustCompile(`https?://[^\s)>\]]+|(?:[\w.-]+/[\w.-]+)?#\d{1,9}\b|\b(?:pr|pull request|pull) \d{1,9}\b` +
		`|\bv?\d+(?:\.\d+){1,3}(?:[-.]?(?:alpha|beta|rc|dev|pre|a|b)[-.]?\d*)?\b|\b[0-9a-f]{7,40}\b`)
	linkPattern  = regexp.MustCompile(`^https?://[^/]+/([^/]+/[^/]+)/(?:(?:pull|issues)/(\d{1,9})|commits?/([0-9a-f]{7,40}))\b`)
	markdownLink = regexp.MustCompile(`\[[^\]]*\]\((https?://[^\s)]+/(?:pull|commit)/[^\s)]+)\)|\[([^\]]*)\]\([^\s)]*\)`)
	sentenceEnd  = regexp.MustCompile(`[.!?;]\s|。`)
	lastWord     = regexp.MustCompile(`([a-z][\w.+-]*)(?:\s+|\s*(?:@|==))$`)
	emphasis     = strings.NewReplacer("`", "", "*", "")
)

// readClaims reads the title and the prose of the body. A version counts only with
// words such as "since" or "worked in", so a list of versions claims nothing.
// repository is "owner/name", or empty if links cannot be told to be its own.
func readClaims(r Request, repository string) claims {
	lines := []string{r.Title}
	for l := range bodyLines(r.Body) {
		if !l.isCode && !strings.HasPrefix(l.text, ">") {
			lines = append(lines, l.text)
		}
	}
	var c claims
	for _, text := range lines {
		text = markdownLink.ReplaceAllString(emphasis.Replace(strings.ToLower(text)), "$1$2")
		for _, sentence := range sentenceEnd.Split(text, -1) {
			c.addSentence(sentence, strings.ToLower(repository))
		}
	}
	for _, refs := range []*[]reference{&c.good, &c.bad, &c.cited} {
		others := lists.Filter(*refs, func(ref reference) bool { return ref.pull == 0 || ref.pull != r.Number })
		*refs = lists.First(lists.Unique(others), maxReferences)
	}
	return c
}

// A role is what a sentence says about a reference.
type role int

const (
	mentioned role = iota
	good
	bad
)

func (c *claims) addSentence(sentence, repository string) {
	var (
		previous     reference
		previousRole role
		previousEnd  int
	)
	for _, at := range referencePattern.FindAllStringIndex(sentence, -1) {
		ref, ok := parseReference(sentence[at[0]:at[1]], repository)
		if !ok {
			continue
		}
		before := sentence[max(previousEnd, at[0]-maxClaimBytes):at[0]]
		var r role
		r, ref.product = roleOf(before, sentence[at[1]:])
		if previousRole == good && before != "" && words().Claims.Range.FindString(before) == before {
			r, ref.product = secondOfRange(before, sentence[:previousEnd]), previous.product
		}
		if ref.version == "" {
			ref.product = ""
			c.cited = append(c.cited, ref)
		}
		switch r {
		case good:
			c.good = append(c.good, ref)
			c.isBetween = c.isBetween || strings.Contains(before, "between")
		case bad:
			c.bad = append(c.bad, ref)
		case mentioned:
		}
		previous, previousRole, previousEnd = ref, r, at[1]
	}
}

// secondOfRange tells "between 3.1.2 and 3.1.3" from "works in 3.1.2 and 3.1.3".
func secondOfRange(joint, start string) role {
	if strings.TrimSpace(joint) == "and" && !strings.Contains(start, "between") {
		return good
	}
	return bad
}

// roleOf judges a reference by the text around it. It also returns the name that
// stands directly before the reference, if there is one.
func roleOf(before, after string) (r role, product string) {
	for rest := before; ; {
		if r, named := roleAfter(rest); r != mentioned {
			return r, cmp.Or(product, named)
		}
		word := lastWord.FindStringSubmatchIndex(rest)
		if word == nil {
			break
		}
		if name := rest[word[2]:word[3]]; !words().Fillers[name] {
			if product != "" {
				break
			}
			product = name
		}
		rest = rest[:word[0]]
	}
	if terms.IsStopWord(product) {
		product = ""
	}
	switch patterns := words().Claims; {
	case patterns.GoodAfter.MatchString(after):
		return good, product
	case patterns.BadAfter.MatchString(after):
		return bad, product
	}
	return mentioned, product
}

// roleAfter returns the role of a reference that directly follows the text, and
// the product that the text names, as in "upgraded node to".
func roleAfter(text string) (r role, product string) {
	patterns := words().Claims
	if patterns.BadBefore.MatchString(text) {
		return bad, patterns.BadBefore.product(text)
	}
	if at := patterns.GoodBefore.FindStringIndex(text); at != nil && !patterns.Negation.MatchString(text[:at[0]]) {
		return good, patterns.GoodBefore.product(text)
	}
	return mentioned, ""
}

// parseReference reads a match of referencePattern. It refuses what is in another repository.
func parseReference(text, repository string) (reference, bool) {
	if strings.HasPrefix(text, "http") && strings.Contains(text, "://") {
		link := linkPattern.FindStringSubmatch(text)
		if link == nil || link[1] != repository {
			return reference{}, false
		}
		number, _ := strconv.Atoi(link[2]) // zero for a commit
		return reference{pull: number, hash: link[3]}, number > 0 || link[3] != ""
	}
	if at := strings.LastIndexAny(text, "# "); at >= 0 {
		number, _ := strconv.Atoi(text[at+1:]) // the pattern allows only digits
		isOwn := at == 0 || text[at] == ' ' || text[:at] == repository
		return reference{pull: number}, isOwn && number > 0
	}
	if strings.Contains(text, ".") {
		return reference{version: strings.TrimPrefix(text, "v")}, true
	}
	return reference{hash: text}, true
}
