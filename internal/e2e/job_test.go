//go:build e2e && linux

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/runner/runnertest"
)

// runnerUser is the uid of a hosted runner's steps.
const runnerUser = 1001

// A remote is a repository on the fake GitHub that git can push to.
type remote struct {
	*githubtest.Server
	dir  string
	jobs int
}

func newRemote(t *testing.T, files githubtest.Files) *remote {
	t.Helper()
	base := t.TempDir()
	must(t, os.Chmod(filepath.Dir(base), 0o755))
	// The fake's git is root's, and the repository will be the runner user's.
	must(t, os.WriteFile(filepath.Join(base, ".gitconfig"), []byte("[safe]\ndirectory = *\n"), 0o644))
	t.Setenv("HOME", base)
	r := &remote{dir: filepath.Join(base, "widgets.git")}
	r.Server = githubtest.New(t, githubtest.BackedBy(r.dir))
	r.Push(githubtest.DefaultBranch, files)
	return r
}

// A job is one job's folders on a runner, after its checkout.
type job struct {
	t                          *testing.T
	number                     int
	dir, workspace, temp, home string
	// branch is set once the agent's step has started.
	branch string
	// actionPrompt stands in for the Claude Code Action's own, and meter may price the agent's turns.
	actionPrompt string
	meter        *meter
}

func (r *remote) newJob(t *testing.T) *job {
	t.Helper()
	r.jobs++
	dir := t.TempDir()
	j := &job{t: t, number: r.jobs, dir: dir, workspace: dir + "/work/widgets", temp: dir + "/work/_temp", home: dir + "/home"}
	for _, folder := range []string{j.workspace, j.temp + "/_github_home", j.home, filepath.Dir(j.pushScript())} {
		must(t, os.MkdirAll(folder, 0o755))
	}
	must(t, os.WriteFile(j.pushScript(), []byte("#!/bin/sh\nexec git push \"$1\" \"$2\"\n"), 0o755))
	must(t, exec.Command("chown", "-R", fmt.Sprintf("%d:%[1]d", runnerUser), dir, r.dir).Run())
	j.git("clone", "--quiet", r.dir, ".")
	j.git("config", "user.name", "claude[bot]")
	j.git("config", "user.email", "claude@example.com")
	return j
}

func (j *job) pushScript() string { return j.dir + "/claude-code-action/scripts/git-push.sh" }

// command is a later step: not root, and with nothing of the test's environment.
func (j *job) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = j.workspace
	cmd.Env = []string{
		"PATH=" + filepath.Dir(claudeProgram) + ":/usr/local/bin:/usr/bin:/bin",
		"HOME=" + j.home, "TMPDIR=" + j.home, "RUNNER_TEMP=" + j.temp, "GITHUB_WORKSPACE=" + j.workspace,
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: runnerUser, Gid: runnerUser}}
	return cmd
}

func (j *job) run(cmd *exec.Cmd) string {
	j.t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		j.t.Fatalf("%.200s: %v\n%s", cmd, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (j *job) git(args ...string) string {
	j.t.Helper()
	return j.run(j.command("git", args...))
}

// container mounts what the runner does for a Docker action, in a root that has
// nothing else but the binary.
const container = `set -e
mkdir -p proc github/home github/workspace github/workflow github/file_commands
touch baton
mount --bind "$1" baton
mount --bind "$2" github/home
mount --bind "$3" github/workspace
mount --bind "$4" github/workflow
mount --bind "$5" github/file_commands
mount --rbind /proc proc
shift 5
exec unshare --root . --wd /github/workspace "$@"`

// action runs Baton's step, or its post step, as root in such a container.
func (j *job) action(step *runnertest.Step) {
	j.t.Helper()
	event, output := step.Env["GITHUB_EVENT_PATH"], step.Env["GITHUB_OUTPUT"]
	cmd := exec.Command("unshare", "--mount", "sh", "-c", container, "sh",
		batonProgram, j.temp+"/_github_home", j.workspace, filepath.Dir(event), filepath.Dir(output), "/baton", "action")
	cmd.Dir = j.t.TempDir()
	cmd.Env = append(step.Environ(), "PATH="+os.Getenv("PATH"), "HOME=/github/home", "GITHUB_WORKSPACE=/github/workspace",
		"RUNNER_TEMP="+j.temp, "GITHUB_EVENT_PATH=/github/workflow/"+filepath.Base(event), fmt.Sprint("GITHUB_RUN_ID=", j.number))
	for _, variable := range []string{"GITHUB_OUTPUT", "GITHUB_STATE", "GITHUB_STEP_SUMMARY"} {
		cmd.Env = append(cmd.Env, variable+"=/github/file_commands/"+filepath.Base(step.Env[variable]))
	}
	j.t.Log(j.run(cmd))
}

// agent does what the Claude Code Action does for an issue with track_progress:
// it cuts a branch, puts its own rules ahead of claude_args, and starts Claude
// Code with our prompt at the end of its own. allow is the user's own line.
func (j *job) agent(outputs map[string]string, allow string) *session {
	j.t.Helper()
	name := fmt.Sprintf("%sissue-1-20300101-%04d", cmp.Or(outputs["branch_prefix"], "baton/"), j.number)
	j.branch = strings.ToLower(name[:min(len(name), 50)])
	j.git("checkout", "--quiet", cmp.Or(outputs["base_branch"], githubtest.DefaultBranch), "--")
	j.git("checkout", "--quiet", "-b", j.branch)
	return j.startClaude(outputs, allow)
}

// agentOnPull is agent for an open pull request, where the Claude Code Action checks out its branch.
func (j *job) agentOnPull(head string, outputs map[string]string, allow string) *session {
	j.t.Helper()
	j.branch = head
	j.git("checkout", "--quiet", head, "--")
	return j.startClaude(outputs, allow)
}

func (j *job) startClaude(outputs map[string]string, allow string) *session {
	j.t.Helper()
	own := `--permission-mode acceptEdits --allowedTools "Glob,Grep,LS,Read,Bash(git add:*),Bash(git commit:*),Bash(` + j.pushScript() + `:*),Bash(git rm:*)"`
	cmd := j.command(claudeProgram, append([]string{"--print"}, j.split(own+" "+outputs["claude_args"]+"\n"+allow)...)...)
	prompt := cmp.Or(j.actionPrompt, "You were tagged on an issue.")
	if outputs["prompt"] != "" {
		prompt += "\n\n<custom_instructions>\n" + outputs["prompt"] + "\n</custom_instructions>"
	}
	cmd.Stdin, cmd.Env = strings.NewReader(prompt), append(cmd.Env, "GITHUB_TOKEN="+githubtest.Token)
	return startSession(j.t, cmd, j.meter)
}

// split uses the real shell-quote.
func (j *job) split(claudeArgs string) []string {
	j.t.Helper()
	cmd := exec.Command("node", "testdata/split.js")
	cmd.Stdin = strings.NewReader(claudeArgs)
	var args []string
	must(j.t, json.Unmarshal([]byte(j.run(cmd)), &args))
	return args
}
