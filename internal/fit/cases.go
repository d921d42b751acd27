package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/baton-action/baton/internal/locate/ranking"
)

// A fixCase is a request, and what its fix changed.
type fixCase struct {
	ID    string `json:"id"`
	Repo  string `json:"repo"`
	Title string `json:"title"`
	Body  string `json:"body"`
	// BaseCommit is the commit before the fix.
	BaseCommit string `json:"base_commit"`
	// Files are the source files that the fix changed, and Lines the first and the last line of
	// each change at BaseCommit, by path. Lines may be missing.
	Files []string            `json:"gold"`
	Lines map[string][][2]int `json:"lines"`
	// MissingBlobs are the paths whose contents the clone lacks.
	MissingBlobs []string `json:"missing_blobs"`
}

var commitHash = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

func readCases(path string) ([]fixCase, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var cases []fixCase
	for decoder := json.NewDecoder(file); decoder.More(); {
		var c fixCase
		if err := decoder.Decode(&c); err != nil {
			return nil, fmt.Errorf("%s, case %d: %w", path, len(cases)+1, err)
		}
		if c.Repo == "" || len(c.Files) == 0 || !commitHash.MatchString(c.BaseCommit) {
			return nil, fmt.Errorf("%s, case %d: give repo, gold, and a hash as base_commit", path, len(cases)+1)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// An example is a case with the search's candidates for it.
type example struct {
	fixCase
	candidates []ranking.File
}

// changesFile reports whether the fix changed the file of an entry of a ranking.
func (e example) changesFile(s ranking.Scored) bool {
	return slices.Contains(e.Files, e.candidates[s.File].Path)
}

// changesPlace reports whether the fix changed a line of the place.
func (e example) changesPlace(s ranking.Scored) bool {
	file := &e.candidates[s.File]
	place := &file.Places[s.Place]
	return slices.ContainsFunc(e.Lines[file.Path], func(change [2]int) bool { return change[0] <= place.End && place.Start <= change[1] })
}
