// Command fit fits the weights of the search from issues whose fixes are known, and judges
// them on repositories that were left out. docs/contributing.md has the data's format, and
// docs/figures.md its sources.
//
//	go run ./internal/fit -cases CASES.jsonl -clones 'clones/{owner}+{name}' -cache DIR -write internal/locate/ranking/weights.yaml
//
// It measures each case once and keeps the features in the cache (extract.go). Then it fits
// each stage of the ranking (train.go, regression.go), and prints the figures (judge.go).
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

type options struct {
	cases, clones, cache, write string
	folds                       int
	remeasure                   bool
}

func main() {
	var o options
	flag.StringVar(&o.cases, "cases", "", "a `file` with one case on each line")
	flag.StringVar(&o.clones, "clones", "", "the `pattern` of each repository's git folder, with {owner} and {name}")
	flag.StringVar(&o.cache, "cache", "", "a `folder` for the trees and their features")
	flag.StringVar(&o.write, "write", "", "the `file` that gets the weights, fitted on all cases")
	flag.IntVar(&o.folds, "folds", 6, "the number of groups of repositories that are left out in turn")
	flag.BoolVar(&o.remeasure, "remeasure", false, "measure the features again, after a change to the search")
	flag.Parse()
	if err := run(context.Background(), o, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, out io.Writer) error {
	if o.cases == "" || o.clones == "" || o.cache == "" {
		return errors.New("give -cases, -clones and -cache")
	}
	cases, err := readCases(o.cases)
	if err != nil {
		return err
	}
	examples, err := measureAll(ctx, cases, o)
	if err != nil {
		return err
	}
	figures, err := crossValidate(examples, o.folds)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%d cases, each judged with its repository left out:\n%s\n", len(examples), figures)
	if o.write == "" {
		return nil
	}
	return os.WriteFile(o.write, []byte(train(examples).YAML()), 0o644)
}
