package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Commit is one entry of "git log".
type Commit struct {
	Hash string
	// Parents is empty for the first commit, and for the oldest of a shallow clone.
	Parents []string
	// Date is when it was committed.
	Date          time.Time
	Subject, Body string
}

// logOptions give each commit logFields fields, whatever the user's configuration says.
var logOptions = []string{"log", "--no-patch", "--no-show-signature", "--no-textconv", "--encoding=UTF-8", "--format=%x00%H%x00%P%x00%ct%x00%s%x00%b"}

const logFields = 5

// Log returns the commits that "git log" lists for the arguments.
func Log(ctx context.Context, dir string, args ...string) ([]Commit, error) {
	out, err := Output(ctx, dir, slices.Concat(logOptions, args)...)
	var commits []Commit
	for fields := strings.Split(out, "\x00")[1:]; len(fields) >= logFields; fields = fields[logFields:] {
		seconds, _ := strconv.ParseInt(fields[2], 10, 64) // a broken date is the epoch, as in git
		commits = append(commits, Commit{fields[0], strings.Fields(fields[1]), time.Unix(seconds, 0), fields[3], strings.TrimSpace(fields[4])})
	}
	return commits, err
}
