package comment

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// The lengths in a report, in characters.
const (
	reportLineChars   = 300
	reportOutputChars = 3000
)

// Markdown returns the report in at most maxLength UTF-16 units. It shortens the longest texts
// only as far as it must, and says so.
func (report *Report) Markdown(site Site, maxLength int) string {
	r := reportRenderer{Report: report, site: site, tasks: report.tasksByOutcome()}
	for r.maxChars = maxLength; ; {
		text := r.markdown()
		length := shorten.UTF16Len(text)
		if length <= maxLength || r.maxChars == 0 {
			return text
		}
		r.maxChars = int(float64(r.maxChars) * min(0.9, float64(maxLength)/float64(length)))
	}
}

type reportRenderer struct {
	*Report
	site  Site
	tasks reportTasks
	// maxChars bounds each text of the agent's.
	maxChars int
}

func (r *reportRenderer) say(key string, values ...string) string {
	return message.Catalog(r.Plan.Language).Text("report."+key, values...)
}

func (r *reportRenderer) command(words string) string {
	return Code(cmp.Or(r.site.Trigger, "/baton") + " " + words)
}

func (r *reportRenderer) markdown() string {
	untrusted := markdown.Paragraphs(r.output(r.StopDetail), r.lastWords(), r.doneList(), r.untouchedFailure(), r.blockers(), r.answers(), r.planChanges(), r.denials())
	return markdown.Paragraphs(r.headline(), withoutTrigger(untrusted, r.site.Trigger), r.uncheckedNotice(), r.pullRequest(), r.nextStep(), r.costLine())
}

// headline says how the run ended, and counts the tasks.
func (r *reportRenderer) headline() string {
	verdict := "**" + r.say("verdict."+r.verdict()) + "**"
	parts := []string{verdict}
	for _, count := range []struct {
		key   string
		tasks []*plan.Task
	}{{"done", r.tasks.done}, {"skipped", r.tasks.skipped}, {"blocked", r.tasks.blocked}, {"open", r.tasks.open}} {
		if len(count.tasks) > 0 && r.Command != "refine" {
			parts = append(parts, r.say("count."+count.key, strconv.Itoa(len(count.tasks))))
		}
	}
	return markdown.Paragraphs(strings.Join(parts, separator), r.whyStopped())
}

func (r *reportRenderer) verdict() string {
	switch {
	case r.Command == "":
		return "session"
	case r.Command == "refine" && r.Changes.Outline() != nil:
		return "planned"
	case r.Command == "refine" && r.tasks.hasNews():
		return "edited"
	case r.Command == "refine":
		return "unchanged"
	case len(r.tasks.open)+len(r.tasks.blocked) == 0 && r.Stop == "":
		return "finished"
	}
	return "stopped"
}

func (r *reportRenderer) whyStopped() string {
	switch {
	case r.Stop != "":
		return r.say("stop." + string(r.Stop))
	case r.verdict() == "unchanged":
		return r.say("stop.no_plan")
	case r.verdict() != "stopped":
		return ""
	case r.tasks.hasReady:
		return r.say("stop.ended")
	}
	return r.say("stop.blocked")
}

// lastWords quotes the agent where nothing else says why it ended.
func (r *reportRenderer) lastWords() string {
	isUnexplained := r.verdict() == "unchanged" || r.verdict() == "stopped" && r.tasks.hasReady
	if text := r.prose(r.LastWords, reportOutputChars); text != "" && r.Stop == "" && isUnexplained {
		return markdown.Paragraphs(r.say("last_words"), text)
	}
	return ""
}

// prose renders an agent's text, with a remark if it had to be cut.
func (r *reportRenderer) prose(text string, maxChars int) string {
	letters := []rune(text)
	if maxChars = min(maxChars, r.maxChars); len(letters) <= maxChars {
		return prose(text)
	}
	return markdown.Paragraphs(prose(shorten.AtBoundary(text, len(string(letters[:maxChars])))), "*"+r.say("cut")+"*")
}

// output shows the end of a program's output.
func (r *reportRenderer) output(text string) string {
	letters := []rune(strings.TrimSpace(text))
	if len(letters) == 0 {
		return ""
	}
	if excess := len(letters) - min(reportOutputChars, r.maxChars); excess > 0 {
		letters = append([]rune(shorten.Ellipsis), letters[excess:]...)
	}
	return codeBlock("", string(letters))
}

func (r *reportRenderer) untouchedFailure() string {
	wasSeen := lists.Find(r.tasks.done, func(t *plan.Task) bool { return t.Verification == plan.CheckAlreadyFailed }) != nil
	if r.UntouchedFailure == "" && !wasSeen {
		return ""
	}
	return markdown.Paragraphs(r.say("already_failing"), collapsed(r.say("check_output"), r.output(r.UntouchedFailure)))
}

func (r *reportRenderer) uncheckedNotice() string {
	if r.HasCheck || lists.Find(r.tasks.done, func(t *plan.Task) bool { return t.Verification == plan.Unchecked }) == nil {
		return ""
	}
	return r.say("no_check")
}

func (r *reportRenderer) denials() string {
	const maxNamed = 10
	line := func(key string, names []string) string {
		if len(names) == 0 {
			return ""
		}
		named := lists.Map(lists.First(names, maxNamed), Excerpt)
		if len(names) > maxNamed {
			named = append(named, r.say("more", strconv.Itoa(len(names)-maxNamed)))
		}
		return r.say(key, strings.Join(named, ", "))
	}
	return markdown.Paragraphs(line("denied_by_workflow", r.DeniedByWorkflow), line("denied_by_baton", r.DeniedByBaton))
}

func (r *reportRenderer) nextStep() string {
	switch {
	case r.verdict() == "planned" && len(r.Plan.Analysis.Questions) > 0:
		return r.say("next.answer", r.command("refine"), r.command("run"))
	case r.verdict() == "planned" && isAnswered(&r.Plan):
		return r.say("next.confirm", r.command("run"))
	case r.verdict() == "planned":
		return r.say("next.start", r.command("run"))
	case r.verdict() != "stopped" || len(r.tasks.open)+len(r.tasks.blocked) == 0:
		return ""
	case len(r.tasks.blocked) > 0:
		return r.say("next.unblock", r.command(strings.TrimSpace("run "+r.Task)))
	}
	return r.say("next.resume", r.command(strings.TrimSpace("run "+r.Task)))
}

func (r *reportRenderer) costLine() string {
	var parts []string
	switch cost := r.Cost; {
	case cost.USD >= 0.005:
		parts = append(parts, r.say("cost.usd", fmt.Sprintf("%.2f", cost.USD)))
	case cost.USD > 0:
		parts = append(parts, r.say("cost.little"))
	case cost.Tokens > 0:
		parts = append(parts, r.say("cost.tokens", strconv.Itoa(cost.Tokens)))
	case r.Stop != StoppedUnstarted:
		parts = append(parts, r.say("cost.unknown"))
	}
	if r.Cost.Turns == 1 {
		parts = append(parts, r.say("cost.one_turn"))
	} else if r.Cost.Turns > 1 {
		parts = append(parts, r.say("cost.turns", strconv.Itoa(r.Cost.Turns)))
	}
	if elapsed := r.Cost.Elapsed.Round(time.Second); elapsed > 0 {
		parts = append(parts, elapsed.String())
	}
	if r.LogURL != "" {
		parts = append(parts, "["+r.say("log")+"]("+r.LogURL+")")
	}
	if len(parts) == 0 {
		return ""
	}
	return "<sub>" + strings.Join(parts, separator) + "</sub>"
}
