package comment

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// maxRelatedTitle keeps another thread's title from taking over the sentence that cites it.
const maxRelatedTitle = 90

// shownPlaces returns the plan's places while there is work to do. The model has read the
// code, so in its plan a place is shown only if one of the tasks has that file.
func (r *renderer) shownPlaces() []plan.Place {
	open := r.plan.Open()
	return lists.Filter(r.plan.Places, func(place plan.Place) bool {
		return slices.ContainsFunc(open, func(t *plan.Task) bool {
			return r.plan.PlannedBy != plan.FromAgent || slices.Contains(t.Files, place.Path)
		})
	})
}

// whereToLook lists the places, each with its reason and with the changes to its file.
func (r *renderer) whereToLook() string {
	places := r.shownPlaces()
	if len(places) == 0 {
		return ""
	}
	lines := []string{"**" + r.say("where") + "**"}
	for i, place := range places {
		sentences := []string{r.say("place", r.placeLink(place), Text(place.Reason))}
		if isFirstOfFile := slices.IndexFunc(places, func(other plan.Place) bool { return other.Path == place.Path }) == i; isFirstOfFile {
			sentences = append(sentences, r.changesTo(place.Path, false)...)
		}
		lines = append(lines, "- "+strings.Join(sentences, " "))
	}
	return strings.Join(lines, "\n")
}

// placeLink names a place, as in "`parse` in flags.py:41–58", with a permalink to its lines.
func (r *renderer) placeLink(place plan.Place) string {
	link := r.linesLink(place, item(r.shortPath(place.Path))+":"+strings.ReplaceAll(place.Lines(), "-", "–"))
	if place.Name == "" {
		return link
	}
	return r.say("place_in", Code(place.Name), link)
}

func (r *renderer) linesLink(place plan.Place, label string) string {
	anchor := "#L" + strings.ReplaceAll(place.Lines(), "-", "-L")
	if filekind.Of(place.Path) == filekind.Doc {
		anchor = "?plain=1" + anchor // GitHub shows a rendered page without line numbers.
	}
	return r.blobLink(place.Path, anchor, label)
}

// shortPath returns a file's name. It adds a folder if the name alone says little, and as many as
// it takes to tell the file from the plan's others.
func (r *renderer) shortPath(file string) string {
	parts, shown := strings.Split(file, "/"), 1
	name := path.Base(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	if filekind.Name(file) != stem && filekind.Of(file) == filekind.Code || strings.EqualFold(stem, "readme") {
		shown = 2
	}
	ending := func() string { return strings.Join(parts[max(0, len(parts)-shown):], "/") }
	for shown < len(parts) && slices.ContainsFunc(r.namesakes[name], func(other string) bool {
		return other != file && strings.HasSuffix("/"+other, "/"+ending())
	}) {
		shown++
	}
	return strings.ReplaceAll(ending(), "`", "'")
}

// lastChange folds away a change that only happens to be the first place's last.
func (r *renderer) lastChange() string {
	places := r.shownPlaces()
	if len(places) == 0 {
		return ""
	}
	return collapsed(r.say("last_change"), r.changesTo(places[0].Path, true)...)
}

// changesTo returns a sentence for each change to the file that is background, or for each other one.
func (r *renderer) changesTo(file string, isBackground bool) []string {
	changes := lists.Filter(r.plan.Related, func(related plan.Related) bool {
		return related.Kind != plan.RelatedIssue && related.Path == file && related.Background == isBackground
	})
	return lists.Map(changes, func(change plan.Related) string {
		return r.say("related.change", r.relatedLink(change), Text(change.Reason))
	})
}

// relatedIssues lists the issues that resemble the request.
func (r *renderer) relatedIssues() string {
	issues := lists.Filter(r.plan.Related, func(related plan.Related) bool { return related.Kind == plan.RelatedIssue })
	if len(r.plan.Open()) == 0 {
		return ""
	}
	lines := lists.Map(issues, func(issue plan.Related) string {
		return r.say("related.which", r.relatedLink(issue), Text(issue.Reason))
	})
	if len(lines) < 2 {
		return markdown.Join("", lists.Map(lines, func(line string) string { return r.say("related.one", line) })...)
	}
	return r.say("related.several") + "\n- " + strings.Join(lines, "\n- ")
}

// relatedLink cites another thread or a commit, as in `"Detect the codec" (pull 212)`. Its
// title is not the author's text, so no reference or address in it may become a link.
func (r *renderer) relatedLink(related plan.Related) string {
	title := r.say("related.title", unlinked(shorten.ToChars(related.Title, maxRelatedTitle)))
	if address := withoutBacklink(related.URL); address != "" {
		title = "[" + title + "](" + address + ")"
	}
	return r.say("related."+string(related.Kind), title, r.relatedID(related))
}

func (r *renderer) relatedID(related plan.Related) string {
	switch {
	case related.Kind == plan.RelatedCommit:
		return Code(shortHash(related.Commit))
	case related.Closed && related.Kind == plan.RelatedIssue:
		return r.say("related.closed", strconv.Itoa(related.Number))
	}
	return strconv.Itoa(related.Number)
}

// withoutBacklink returns the address in a form that leaves no cross-reference on the thread
// that it leads to, or "" if it has none. GitHub offers redirect.github.com for that, and
// Enterprise Server has no such host. A link to a commit leaves no reference.
func withoutBacklink(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" {
		return ""
	}
	host := u.Host
	if isCommit := path.Base(path.Dir(u.Path)) == "commit"; !isCommit {
		if host != "github.com" {
			return ""
		}
		host = "redirect.github.com"
	}
	if strings.ContainsAny(host, "()<>\"") {
		return ""
	}
	return u.Scheme + "://" + host + escapePath(u.Path)
}

func shortHash(commit string) string {
	const length = 7
	return commit[:min(len(commit), length)]
}
