package ci

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func image(digit string) string { return "ghcr.io/acme/baton@sha256:" + strings.Repeat(digit, 64) }

// A project is a clone, with the real action.yml, of a repository on disk.
type project struct {
	t           *testing.T
	dir, remote string
}

func newProject(t *testing.T) project {
	p := project{t, t.TempDir(), t.TempDir()}
	action, err := os.ReadFile("../action.yml")
	if err == nil {
		err = os.WriteFile(filepath.Join(p.dir, "action.yml"), action, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	p.git("init", "--bare", p.remote)
	p.git("init", "--initial-branch", "main")
	p.git("remote", "add", "origin", p.remote)
	p.git("add", ".")
	p.git("commit", "--message", "Start")
	p.git("push", "origin", "main")
	return p
}

func (p project) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Dir = p.dir
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid",
	}
	return command
}

func (p project) git(args ...string) string { return run(p.t, p.command("git", args...)) }

func (p project) release(version, image string) *exec.Cmd {
	script, err := filepath.Abs("tag-release")
	if err != nil {
		p.t.Fatal(err)
	}
	p.git("switch", "main")
	return p.command("bash", script, version, image)
}

// published returns action.yml as a workflow gets it with that ref.
func (p project) published(ref string) string {
	return p.git("--git-dir", p.remote, "show", ref+":action.yml")
}

func TestReleaseTagNamesTheImageByDigest(t *testing.T) {
	p := newProject(t)
	run(t, p.release("v1.9.0", image("a")))
	run(t, p.release("v1.10.0", image("b")))
	run(t, p.release("v1.9.1", image("c")))
	run(t, p.release("v1.11.0-rc.1", image("d")))

	contains(t, p.published("main"), "image: Dockerfile")
	for ref, digit := range map[string]string{"v1.9.0": "a", "v1.10.0": "b", "v1.9.1": "c", "v1.11.0-rc.1": "d", "v1": "b"} {
		contains(t, p.published(ref), "  image: docker://"+image(digit)+"\n")
	}
	if got := p.git("diff", "--numstat", "main", "v1"); got != "1\t1\taction.yml\n" {
		t.Errorf("the release changes %q", got)
	}
}

func TestPrivateReleaseKeepsTheDockerfile(t *testing.T) {
	p := newProject(t)
	run(t, p.release("v1.0.0", "Dockerfile"))
	for _, ref := range []string{"v1.0.0", "v1"} {
		contains(t, p.published(ref), "  image: Dockerfile\n")
	}
}

func TestReleaseIsRefused(t *testing.T) {
	p := newProject(t)
	run(t, p.release("v1.0.0", image("a")))
	for image, want := range map[string]string{
		"ghcr.io/acme/baton:v1.0.0": "with a digest",
		"ghcr.io/acme/baton@null":   "with a digest",
		strings.ToUpper(image("b")): "lower-case",
		image("b"):                  "already exists",
	} {
		out, err := p.release("v1.0.0", image).CombinedOutput()
		if err == nil {
			t.Errorf("released %s", image)
		}
		contains(t, string(out), want)
	}
	contains(t, p.published("v1"), image("a"))
}
