package githubtest

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const heads = "refs/heads/"

// Files maps paths to their content.
type Files map[string]string

// Removed is the content that deletes a file.
const Removed = "\x00removed"

// Push commits files to a branch and returns the commit. A new branch starts
// at the default branch.
func (s *Server) Push(branch string, files Files) string {
	defer s.lock()()
	return s.push(heads+branch, heads+DefaultBranch, files)
}

func (s *Server) push(ref, start string, files Files) string {
	parent := cmp.Or(s.git.ref(ref), s.git.ref(start))
	sha := s.commit("Update files", overlay(s.git.tree(parent), files), parent)
	s.git.setRef(ref, sha)
	return sha
}

// SetBranch creates a branch at, or forces it to, another branch or a commit.
func (s *Server) SetBranch(name, at string) {
	defer s.lock()()
	sha := s.resolve(at)
	if sha == "" {
		panic("githubtest: there is no branch or commit " + at)
	}
	s.git.setRef(heads+name, sha)
}

// DeleteBranch deletes a branch. Its commits can still be looked up, as on GitHub.
func (s *Server) DeleteBranch(name string) {
	defer s.lock()()
	s.git.setRef(heads+name, "")
}

// Head returns a branch's commit, or "" if there is no such branch.
func (s *Server) Head(branch string) string {
	defer s.lock()()
	return s.git.ref(heads + branch)
}

// resolve returns the commit that a branch or the start of a hash names, or "".
func (s *Server) resolve(name string) string {
	if sha := s.git.ref(heads + strings.TrimPrefix(name, heads)); sha != "" {
		return sha
	}
	if len(name) < 7 || strings.Trim(name, "0123456789abcdef") != "" {
		return ""
	}
	return s.git.find(name)
}

func overlay(tree, files Files) Files {
	result := Files{}
	maps.Copy(result, tree)
	maps.Copy(result, files)
	maps.DeleteFunc(result, func(_, content string) bool { return content == Removed })
	return result
}

// mergeBase returns the newest commit that both have, or "".
func (s *Server) mergeBase(a, b string) string {
	ofA := s.git.ancestry(a)
	for _, sha := range s.git.ancestry(b) {
		if slices.Contains(ofA, sha) {
			return sha
		}
	}
	return ""
}

type change struct{ path, previous, status, was, now string }

// changes returns what head has changed since it left base, by path.
func (s *Server) changes(base, head string) []change {
	before, after := s.git.tree(cmp.Or(s.mergeBase(base, head), base)), s.git.tree(head)
	gone := slices.DeleteFunc(slices.Sorted(maps.Keys(before)), func(path string) bool { _, kept := after[path]; return kept })
	var changes []change
	for _, path := range slices.Sorted(maps.Keys(after)) {
		now := after[path]
		was, existed := before[path]
		moved := slices.IndexFunc(gone, func(old string) bool { return before[old] == now })
		switch {
		case existed && was != now:
			changes = append(changes, change{path: path, status: "modified", was: was, now: now})
		case !existed && moved >= 0:
			changes = append(changes, change{path: path, previous: gone[moved], status: "renamed", was: now, now: now})
			gone = slices.Delete(gone, moved, moved+1)
		case !existed:
			changes = append(changes, change{path: path, status: "added", now: now})
		}
	}
	for _, path := range gone {
		changes = append(changes, change{path: path, status: "removed", was: before[path], now: Removed})
	}
	slices.SortFunc(changes, func(a, b change) int { return strings.Compare(a.path, b.path) })
	return changes
}

// A history holds commits and refs: in memory, or in a bare repository (bare.go).
type history interface {
	ref(name string) string    // "" if there is none
	setRef(name, sha string)   // "" deletes it
	find(prefix string) string // "" if there is no such commit
	commit(tree Files, parents ...string) string
	tree(sha string) Files
	ancestry(sha string) []string // newest first, sha included
}

type memory struct {
	refs    map[string]string
	commits map[string]memoryCommit
}

type memoryCommit struct {
	order    int
	tree     Files
	ancestry []string
}

func newMemory() *memory {
	return &memory{refs: map[string]string{}, commits: map[string]memoryCommit{}}
}

func (m *memory) ref(name string) string       { return m.refs[name] }
func (m *memory) setRef(name, sha string)      { m.refs[name] = sha }
func (m *memory) tree(sha string) Files        { return m.commits[sha].tree }
func (m *memory) ancestry(sha string) []string { return m.commits[sha].ancestry }

func (m *memory) find(prefix string) string {
	for sha := range m.commits {
		if strings.HasPrefix(sha, prefix) {
			return sha
		}
	}
	return ""
}

func (m *memory) commit(tree Files, parents ...string) string {
	sha := hash(fmt.Sprint("commit ", len(m.commits)))
	var older []string
	for _, parent := range parents {
		older = append(older, m.ancestry(parent)...)
	}
	slices.SortFunc(older, func(a, b string) int { return m.commits[b].order - m.commits[a].order })
	m.commits[sha] = memoryCommit{len(m.commits), tree, append([]string{sha}, slices.Compact(older)...)}
	return sha
}

func hash(text string) string { return fmt.Sprintf("%x", sha1.Sum([]byte(text))) }
