package comment

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// A textRecord records the visible text that Baton wrote, as short digests. A later job tells a
// person's edit by it, whatever that job's version, inputs and language are.
type textRecord struct {
	// Lines has a digest for each line that is not blank, in order. A task's line counts as its id.
	Lines []byte `json:"lines,omitempty"`
	// Parts has a digest for each title, each list of tasks to wait for, and each other remark.
	Parts []byte `json:"parts,omitempty"`
}

// digestSize gives one chance in 16 million that an edit is taken for a given line of Baton's.
const digestSize = 3

func digestOf(text string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(text)))
	return string(sum[:digestSize])
}

func splitDigests(joined []byte) []string {
	return lists.Map(slices.Collect(slices.Chunk(joined, digestSize)), func(digest []byte) string { return string(digest) })
}

func titleDigest(id, title string) string { return digestOf(id + " title " + title) }

func waitsDigest(id string, waitsFor []string) string {
	return digestOf(id + " after " + strings.Join(waitsFor, " "))
}

func recordWritten(visible string) textRecord {
	var lines, parts []string
	for text := range strings.Lines(visible) {
		if line, _ := parseLine(text); line.ID != "" {
			lines = append(lines, digestOf(line.ID))
			parts = append(parts, titleDigest(line.ID, line.Title), waitsDigest(line.ID, line.WaitsFor))
			parts = append(parts, lists.Map(line.remarks, digestOf)...)
		} else if strings.TrimSpace(text) != "" {
			lines = append(lines, digestOf(text))
		}
	}
	return textRecord{Lines: []byte(strings.Join(lines, "")), Parts: []byte(strings.Join(lists.Unique(parts), ""))}
}

// align pairs the longest common subsequence of two lists of digests. It returns the index in
// was for each item of now, or -1.
func align(was, now []string) []int {
	pairs := slices.Repeat([]int{-1}, len(now))
	start := 0
	for ; start < min(len(was), len(now)) && was[start] == now[start]; start++ {
		pairs[start] = start
	}
	was = was[start:]
	// Only the lines that can have a pair go into the table, which keeps it small.
	var candidates []int
	isWritten := lists.Set(was)
	for j := start; j < len(now); j++ {
		if isWritten[now[j]] {
			candidates = append(candidates, j)
		}
	}
	// longest[i][k] is the length of the common subsequence of was[i:] and candidates[k:].
	longest := make([][]uint16, len(was)+1)
	for i := len(was); i >= 0; i-- {
		longest[i] = make([]uint16, len(candidates)+1)
		for k := len(candidates) - 1; k >= 0 && i < len(was); k-- {
			longest[i][k] = max(longest[i+1][k], longest[i][k+1])
			if was[i] == now[candidates[k]] {
				longest[i][k] = longest[i+1][k+1] + 1
			}
		}
	}
	for i, k := 0, 0; i < len(was) && k < len(candidates); {
		switch {
		case was[i] == now[candidates[k]]:
			pairs[candidates[k]] = start + i
			i, k = i+1, k+1
		case longest[i+1][k] >= longest[i][k+1]:
			i++
		default:
			k++
		}
	}
	return pairs
}
