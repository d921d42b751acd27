package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// A commitNote is what the server knows about a commit besides its files. A commit
// that a real git pushed has none.
type commitNote struct {
	message string
	date    time.Time
}

// commit makes a commit that is later than all earlier ones.
func (s *Server) commit(message string, tree Files, parents ...string) string {
	sha := s.git.commit(tree, parents...)
	s.notes[sha] = commitNote{message, s.stamp().Add(time.Duration(len(s.notes)) * time.Second)}
	return sha
}

// Commit is like Push, with a message.
func (s *Server) Commit(branch, message string, files Files) string {
	defer s.lock()()
	sha := s.push(heads+branch, heads+DefaultBranch, files)
	s.notes[sha] = commitNote{message, s.notes[sha].date}
	return sha
}

// Tag puts an annotated tag on a branch's head or on a commit.
func (s *Server) Tag(name, at string) {
	defer s.lock()()
	if s.tags[name] = s.resolve(at); s.tags[name] == "" {
		panic("githubtest: there is no branch or commit " + at)
	}
}

// aliasedField matches the alias and the name of each field of a blame or history query.
var aliasedField = regexp.MustCompile(`(?m)^(\w+): (?:object\(expression: \$commit\) \{ \.\.\. on Commit \{ )?(\w+)\(`)

// repositoryFields answers fields whose argument is the variable named like their alias.
func (s *Server) repositoryFields(in input) reply {
	fields, failures := object{}, []object{}
	head := s.resolve(in.Variables.text("commit"))
	for _, match := range aliasedField.FindAllStringSubmatch(in.Query, -1) {
		alias, name := match[1], match[2]
		argument := in.Variables.text(alias)
		fields[alias] = nil
		switch {
		case name == "blame" && head != "":
			fields[alias] = object{"blame": object{"ranges": s.blameRanges(head, argument)}}
		case name == "history" && head != "":
			fields[alias] = object{"history": object{"nodes": lists.Map(lists.First(s.fileCommits(head, argument), maxNodes), s.pointObject)}}
		case name == "refs":
			fields[alias] = object{"nodes": s.tagObjects(argument)}
		case name == "object" && s.resolve(argument) != "":
			fields[alias] = s.pointObject(s.resolve(argument))
		case name == "pullRequest":
			if i := s.findIssue(in.Variables.number(alias)); i != nil && i.IsPull {
				fields[alias] = s.commitPullObject(i)
			} else {
				failures = append(failures, object{"type": "NOT_FOUND", "message": fmt.Sprintf("Could not resolve to a PullRequest with the number of %d.", in.Variables.number(alias))})
			}
		}
	}
	answer := object{"data": object{"repository": fields}}
	if len(failures) > 0 {
		answer["errors"] = failures
	}
	return ok(answer)
}

// variables are those of a GraphQL query. One that is missing or of another type is zero.
type variables map[string]json.RawMessage

func (v variables) text(name string) (value string) {
	_ = json.Unmarshal(v[name], &value)
	return value
}

func (v variables) number(name string) (value int) {
	_ = json.Unmarshal(v[name], &value)
	return value
}

// fileCommits returns the commits that gave a file a content that no earlier one had, the newest first.
func (s *Server) fileCommits(head, path string) []string {
	oldestFirst := slices.Clone(s.git.ancestry(head))
	slices.Reverse(oldestFirst)
	withFile := lists.Filter(oldestFirst, func(sha string) bool { return s.git.tree(sha)[path] != "" })
	commits := lists.UniqueBy(withFile, func(sha string) string { return s.git.tree(sha)[path] })
	slices.Reverse(commits)
	return commits
}

// blameRanges gives each line to the oldest commit since which the file has had a line with that text.
func (s *Server) blameRanges(head, path string) []object {
	commits := s.fileCommits(head, path)
	versions := lists.Map(commits, func(sha string) []string { return slices.Collect(strings.Lines(s.git.tree(sha)[path])) })
	ranges, previous := []object{}, ""
	for i, line := range slices.Collect(strings.Lines(s.git.tree(head)[path])) {
		age := 0
		for age+1 < len(commits) && slices.Contains(versions[age+1], line) {
			age++
		}
		if commits[age] != previous {
			ranges, previous = append(ranges, object{"startingLine": i + 1, "commit": s.commitObject(commits[age])}), commits[age]
		}
		ranges[len(ranges)-1]["endingLine"] = i + 1
	}
	return ranges
}

func (s *Server) pointObject(sha string) object {
	return object{"oid": sha, "committedDate": timestamp(cmp.Or(s.notes[sha].date, s.stamp()))}
}

func (s *Server) commitObject(sha string) object {
	pulls := lists.Filter(s.issues, func(i *issue) bool {
		if !i.IsPull {
			return false
		}
		s.follow(i)
		return i.pull.mergeSHA == sha || (slices.Contains(s.git.ancestry(i.pull.headSHA), sha) && !slices.Contains(s.git.ancestry(i.pull.baseSHA), sha))
	})
	o := s.pointObject(sha)
	o["message"], o["url"] = s.notes[sha].message, s.URL+"/"+Repository+"/commit/"+sha
	o["parents"] = object{"totalCount": min(len(s.git.ancestry(sha))-1, 1)} // a merge is never blamed
	o["associatedPullRequests"] = object{"nodes": lists.Map(lists.First(pulls, 1), s.commitPullObject)}
	return o
}

func (s *Server) commitPullObject(i *issue) object {
	o := object{"number": i.Number, "title": i.Title, "url": i.URL, "repository": object{"nameWithOwner": Repository}, "mergeCommit": nil}
	if i.pull.merged {
		o["mergeCommit"] = s.pointObject(i.pull.mergeSHA)
	}
	return o
}

// tagObjects returns the newest tags whose names contain the text.
func (s *Server) tagObjects(text string) []object {
	names := lists.Filter(slices.Sorted(maps.Keys(s.tags)), func(name string) bool { return strings.Contains(name, text) })
	slices.SortStableFunc(names, func(a, b string) int { return s.notes[s.tags[b]].date.Compare(s.notes[s.tags[a]].date) })
	return lists.Map(lists.First(names, maxNodes), func(name string) object {
		return object{"name": name, "target": object{"target": s.pointObject(s.tags[name])}}
	})
}
