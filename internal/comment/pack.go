package comment

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/textfile"
)

// formatVersion is the version of everything that comments hide.
const formatVersion = 1

// MaxUnpacked bounds the hidden state of one comment, in bytes of JSON.
const MaxUnpacked = 4 << 20

// The markers that Baton's comments and sub-issues start with.
const (
	anyMarker      = "<!-- baton:"
	planMarker     = anyMarker + "plan"
	resultMarker   = anyMarker + "result"
	replyMarker    = anyMarker + "reply"
	subIssueMarker = anyMarker + "task"
)

var (
	// ErrDamaged means that a comment's hidden state cannot be read.
	ErrDamaged = errors.New("the comment's hidden state is damaged")
	// ErrNewer means that a later Baton wrote the comment.
	ErrNewer = errors.New("the comment was written by a newer version of Baton")
	// ErrTooLarge means that no cut makes a comment fit.
	ErrTooLarge = fmt.Errorf("the plan does not fit in a GitHub comment of %d characters", MaxLength)
)

// IsPlan reports whether the body has the marker of a plan comment. Anyone can
// write that, so check the author too.
func IsPlan(body string) bool { return markerIndex(body) >= 0 }

// packedPlan matches a whole marker. "H4sI" is how gzip's header starts in base64.
var packedPlan = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(planMarker + ` v\d+ H4sI[A-Za-z0-9+/=\s]+-->`) })

// markerIndex returns where the plan's marker starts, or -1. A person may have typed a note
// before it. A marker in a quote or in code is only a copy.
func markerIndex(body string) int {
	if strings.HasPrefix(body, planMarker) {
		return 0
	}
	if IsMarked(body) || !strings.Contains(body, planMarker) {
		return -1
	}
	match := packedPlan().FindStringIndex(body)
	if match == nil {
		return -1
	}
	if isCopy(body[:match[0]], body[match[1]:]) {
		return -1
	}
	return match[0]
}

// isCopy reports whether a quote or code that starts before a marker goes on after it. One
// that does not is a note which its writer left open.
func isCopy(before, after string) bool {
	var fence markdown.Fence
	for line := range strings.Lines(before) {
		fence.Next(line)
	}
	if fence.IsOpen() { // The plan's own fences come in pairs.
		return len(lists.Filter(strings.Split(after, "\n"), markdown.OpensFence))%2 == 1
	}
	lineStart := before[strings.LastIndexByte(before, '\n')+1:]
	lineEnd, below, _ := strings.Cut(after, "\n")
	if strings.Count(lineStart, "`")%2 == 1 && strings.Contains(lineEnd, "`") {
		return true
	}
	return strings.HasPrefix(strings.TrimSpace(lineStart), ">") && len(Lines(below)) == 0
}

// splitAtMarker returns the text before a plan comment's marker, and the text after it.
func splitAtMarker(body string) (above, visible string) {
	body = strings.ReplaceAll(body, "\r\n", "\n")
	at := max(0, markerIndex(body))
	marker, visible, closed := strings.Cut(body[at:], "-->")
	if !closed || strings.Contains(marker, "**") { // The marker's end was deleted.
		_, visible, _ = strings.Cut(body[at:], "\n")
	}
	return body[:at], visible
}

// HiddenState returns a plan comment's marker, which differs whenever Baton has written the comment anew.
func HiddenState(body string) string {
	marker, _, _ := strings.Cut(body[max(0, markerIndex(body)):], "-->")
	return marker
}

// IsMarked reports whether the body has any of Baton's markers.
func IsMarked(body string) bool { return strings.HasPrefix(body, anyMarker) }

// pack hides a value in an HTML comment, as base64 of gzipped JSON. That
// alphabet cannot close the comment or mention anyone, and gzip's checksum
// shows damage.
func pack[T any](marker string, value T) (string, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	if len(data) > MaxUnpacked {
		return "", ErrTooLarge
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, err = zipper.Write(data)
	if err := errors.Join(err, zipper.Close()); err != nil {
		return "", err
	}
	return fmt.Sprintf("%s v%d %s -->", marker, formatVersion, base64.StdEncoding.EncodeToString(packed.Bytes())), nil
}

// markerFields returns the fields that follow the marker and the version.
func markerFields(marker, body string) ([]string, error) {
	rest, marked := strings.CutPrefix(body, marker)
	inside, _, closed := strings.Cut(rest, "-->")
	fields := strings.Fields(inside)
	if !marked || len(fields) == 0 {
		return nil, ErrDamaged
	}
	version, err := strconv.Atoi(strings.TrimPrefix(fields[0], "v"))
	switch {
	case err == nil && version > formatVersion:
		return nil, ErrNewer
	case version != formatVersion || !closed:
		return nil, ErrDamaged
	}
	return fields[1:], nil
}

func unpack[T any](marker, body string) (T, error) {
	var value T
	fields, err := markerFields(marker, body)
	if err != nil {
		return value, err
	}
	unzipper, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.Join(fields, ""))))
	if err != nil {
		return value, errors.Join(ErrDamaged, err)
	}
	data, err := textfile.ReadAll(unzipper, MaxUnpacked, fmt.Errorf("it unpacks to more than %d bytes", MaxUnpacked))
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		return value, errors.Join(ErrDamaged, err)
	}
	return value, nil
}
