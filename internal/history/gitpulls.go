package history

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/git"
)

// The subjects that GitHub gives the commit that merges a pull request.
var (
	mergeSubject  = regexp.MustCompile(`^Merge pull request #(\d{1,9}) `)
	squashSubject = regexp.MustCompile(`^(.+) \(#(\d{1,9})\)$`)
)

// newChange takes the pull request from the commit's own subject, or else from the first of its merges that has one.
func (g gitReader) newChange(commit git.Commit, merges []git.Commit) change {
	route := append([]git.Commit{commit}, merges...)
	last := route[len(route)-1]
	ch := change{hash: commit.Hash, landed: point{last.Hash, last.Date}, title: commit.Subject, url: g.remote.link("commit", commit.Hash)}
	for _, c := range route {
		if number, title := pullOf(c); number > 0 {
			ch.pull, ch.title, ch.url = number, cmp.Or(title, commit.Subject), g.remote.link("pull", strconv.Itoa(number))
			ch.landed = point{c.Hash, c.Date}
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

// mergesOf returns, by hash, the merges through which each commit reached the head, the
// earliest first. A commit that was made on the head's own line of first parents has none.
func (g gitReader) mergesOf(ctx context.Context, commits []git.Commit) (map[string][]git.Commit, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	since, err := git.Log(ctx, g.dir, slices.Concat([]string{g.head, "--not"}, commits[len(commits)-1].Parents, []string{"--"})...)
	unvisited, merges := map[string]git.Commit{}, map[string][]git.Commit{}
	for _, c := range since {
		unvisited[c.Hash] = c
	}
	var visitBranch func(tip string, through []git.Commit)
	visitBranch = func(tip string, through []git.Commit) {
		var branch []git.Commit
		for c, ok := unvisited[tip]; ok; c, ok = unvisited[c.Parents[0]] {
			delete(unvisited, c.Hash)
			merges[c.Hash] = through
			if len(c.Parents) == 0 {
				break
			}
			branch = append(branch, c)
		}
		for _, c := range slices.Backward(branch) {
			for _, merged := range c.Parents[1:] {
				visitBranch(merged, append([]git.Commit{c}, through...))
			}
		}
	}
	visitBranch(g.head, nil)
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
