package history

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
)

// newProject returns a repository and a request for which every lookup finds something.
func newProject(t *testing.T, options ...githubtest.Option) (hosted, Request) {
	h := newHosted(t, options...)
	h.tag("v3.1.3", h.commit("Add flags", flags("000000")))
	h.tag("v3.1.4", h.commit("Detect the codec", flags("100000")))
	r := Request{Number: 4, Title: "parse_flags crashes since 3.1.4", Body: "```\nValueError: unknown codec\n```", Places: []plan.Place{parseFlags}}
	h.OpenIssue(githubtest.Outsider, "Make parse_flags faster", "")
	h.OpenIssue(githubtest.Outsider, "Codec is ignored", `It fails with "unknown codec".`)
	h.Close(githubtest.Maintainer, 2, "completed")
	h.OpenIssue(githubtest.Outsider, "It crashes with an unknown option since the codec was added", "")
	h.OpenIssue(githubtest.Outsider, r.Title, r.Body)
	h.OpenPull(githubtest.Outsider, githubtest.NewPull{Title: r.Title, Body: r.Body})
	return h, r
}

func TestRelatedIssuesWithAndWithoutHybridSearch(t *testing.T) {
	for requests, options := range map[int][]githubtest.Option{3: nil, 4: {githubtest.Enterprise}} {
		h, r := newProject(t, options...)
		got := h.look(r).Issues
		wantItems(t, got, "Codec is ignored (issue 2) has the same error", "Make parse_flags faster (issue 1) also names `parse_flags`")
		if len(got.Items) != 2 || !got.Items[0].Closed || got.Items[1].Closed || got.Items[0].URL != h.Issue(2).URL {
			t.Errorf("got %+v", got.Items)
		}
		if len(h.Requests()) != requests {
			t.Errorf("it made %v, want %d requests", h.Requests(), requests)
		}
	}
}

func TestARequestWithNothingToLookForCostsNothing(t *testing.T) {
	h, _ := newProject(t)
	got := h.look(Request{Title: "Please add a dark theme", Body: "Error: connection refused"})
	if wantItems(t, got.Issues); len(h.Requests()) > 0 {
		t.Errorf("it made %v", h.Requests())
	}
}

func TestTheRequestCannotSteerTheSearch(t *testing.T) {
	h, _ := newProject(t, githubtest.Enterprise)
	const steer = `x" OR repo:other/secret NOT -label:bug (org:other) AND "y `
	got := h.look(Request{Title: "parse_flags " + strings.Repeat(steer, 9), Body: "Error: codec " + steer + strings.Repeat(" 長い", 300)})
	if len(got.Errors()) > 0 || len(h.Requests()) != 2 {
		t.Fatalf("got %v after %v", got.Errors(), h.Requests())
	}
	for _, request := range h.Requests() {
		for clause := range strings.SplitSeq(request.Query.Get("q"), " OR ") {
			terms, isScoped := strings.CutPrefix(clause, "repo:acme/widgets is:issue ")
			if !isScoped || strings.ContainsAny(strings.Trim(terms, `"`), `":()-/`) || terms != strings.ToLower(terms) {
				t.Errorf("it searched for %s", clause)
			}
		}
	}
}

func TestAFailureIsReportedAndNotRepeated(t *testing.T) {
	for _, fault := range []githubtest.Fault{
		{Status: http.StatusBadGateway}, {Status: http.StatusNotFound}, {Status: http.StatusUnauthorized},
		githubtest.SecondaryLimit(http.StatusForbidden, time.Minute), githubtest.PrimaryLimit(http.StatusTooManyRequests, time.Now().Add(time.Hour)),
	} {
		for skip := range 3 {
			h, r := newProject(t)
			earlier := &plan.Plan{Places: r.Places, Related: h.look(r).Related(nil)}
			fault.Skip = skip
			h.Inject(fault)
			got := h.look(r) // which checks the count of requests and that nothing waits
			if len(got.Errors()) != 1 || len(earlier.Related) != 3 || !slices.Equal(got.Related(earlier), earlier.Related) {
				t.Errorf("status %d at request %d: got %v and %v", fault.Status, skip+1, got.Errors(), sentences(got.Related(earlier)))
			}
		}
	}
}

func TestEarlierItemsAreKeptOnlyWhileTheyMayHold(t *testing.T) {
	h, r := newProject(t, githubtest.WithoutGraphQL)
	moved := parseFlags
	moved.Start++
	earlier := &plan.Plan{Places: []plan.Place{moved}, Related: []plan.Related{{Kind: plan.RelatedPull}, {Kind: plan.RelatedIssue}}}
	r.Title, r.Body = "Nothing rare", ""
	got := h.look(r)
	if !errors.Is(got.Changes.Err, github.ErrUnsupported) || len(got.Related(earlier)) > 0 {
		t.Errorf("got %v and %+v", got.Changes.Err, got.Related(earlier))
	}
}

func TestAnUnknownCommitIsAFailure(t *testing.T) {
	h, r := newProject(t)
	client, err := github.New(h.Config())
	if err != nil {
		t.Fatal(err)
	}
	r.Commit = strings.Repeat("a", 40)
	if got := (GitHub{client}).Look(t.Context(), r); !errors.Is(got.Changes.Err, github.ErrNotFound) || len(got.Issues.Items) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestAServerThatHangsIsGivenUp(t *testing.T) {
	h, r := newProject(t)
	h.Inject(githubtest.Fault{Hang: true, Times: githubtest.Always})
	config := h.Config()
	config.Timeout = 50 * time.Millisecond
	client, err := github.New(config)
	if err != nil {
		t.Fatal(err)
	}
	r.Commit = h.Head("main")
	errs := GitHub{client}.Look(t.Context(), r).Errors()
	if len(errs) != 2 || !strings.Contains(errs[0].Error(), "timed out") || len(h.Requests()) > 2 {
		t.Errorf("got %v after %v", errs, h.Requests())
	}
}
