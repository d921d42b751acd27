package githubtest

import "cmp"

// A NewPull describes a pull request to open.
type NewPull struct {
	Title, Body string
	// Head is the branch with the changes, "feature" by default. If it does not
	// exist, it starts at Base.
	Head string
	// Base is the default branch by default.
	Base string
	// Files, if any, are pushed to Head first.
	Files Files
	Draft bool
	// Fork puts Head in the author's own copy of the repository.
	Fork bool
}

func (p *pull) headRef() string {
	if p.fork {
		return "refs/forks/" + p.head
	}
	return heads + p.head
}

// follow brings an open pull request up to date with its branches.
func (s *Server) follow(i *issue) {
	if p := i.pull; p != nil && i.State == "open" {
		p.headSHA = cmp.Or(s.git.ref(p.headRef()), p.headSHA)
		p.baseSHA = cmp.Or(s.git.ref(heads+p.base), p.baseSHA)
	}
}

// OpenPull opens a pull request. For pull_request_target, change the event's Name.
func (s *Server) OpenPull(by string, in NewPull) Event {
	defer s.act(by)()
	p := &pull{draft: in.Draft, fork: in.Fork, head: cmp.Or(in.Head, "feature"), base: cmp.Or(in.Base, DefaultBranch)}
	if len(in.Files) > 0 || s.git.ref(p.headRef()) == "" {
		s.push(p.headRef(), heads+p.base, in.Files)
	}
	return s.issueEvent(by, "opened", s.addIssue(by, in.Title, in.Body, p), nil)
}

// PushPull adds a commit to a pull request.
func (s *Server) PushPull(by string, number int, files Files) Event {
	defer s.act(by)()
	i := s.issue(number)
	s.push(i.pull.headRef(), heads+i.pull.base, files)
	i.UpdatedAt = s.stamp()
	return s.issueEvent(by, "synchronize", i, nil)
}

// MarkReady ends a pull request's time as a draft.
func (s *Server) MarkReady(by string, number int) Event {
	defer s.act(by)()
	i := s.issue(number)
	i.pull.draft, i.UpdatedAt = false, s.stamp()
	return s.issueEvent(by, "ready_for_review", i, nil)
}

// Merge merges a pull request with a merge commit. Its branch stays.
func (s *Server) Merge(by string, number int) Event { return s.merge(by, number, false) }

// Squash is like Merge, but the base does not come to hold the branch's commits.
func (s *Server) Squash(by string, number int) Event { return s.merge(by, number, true) }

func (s *Server) merge(by string, number int, squash bool) Event {
	defer s.act(by)()
	i := s.issue(number)
	s.follow(i)
	p := i.pull
	files := s.changedFiles(p.baseSHA, p.headSHA)
	parents := []string{p.baseSHA, p.headSHA}
	if squash {
		parents = parents[:1]
	}
	p.mergeSHA = s.commit(i.Title, overlay(s.git.tree(p.baseSHA), files), parents...)
	s.git.setRef(heads+p.base, p.mergeSHA)
	p.merged, p.mergedAt, i.State, i.UpdatedAt = true, s.stamp(), "closed", s.stamp()
	return s.issueEvent(by, "closed", i, nil)
}
