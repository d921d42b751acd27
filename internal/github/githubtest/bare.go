package githubtest

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// bare is a history in a bare git repository.
type bare struct {
	t   testing.TB
	dir string
}

func openBare(t testing.TB, dir string) bare {
	b := bare{t, dir}
	b.must("", "init", "--bare", "--quiet")
	b.must("", "symbolic-ref", "HEAD", heads+DefaultBranch)
	return b
}

func (b bare) git(stdin string, args ...string) (string, error) {
	command := exec.Command("git", append([]string{"--git-dir", b.dir}, args...)...)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"} // nobody's own settings
	command.Stdin = strings.NewReader(stdin)
	out, err := command.Output()
	return string(out), err
}

func (b bare) must(stdin string, args ...string) string {
	out, err := b.git(stdin, args...)
	if err != nil {
		b.t.Errorf("githubtest: git %s: %v", strings.Join(args, " "), err)
	}
	return out
}

func (b bare) ref(name string) string {
	out, _ := b.git("", "show-ref", "--verify", "--hash", name) // it fails if there is none
	return strings.TrimSpace(out)
}

func (b bare) find(prefix string) string {
	out, _ := b.git("", "rev-parse", "--verify", "--quiet", prefix+"^{commit}") // it fails if there is none
	return strings.TrimSpace(out)
}

func (b bare) setRef(name, sha string) {
	b.must("", "update-ref", name, cmp.Or(sha, strings.Repeat("0", 40)))
}

func (b bare) ancestry(sha string) []string {
	return strings.Fields(b.must("", "rev-list", "--topo-order", sha))
}

func (b bare) tree(sha string) Files {
	files := Files{}
	for line := range strings.SplitSeq(b.must("", "ls-tree", "-rz", sha), "\x00") {
		about, path, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fields[1] == "blob" {
			files[path] = b.must("", "cat-file", "blob", fields[2])
		}
	}
	return files
}

func (b bare) commit(tree Files, parents ...string) string {
	const scratch = "refs/githubtest"
	var script strings.Builder
	message := "Commit " + rand.Text() // so that equal trees make different commits
	fmt.Fprintf(&script, "commit %s\ncommitter githubtest <githubtest@example.invalid> now\ndata %d\n%s\n", scratch, len(message), message)
	verb := "from"
	for _, parent := range parents {
		fmt.Fprintf(&script, "%s %s\n", verb, parent)
		verb = "merge"
	}
	script.WriteString("deleteall\n")
	for path, content := range tree {
		fmt.Fprintf(&script, "M 644 inline %s\ndata %d\n%s\n", path, len(content), content)
	}
	b.must(script.String(), "fast-import", "--quiet", "--date-format=now")
	defer b.setRef(scratch, "")
	return b.ref(scratch)
}
