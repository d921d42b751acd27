package history

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/git"
	"github.com/baton-action/baton/internal/lists"
)

// The subjects that GitHub gives the commit that merges a pull request.
var (
	mergeSubject  = regexp.MustCompile(`^Merge pull request #(\d{1,9}) `)
	squashSubject = regexp.MustCompile(`^(.+) \(#(\d{1,9})\)$`)
)

// newChange takes the pull request from the commit's own subject, or else from that of its merge.
func (g gitReader) newChange(commit git.Commit, merges map[string]git.Commit) change {
	merge, isMerged := merges[commit.Hash]
	if !isMerged {
		merge = commit
	}
	ch := change{hash: commit.Hash, landed: point{merge.Hash, merge.Date}, title: commit.Subject, url: g.remote.link("commit", commit.Hash)}
	for _, c := range []git.Commit{commit, merge} {
		if number, title := pullOf(c); number > 0 {
			ch.pull, ch.title, ch.url = number, cmp.Or(title, commit.Subject), g.remote.link("pull", strconv.Itoa(number))
			break
		}
	}
	return ch
}

// pullOf returns the pull request that a commit merged, or zero.
func pullOf(c git.Commit) (number int, title string) {
	var digits string
	if parts := mergeSubject.FindStringSubmatch(c.Subject); parts != nil {
		digits = parts[1]
		title, _, _ = strings.Cut(strings.TrimSpace(c.Body), "\n")
	} else if parts := squashSubject.FindStringSubmatch(c.Subject); parts != nil {
		title, digits = parts[1], parts[2]
	}
	number, _ = strconv.Atoi(digits) // zero without digits
	return number, title
}

// mergesOf returns, by hash, the merge that brought each commit into the head's own
// line of first parents. Commits that were made on that line have none.
func (g gitReader) mergesOf(ctx context.Context, commits []git.Commit) (map[string]git.Commit, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	since, err := git.Log(ctx, g.dir, slices.Concat([]string{g.head, "--not"}, commits[len(commits)-1].Parents, []string{"--"})...)
	unvisited := map[string]git.Commit{}
	for _, c := range since {
		unvisited[c.Hash] = c
	}
	var line []git.Commit
	for c, ok := unvisited[g.head]; ok; c, ok = unvisited[strings.Join(lists.First(c.Parents, 1), "")] {
		line = append(line, c)
		delete(unvisited, c.Hash)
	}
	merges := map[string]git.Commit{}
	for _, merge := range slices.Backward(line) {
		for queue := slices.Clone(merge.Parents); len(queue) > 0; queue = queue[1:] {
			if c, ok := unvisited[queue[0]]; ok {
				delete(unvisited, c.Hash)
				merges[c.Hash], queue = merge, append(queue, c.Parents...)
			}
		}
	}
	return merges, err
}

// A remote is a repository on GitHub.
type remote struct{ host, repository string }

// remotePattern takes only the host and the repository from an address, and so never its credentials.
var remotePattern = regexp.MustCompile(`(?i)^(?:[a-z+]+://)?(?:[^/]*@)?(?:www\.|ssh\.)?(github\.com|[a-z0-9-]+\.ghe\.com)(?::\d+/|[:/]+)([\w.-]+/[\w.-]+?)(?:\.git)?/?$`)

// findRemote prefers "upstream", because in a fork's clone the pull requests are there.
func findRemote(ctx context.Context, dir string) remote {
	for _, name := range []string{"upstream", "origin"} {
		address, _ := git.Output(ctx, dir, "remote", "get-url", name) // it fails if there is no such remote
		if parts := remotePattern.FindStringSubmatch(strings.TrimSpace(address)); parts != nil {
			return remote{strings.ToLower(parts[1]), parts[2]}
		}
	}
	return remote{}
}

// link returns the address of a commit's or a pull request's page, or "" without a remote.
func (r remote) link(kind, id string) string {
	if r.host == "" {
		return ""
	}
	return "https://" + r.host + "/" + r.repository + "/" + kind + "/" + id
}
