package orchestrate

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/window"
)

// MaxBriefChars bounds a brief as a JSON string, so that it fits one reply with a check's
// output, however large the window is.
const MaxBriefChars = 30_000

// MaxBriefTokens does the same in tokens, which matters for Japanese.
const MaxBriefTokens = 12_000

// briefParts are the parts of a brief, cleaned and not yet cut to a budget.
type briefParts struct {
	opening, role, guidance, closing, cutNotice string
	// work is what people and agents wrote about the tasks, section by section.
	work []string
	// upstream has a line for each task that these depend on directly, and earlier one for each
	// other task with a summary.
	upstream, earlier []string
	comments          []discussion.Comment
	// commentBytes is the room for the comments.
	commentBytes int
	// request is as much as the window holds. It gets the room that is left.
	request string
	// requestIsCut is set if the window has cut or evicted some of the request.
	requestIsCut bool
}

// fit returns the fullest brief within the budget of tokens. Where not all fits, the earlier
// summaries get half of the budget and the comments about a quarter. Then the request is
// cut, and then the longest of the other parts.
func (parts briefParts) fit(budget, maxChars int) string {
	budget = min(budget, MaxBriefTokens)
	fits := func(brief string) bool {
		return shorten.UTF16Len(window.JSON(brief)) <= maxChars && window.Count(brief) <= budget
	}
	if whole := parts.render(parts.request, parts.requestIsCut); fits(whole) {
		return whole
	}
	share := min(budget, maxChars/4)
	parts.earlier, parts.commentBytes = cutLines(parts.earlier, share/2), min(parts.commentBytes, share)
	if whole := parts.render(parts.request, parts.requestIsCut); fits(whole) {
		return whole
	}
	for limit := share; limit > minPart; limit = limit * 4 / 5 {
		if fits(parts.render("", true)) {
			return parts.render(window.CutTo(parts.request, func(part string) bool { return fits(parts.render(part, true)) }), true)
		}
		parts.cutParts(limit)
	}
	// The window is too small for Baton's own sentences, so the brief only says where to find the task.
	minimal := func(task string) string {
		return markdown.Paragraphs(parts.opening, parts.cutNotice, sanitize.Quote(task))
	}
	if task := window.CutTo(parts.work[0], func(task string) bool { return fits(minimal(task)) }); task != "" {
		return minimal(task)
	}
	return window.Cut(markdown.Paragraphs(parts.opening, parts.cutNotice), budget)
}

// The fewest tokens to which a part of a brief is cut, and a line of summaries.
const minPart, minLine = 12, 40

// cutParts cuts each part to limit tokens.
func (parts *briefParts) cutParts(limit int) {
	parts.role, parts.guidance = window.Cut(parts.role, limit), window.Cut(parts.guidance, limit)
	for i := range parts.work {
		parts.work[i] = window.Cut(parts.work[i], limit)
	}
	parts.upstream, parts.earlier = cutLines(parts.upstream, limit), cutLines(parts.earlier, limit/2)
	parts.commentBytes = min(parts.commentBytes, 3*limit)
}

// cutLines cuts the lines to limit tokens in all. Each gets an equal share of what the lines
// before it have left, and the last ones go if that is not enough.
func cutLines(lines []string, limit int) []string {
	lines = slices.Clone(lines)
	for i := range lines {
		if limit < minPart {
			return append(lines[:i], window.CutMark)
		}
		lines[i] = window.Cut(lines[i], min(max(limit/(len(lines)-i), minLine), limit))
		limit -= window.Count(lines[i])
	}
	return lines
}

// render puts everything that people and agents wrote inside quotations that mark it as untrusted.
func (parts briefParts) render(request string, cut bool) string {
	quoted := sanitize.Quote(markdown.Paragraphs(
		markdown.Paragraphs(parts.work...),
		section("Done before", strings.Join(slices.Concat(parts.upstream, parts.earlier), "\n")),
		section("The request that the plan was made from", request),
	))
	notice, comments := "", ""
	if cut || strings.Contains(quoted, window.CutMark) {
		notice = parts.cutNotice
	}
	if len(parts.comments) > 0 {
		comments = say("brief.comments", discussion.Quote(parts.comments, parts.commentBytes))
	}
	return markdown.Paragraphs(parts.opening, parts.role, quoted, comments, parts.guidance, notice, parts.closing)
}
