package comment

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// This file tells Baton's text from a person's in a comment that has no record of what Baton wrote.
// It can take a person's text for Baton's. If the job for that edit was dropped, the text then
// remains only in the comment's edit history.

// guessDamaged takes all text between a note and the footer for Baton's, except a box without an id.
func guessDamaged(visible string) textRecord {
	if _, rest, found := strings.Cut(visible, endOfNote); found {
		visible = endOfNote + rest
	}
	if end := strings.LastIndex(visible, "</sub>"); end >= 0 {
		visible = visible[:end+len("</sub>")]
	}
	return recordWritten(strings.Join(lists.Filter(strings.Split(visible, "\n"), func(text string) bool {
		line, hasBox := parseLine(text)
		return line.ID != "" || !hasBox
	}), "\n"))
}

// guessFirstRelease takes for Baton's only the lines that have a form which the first release
// wrote, and no word that it could not have written. The titles and the order come from the plan, so that an edit of them shows.
func guessFirstRelease(visible string, s *State) textRecord {
	var own, parts []string
	var fence markdown.Fence
	listed := lists.Set(strings.Split(bullets("", slices.Concat(s.Plan.Constraints, s.Plan.Analysis.Questions)), "\n"))
	inDetails, inGraph, known := false, false, firstReleaseVocabulary(s)
	lines := lists.Map(strings.Split(visible, "\n"), strings.TrimSpace)
	for i, text := range lines {
		line, hasBox := parseLine(text)
		inDetails = strings.HasPrefix(text, "<details><summary>") || inDetails && text != "</details>"
		inGraph = fence.Next(text) != markdown.Prose && (inGraph || text == "```mermaid")
		isHeading := i+1 < len(lines) && text != "" && listed[lines[i+1]] && isItem(lines[i+1])
		isDetail := inDetails && isItem(text) && !hasBox
		if line.ID != "" {
			remarks := lists.Filter(lists.Filter(line.remarks, firstReleaseRemark().MatchString), known.covers)
			parts = append(parts, lists.Map(remarks, digestOf)...)
		}
		isInBlock := inGraph || isHeading || isDetail || listed[text]
		hasForm := isInBlock || isFirstReleaseLine(text, s)
		if line.ID != "" || hasForm && known.covers(text) {
			own = append(own, text)
		}
	}
	graph := s.Plan.Graph()
	for _, t := range s.Plan.All() {
		parts = append(parts, taskDigests(t, graph)...)
	}
	return textRecord{Lines: recordWritten(strings.Join(own, "\n")).Lines, Parts: []byte(strings.Join(parts, ""))}
}

var (
	// firstReleaseLine matches the headline, a task's heading, a reason for a block, a link to
	// a branch, and the tags around the details and the footer.
	firstReleaseLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\*\*[^*]+\*\* · .*/10|^\*\*T\d+\b|/compare/\S+\?expand=1\)|^(?:<details><summary>.*</summary>|</details>|<sub>.*</sub>)$`)
	})
	// firstReleaseRemark matches a status, a sub-issue's number and files.
	firstReleaseRemark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\*\*[^*]+\*\*$|^#\d+$|^\S+$|\]\(|, |[(（]`) })
)

// isFirstReleaseLine also takes the notices, if the state has any, and the sentence above several branches.
func isFirstReleaseLine(text string, s *State) bool {
	hasNotices := s.Rebuilt || !s.Revision.IsZero() || len(s.Plan.Warnings) > 0
	if strings.HasPrefix(text, ">") {
		return hasNotices
	}
	return firstReleaseLine().MatchString(text) || text == message.Catalog(s.Plan.Language).Text("comment.compare_several")
}

// taskDigests returns the digests of each way in which the first release showed the task.
func taskDigests(t *plan.Task, graph plan.Graph) []string {
	var waitsFor []string
	if !t.Status.Closed() {
		waitsFor = graph.WaitsFor(t)
	}
	return []string{
		titleDigest(t.ID, readTitle(Text(t.Title))), titleDigest(t.ID, t.Title),
		titleDigest(t.ID, readTitle(Text(shorten.ToChars(t.Title, labelLength)))), waitsDigest(t.ID, waitsFor),
	}
}
