package github

import (
	"context"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// A BlameQuery asks who last changed the lines of some files. It can also ask for
// tags, commits and pull requests, which then cost no request of their own.
type BlameQuery struct {
	// Commit is where the Paths are read.
	Commit string
	Paths  []string
	// TagParts selects, for each of its texts, the newest 100 tags whose names contain it.
	TagParts []string
	// Hashes, which may be abbreviated, and Pulls name commits to look up.
	Hashes []string
	Pulls  []int
}

// A Blame is the answer to a BlameQuery. Tags, hashes and pull requests that do not exist are left out.
type Blame struct {
	ByPath map[string][]BlameRange
	// Tags has the commit of each tag, by the tag's name.
	Tags   map[string]Commit
	ByHash map[string]Commit
	// ByPull has the commit by which each pull request was merged.
	ByPull map[int]Commit
}

// A BlameRange is a run of lines that one commit changed last. Lines count from 1.
type BlameRange struct {
	Start, End int
	Commit     Commit
}

// A Commit is a commit. Outside a BlameRange, only SHA and Date are set.
type Commit struct {
	SHA, Subject, URL string
	Date              time.Time
	// IsRoot is set for a commit without a parent.
	IsRoot bool
	// Pull is the pull request that has the commit, or nil if there is none or the token may not see it.
	Pull *CommitPull
}

// A CommitPull is the pull request of a commit.
type CommitPull struct {
	Number     int
	Title, URL string
	// Merge is the commit by which it was merged. It is zero if there is none yet.
	Merge Commit
}

// The fields of a blame query. In each, %[1]s is both the alias and the variable.
const (
	commitPoint = `... on Commit { oid committedDate }`
	blameField  = `%[1]s: object(expression: $commit) { ... on Commit { blame(path: $%[1]s) { ranges {
  startingLine endingLine
  commit {
    oid committedDate message url parents(first: 1) { totalCount }
    associatedPullRequests(first: 1) { nodes { number title url repository { nameWithOwner } mergeCommit { oid committedDate } } }
  }
} } } }`
	tagsField = `%[1]s: refs(refPrefix: "refs/tags/", query: $%[1]s, first: 100, orderBy: {field: TAG_COMMIT_DATE, direction: DESC}) {
  nodes { name target { ` + commitPoint + ` ... on Tag { target { ` + commitPoint + ` } } } }
}`
	hashField    = `%[1]s: object(expression: $%[1]s) { ` + commitPoint + ` }`
	pullField    = `%[1]s: pullRequest(number: $%[1]s) { mergeCommit { oid committedDate } }`
	historyField = `%[1]s: object(expression: $commit) { ... on Commit { history(path: $%[1]s, first: 100) { nodes { oid } } } }`
)

// Blame answers the query with one attempt at one request. It fails if the first
// path cannot be read, and leaves out any other that cannot.
func (c *Client) Blame(ctx context.Context, in BlameQuery) (Blame, error) {
	q := c.newFieldQuery(in.Commit)
	addFields(q, "blame", "String!", blameField, in.Paths)
	addFields(q, "tags", "String!", tagsField, in.TagParts)
	addFields(q, "hash", "String!", hashField, in.Hashes)
	addFields(q, "pull", "Int!", pullField, in.Pulls)
	fields, err := c.runFieldQuery(ctx, operation{"read who last changed the code", readContents}, q, alias("blame", 0))
	if err != nil {
		return Blame{}, err
	}
	out := Blame{ByPath: map[string][]BlameRange{}, Tags: map[string]Commit{}, ByHash: map[string]Commit{}, ByPull: map[int]Commit{}}
	for i, path := range in.Paths {
		for _, r := range fields[alias("blame", i)].Blame.Ranges {
			out.ByPath[path] = append(out.ByPath[path], BlameRange{r.StartingLine, r.EndingLine, r.Commit.commit(c.Repository())})
		}
	}
	for i := range in.TagParts {
		for _, tag := range fields[alias("tags", i)].Nodes {
			// An annotated tag points to its commit through a tag object.
			for _, target := range []pointJSON{tag.Target.pointJSON, tag.Target.Target} {
				if target.OID != "" {
					out.Tags[tag.Name] = target.commit()
				}
			}
		}
	}
	for i, hash := range in.Hashes {
		if found := fields[alias("hash", i)]; strings.HasPrefix(found.OID, hash) {
			out.ByHash[hash] = found.commit()
		}
	}
	for i, number := range in.Pulls {
		if merge := fields[alias("pull", i)].MergeCommit; merge.OID != "" {
			out.ByPull[number] = merge.commit()
		}
	}
	return out, nil
}

// FileCommits returns the hashes of the last 100 commits that changed each path,
// up to the commit. It makes one attempt at one request.
func (c *Client) FileCommits(ctx context.Context, commit string, paths []string) ([]string, error) {
	q := c.newFieldQuery(commit)
	addFields(q, "history", "String!", historyField, paths)
	fields, err := c.runFieldQuery(ctx, operation{"list the changes to the code", readContents}, q, alias("history", 0))
	var hashes []string
	for i := range paths {
		hashes = append(hashes, lists.Map(fields[alias("history", i)].History.Nodes, func(p pointJSON) string { return p.OID })...)
	}
	return hashes, err
}

type pointJSON struct {
	OID           string
	CommittedDate time.Time
}

func (p pointJSON) commit() Commit { return Commit{SHA: p.OID, Date: p.CommittedDate} }

type blamedJSON struct {
	pointJSON
	Message, URL           string
	Parents                struct{ TotalCount int }
	AssociatedPullRequests struct {
		Nodes []struct {
			Number      int
			Title, URL  string
			Repository  struct{ NameWithOwner string }
			MergeCommit pointJSON
		}
	}
}

func (b blamedJSON) commit(repository string) Commit {
	subject, _, _ := strings.Cut(b.Message, "\n") // messageHeadline would cut a long subject short
	commit := Commit{SHA: b.OID, Subject: subject, URL: b.URL, Date: b.CommittedDate, IsRoot: b.Parents.TotalCount == 0}
	for _, pull := range b.AssociatedPullRequests.Nodes {
		if strings.EqualFold(pull.Repository.NameWithOwner, repository) { // in a fork, it can be the parent's
			commit.Pull = &CommitPull{pull.Number, pull.Title, pull.URL, pull.MergeCommit.commit()}
		}
	}
	return commit
}

// fieldJSON has what any of the fields above can answer.
type fieldJSON struct {
	pointJSON
	Blame struct {
		Ranges []struct {
			StartingLine, EndingLine int
			Commit                   blamedJSON
		}
	}
	Nodes []struct {
		Name   string
		Target struct {
			pointJSON
			Target pointJSON
		}
	}
	MergeCommit pointJSON
	History     struct{ Nodes []pointJSON }
}
