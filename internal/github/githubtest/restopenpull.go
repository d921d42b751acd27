package githubtest

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

// GitHub's limits for a pull request, in characters.
const maxPullTitle, maxPullBody = 256, 65536

// ForbidPulls turns off the setting "Allow GitHub Actions to create and approve pull requests".
func ForbidPulls(o *options) { o.forbidPulls = true }

// WithoutDrafts refuses draft pull requests, as a repository on some of GitHub's plans does.
func WithoutDrafts(o *options) { o.noDrafts = true }

// WithOwnerDefaults gives the owner a repository ".github" with the files.
func WithOwnerDefaults(files Files) Option { return func(o *options) { o.ownerDefaults = files } }

// pullInput is every field that the requests of this file have.
type pullInput struct {
	Title, Head, Base, SHA string
	Body                   *string
	Draft, Force           bool
}

func (c call) pullInput() pullInput {
	var in pullInput
	_ = json.NewDecoder(c.Body).Decode(&in) // what is then missing fails its own check
	return in
}

func (s *Server) createPull(c call) reply {
	in := c.pullInput()
	owner, _, _ := strings.Cut(Repository, "/")
	in.Head = strings.TrimPrefix(in.Head, owner+":")
	body, head, base := *cmp.Or(in.Body, new("")), s.git.ref(heads+in.Head), s.git.ref(heads+in.Base)
	isSame := func(i *issue) bool {
		return i.IsPull && i.State == "open" && i.pull.headRef() == heads+in.Head && i.pull.base == in.Base
	}
	switch {
	case s.options.forbidPulls && c.login == Actions:
		return refuse(http.StatusForbidden, "GitHub Actions is not permitted to create or approve pull requests.")
	case head == "":
		return invalid("head invalid")
	case base == "":
		return invalid("base invalid")
	case strings.TrimSpace(in.Title) == "":
		return invalid("title missing_field")
	case utf8.RuneCountInString(in.Title) > maxPullTitle:
		return invalid("title is too long (maximum is 256 characters)")
	case utf8.RuneCountInString(body) > maxPullBody:
		return invalid("body is too long (maximum is 65536 characters)")
	case slices.ContainsFunc(s.issues, isSame):
		return invalid("A pull request already exists for " + owner + ":" + in.Head + ".")
	case slices.Contains(s.git.ancestry(base), head):
		return invalid("No commits between " + in.Base + " and " + in.Head)
	case in.Draft && s.options.noDrafts:
		return invalid("Draft pull requests are not supported in this repository.")
	}
	return created(s.pullObject(s.addIssue(c.login, in.Title, body, &pull{draft: in.Draft, head: in.Head, base: in.Base})))
}

func (s *Server) updatePull(c call, i *issue) reply {
	if body := c.pullInput().Body; body != nil {
		if utf8.RuneCountInString(*body) > maxPullBody {
			return invalid("body is too long (maximum is 65536 characters)")
		}
		i.Body, i.UpdatedAt = *body, s.stamp()
	}
	return ok(s.pullObject(i))
}

func (s *Server) updateRef(c call) reply {
	name, in := "refs/"+c.PathValue("ref"), c.pullInput()
	was, sha := s.git.ref(name), s.resolve(in.SHA)
	switch {
	case was == "":
		return refuse(http.StatusUnprocessableEntity, "Reference does not exist")
	case sha == "" || sha != in.SHA:
		return refuse(http.StatusUnprocessableEntity, "Object does not exist")
	case !in.Force && !slices.Contains(s.git.ancestry(sha), was):
		return refuse(http.StatusUnprocessableEntity, "Update is not a fast forward")
	}
	s.git.setRef(name, sha)
	return ok(object{"ref": name, "object": object{"type": "commit", "sha": sha}})
}

// mergeBranches takes any file that both sides changed differently for a conflict.
func (s *Server) mergeBranches(c call) reply {
	in := c.pullInput()
	base, head := s.git.ref(heads+in.Base), s.resolve(in.Head)
	switch {
	case base == "":
		return refuse(http.StatusNotFound, "Base does not exist")
	case head == "":
		return refuse(http.StatusNotFound, "Head does not exist")
	case slices.Contains(s.git.ancestry(base), head):
		return reply{status: http.StatusNoContent}
	}
	ours, theirs := s.changedFiles(head, base), s.changedFiles(base, head)
	for path, content := range theirs {
		if other, changed := ours[path]; changed && other != content {
			return refuse(http.StatusConflict, "Merge conflict")
		}
	}
	sha := s.commit("Merge "+in.Head+" into "+in.Base, overlay(s.git.tree(base), theirs), base, head)
	s.git.setRef(heads+in.Base, sha)
	return created(object{"sha": sha})
}

// changedFiles returns the new content of each file that head has changed since it left base.
func (s *Server) changedFiles(base, head string) Files {
	files := Files{}
	for _, c := range s.changes(base, head) {
		files[c.path] = c.now
		if c.previous != "" {
			files[c.previous] = Removed
		}
	}
	return files
}

// MergeWithGit merges the branch head into the branch base as a person does on their machine,
// with resolved as the content of the files that conflict.
func (s *Server) MergeWithGit(base, head string, resolved Files) {
	defer s.lock()()
	ours, theirs := s.resolve(base), s.resolve(head)
	files := s.changedFiles(ours, theirs)
	maps.Copy(files, resolved)
	s.git.setRef(heads+base, s.commit("Merge "+head, overlay(s.git.tree(ours), files), ours, theirs))
}

// Tree returns the files of a branch or a commit.
func (s *Server) Tree(at string) Files {
	defer s.lock()()
	return maps.Clone(s.git.tree(s.resolve(at)))
}

// A PullInfo is what a pull request has besides an issue's fields.
type PullInfo struct {
	Head, Base    string
	Draft, Merged bool
}

// PullInfo returns a pull request as it is now.
func (s *Server) PullInfo(number int) PullInfo {
	defer s.lock()()
	p := s.issue(number).pull
	return PullInfo{Head: p.head, Base: p.base, Draft: p.draft, Merged: p.merged}
}
