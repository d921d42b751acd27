package githubtest

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// GitHub's limits.
const (
	maxListing = 1000
	maxInline  = 1 << 20 // bytes of a file that the contents API still includes
)

func (s *Server) listPulls(c call) reply {
	owner, _, _ := strings.Cut(Repository, "/")
	head := c.FormValue("head")
	return page(s, c, s.selected(c, func(i *issue) bool {
		// GitHub ignores a filter that names no owner.
		return i.IsPull && (!strings.Contains(head, ":") || (!i.pull.fork && head == owner+":"+i.pull.head))
	}), s.listedPull)
}

// missing counts the items that from lacks.
func missing(items, from []string) int {
	return len(slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(from, item) }))
}

func (s *Server) getCommit(c call) reply {
	sha := s.resolve(c.PathValue("ref"))
	switch {
	case sha == "":
		return refuse(http.StatusUnprocessableEntity, "No commit found for SHA: "+c.PathValue("ref"))
	case strings.HasSuffix(c.Header.Get("Accept"), ".sha"):
		return ok(sha)
	}
	return ok(object{"sha": sha})
}

func (s *Server) getRef(c call) reply {
	name := "refs/" + c.PathValue("ref")
	if sha := s.git.ref(name); sha != "" {
		return ok(object{"ref": name, "object": object{"type": "commit", "sha": sha}})
	}
	return notFound()
}

func (s *Server) compare(c call) reply {
	baseName, headName, _ := strings.Cut(c.PathValue("range"), "...")
	base, head := s.resolve(baseName), s.resolve(headName)
	if base == "" || head == "" {
		return notFound()
	}
	if s.mergeBase(base, head) == "" {
		return refuse(http.StatusNotFound, "No common ancestor between "+baseName+" and "+headName+".")
	}
	ofBase, ofHead := s.git.ancestry(base), s.git.ancestry(head)
	ahead, behind, status := missing(ofHead, ofBase), missing(ofBase, ofHead), "diverged"
	switch {
	case base == head:
		status = "identical"
	case ahead == 0:
		status = "behind"
	case behind == 0:
		status = "ahead"
	}
	return ok(object{"status": status, "ahead_by": ahead, "behind_by": behind})
}

func (s *Server) getContents(c call) reply {
	ref := cmp.Or(c.FormValue("ref"), DefaultBranch)
	sha := s.resolve(ref)
	if sha == "" {
		return refuse(http.StatusNotFound, "No commit found for the ref "+ref)
	}
	return s.contents(c, s.git.tree(sha))
}

func (s *Server) contents(c call, tree Files) reply {
	name := strings.Trim(c.PathValue("path"), "/")
	if content, isFile := tree[name]; isFile {
		o := fileObject(name, content)
		o["encoding"], o["content"] = "none", ""
		if len(content) <= maxInline {
			o["encoding"], o["content"] = "base64", wrappedBase64(content)
		}
		s.blobs[hash(content)] = content
		return ok(o)
	}
	children := map[string]object{}
	for file, content := range tree {
		rest, inside := strings.CutPrefix(file, strings.TrimPrefix(name+"/", "/"))
		if child, _, nested := strings.Cut(rest, "/"); inside && nested {
			children[child] = object{"name": child, "path": path.Join(name, child), "type": "dir", "size": 0}
		} else if inside {
			children[child] = fileObject(file, content)
		}
	}
	if len(children) == 0 && name != "" {
		return notFound()
	}
	return ok(lists.Map(lists.First(slices.Sorted(maps.Keys(children)), maxListing), func(name string) object { return children[name] }))
}

func fileObject(name, content string) object {
	return object{"name": path.Base(name), "path": name, "type": "file", "size": len(content), "sha": hash(content)}
}

// wrappedBase64 has GitHub's line breaks.
func wrappedBase64(content string) string {
	var text strings.Builder
	for chunk := range slices.Chunk([]byte(content), 45) {
		text.WriteString(base64.StdEncoding.EncodeToString(chunk) + "\n")
	}
	return text.String()
}

func (s *Server) getBlob(c call) reply {
	content, known := s.blobs[c.PathValue("sha")]
	switch {
	case !known:
		return notFound()
	case strings.HasSuffix(c.Header.Get("Accept"), ".raw"):
		return ok(content)
	}
	return ok(object{"encoding": "base64", "content": wrappedBase64(content), "size": len(content)})
}
