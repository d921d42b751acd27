package action

import (
	"regexp"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
)

func TestTheManualShowsAPullRequestsRealPlan(t *testing.T) {
	w, _ := shopPull(t, false, shopRename)
	w.SetPermission(reviewer, "write")
	w.SetCheck(1, redTest)
	w.StartThread(reviewer, 1, githubtest.NewThread{Path: "shop/tax.py", Line: 2, Body: "Take the rate as an argument."})
	w.say("/baton plan")
	want := strings.ReplaceAll(strings.ReplaceAll(fromManual(t, "pull-requests.md", `((?:\n>.*)+)`), "\n> ", "\n"), "\n>", "\n")
	wantText(t, regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`).ReplaceAllString(w.comment(1).Body, "$1"), want)
}
