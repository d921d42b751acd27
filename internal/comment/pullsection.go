package comment

import (
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
)

// The markers around Baton's section of a pull request's description.
const (
	pullMarker    = anyMarker + "pull"
	pullEndMarker = anyMarker + "end -->"
)

// pullMarkerLine matches the section's first line. A marker after a quote mark or within a line is only a copy.
var pullMarkerLine = regexp.MustCompile(`(?m)^` + pullMarker + ` v\d.*\n?`)

// A PullSection is the hidden part of Baton's section of a description.
type PullSection struct {
	// Issue is the number of the issue whose plan the pull request carries out. Anyone who
	// may edit the description can change it.
	Issue int `json:"issue"`
	// Lines has a checksum of each line that Baton wrote, which tells them from a person's.
	Lines []uint32 `json:"lines"`
	// Spent is the cost of the runs on the pull request itself, which the issue's plan does not know.
	Spent Spent `json:"spent,omitzero"`
}

// A splitBody is a pull request's body, cut at the markers of Baton's section.
type splitBody struct {
	above, below string
	// lines are those between the markers, or up to the end if the second marker was deleted.
	lines   []string
	section PullSection
	// err says why the section's hidden part cannot be read.
	err error
}

func splitDescription(body string) (splitBody, bool) {
	at := pullMarkerLine.FindStringIndex(body)
	if at == nil {
		return splitBody{above: body}, false
	}
	d := splitBody{above: body[:at[0]]}
	marker := body[at[0]:at[1]]
	d.section, d.err = unpack[PullSection](pullMarker, marker)
	_, typedAfterMarker, _ := strings.Cut(marker, "-->")
	inside, below, _ := strings.Cut(typedAfterMarker+body[at[1]:], pullEndMarker)
	d.lines, d.below = strings.Split(strings.ReplaceAll(inside, "\r\n", "\n"), "\n"), below
	return d, true
}

func checksum(line string) uint32 { return crc32.ChecksumIEEE([]byte(strings.TrimSpace(line))) }

func checksums(text string) []uint32 {
	var sums []uint32
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			sums = append(sums, checksum(line))
		}
	}
	return sums
}

// typedByPeople returns the section's lines whose checksum is not among written, with their layout.
func (d *splitBody) typedByPeople(written []uint32) string {
	written = slices.Clone(written)
	var blocks, block []string
	endBlock := func() {
		if text := strings.Join(block, "\n"); strings.TrimSpace(text) != "" {
			blocks = append(blocks, strings.Trim(text, "\n"))
		}
		block = nil
	}
	for _, line := range d.lines {
		if i := slices.Index(written, checksum(line)); i >= 0 {
			written = slices.Delete(written, i, i+1)
			endBlock()
		} else {
			block = append(block, line)
		}
	}
	endBlock()
	return markdown.Paragraphs(blocks...)
}

// ParsePullSection reads the hidden part of Baton's section. It reports false if the
// description has no section, or one whose hidden part cannot be read.
func ParsePullSection(body string) (PullSection, bool) {
	d, found := splitDescription(body)
	return d.section, found && d.err == nil
}

// HasPullSection reports whether the description has the marker of Baton's section.
func HasPullSection(body string) bool { return pullMarkerLine.MatchString(body) }

// WithoutPullSection returns a description without what Baton wrote. Lines that a person typed into the section stay.
func WithoutPullSection(body string) string {
	d, found := splitDescription(body)
	if !found {
		return body
	}
	return markdown.Paragraphs(strings.TrimSpace(d.above), d.typedByPeople(d.section.Lines), strings.TrimSpace(d.below))
}

// closingLine closes the issue when the pull request is merged. GitHub knows the keyword only in English.
func closingLine(issue int) string { return "Closes #" + strconv.Itoa(issue) }
