// Score measures the planner on a corpus of labelled requests.
//
//	go run ./internal/score [-v] CORPUS.jsonl
//
// A corpus has one [Case] on each line, such as this one, which is wrapped here:
//
//	{"id": "a", "type": "issue", "kind": "feature", "title": "Add export", "body": "- Add a writer\n- Document it",
//	 "work": [{"key": "a writer", "modes": ["code"], "done": false}, {"key": "Document it", "modes": ["docs"], "done": false}],
//	 "not_work": ["I searched"], "before": [[0, 1]]}
//
// The measures are:
//
//   - found: the share of asks that are in a task's title or quote, a step or a criterion.
//     Each of those counts for at most two asks.
//   - noise: the share of the not_work phrases that are in a title, a quote or a step.
//   - mode: the mean of the accuracies for code and for the other modes, so that one answer
//     for all scores 0.50. done is the same for finished and open asks.
//   - order: the share of the before pairs that the plan keeps.
//   - echo: the share of plans in which two task titles repeat the request's.
//   - kind: the macro F1 of the kinds. A corpus that labels only kinds gets only their figures.
//
// With -v, each miss is listed before the figures.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
)

// A Case is one line of a corpus.
type Case struct {
	ID, Title, Body, Kind string
	// Type is "pr" for a pull request.
	Type    string
	Work    []Ask
	NotWork []string `json:"not_work"`
	// Before holds pairs of indexes into Work, the earlier first.
	Before [][2]int
}

// An Ask is a labelled piece of work: a phrase from it, and the modes that suit it.
type Ask struct {
	Key   string
	Modes []string
	Done  bool
}

// roomy keeps grouping out of the figures.
const roomy = 50

func main() {
	verbose := flag.Bool("v", false, "list each miss")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/score [-v] CORPUS.jsonl")
		os.Exit(2)
	}
	corpus, err := os.Open(flag.Arg(0))
	if err == nil {
		err = run(corpus, os.Stdout, *verbose)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "score:", err)
		os.Exit(1)
	}
}

func run(corpus io.Reader, out io.Writer, verbose bool) error {
	var t tally
	for cases := json.NewDecoder(corpus); cases.More(); {
		var c Case
		if err := cases.Decode(&c); err != nil {
			return fmt.Errorf("case %d is not a JSON object of the corpus's form: %w", len(t.kinds)+1, err)
		}
		if c.Kind == "" {
			return fmt.Errorf("case %d has no kind: label every case", len(t.kinds)+1)
		}
		// A request that cannot be planned scores as an empty plan.
		draft, _ := pipeline.NewDraft(pipeline.Sources{Request: request.Input{Title: c.Title, Body: c.Body, PullRequest: c.Type == "pr"}}, planner.Options{MaxSubtasks: roomy})
		p := draft.Plan
		for _, miss := range t.add(c, &p) {
			if verbose {
				fmt.Fprintf(out, "%s\t%s\n", c.ID, miss)
			}
		}
	}
	if len(t.kinds) == 0 {
		return errors.New("the corpus is empty: give one JSON case a line")
	}
	_, err := fmt.Fprintln(out, t.figures())
	return err
}
