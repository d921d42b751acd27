// Package runnertest plays the Actions runner for one step: it lays out the
// files and the environment, and reads back what the step wrote as the runner does.
package runnertest

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A Step is the runner's side of one step.
type Step struct {
	// Env is the step's whole environment. A test may change it.
	Env map[string]string

	t testing.TB
}

// New prepares a step of a job that the event started, with an empty
// workspace. env adds to the variables, or replaces them.
func New(t testing.TB, eventName string, payload []byte, env map[string]string) *Step {
	t.Helper()
	s := &Step{t: t, Env: map[string]string{
		"GITHUB_ACTIONS": "true", "GITHUB_EVENT_NAME": eventName, "GITHUB_WORKSPACE": t.TempDir(),
		"GITHUB_RUN_ID": "1", "GITHUB_RUN_ATTEMPT": "1", "GITHUB_JOB": "baton",
	}}
	s.lay(map[string][]byte{"GITHUB_EVENT_PATH": payload})
	maps.Copy(s.Env, env)
	return s
}

// lay writes the files that variables name: these, and empty ones for the step to fill.
func (s *Step) lay(more map[string][]byte) {
	s.t.Helper()
	dir, files := s.t.TempDir(), map[string][]byte{"GITHUB_OUTPUT": nil, "GITHUB_STATE": nil, "GITHUB_STEP_SUMMARY": nil}
	maps.Copy(files, more)
	for variable, content := range files {
		s.Env[variable] = filepath.Join(dir, strings.ToLower(variable))
		if err := os.WriteFile(s.Env[variable], content, 0o644); err != nil {
			s.t.Fatal(err)
		}
	}
}

// SetInput sets one of the action's inputs.
func (s *Step) SetInput(name, value string) { s.Env["INPUT_"+strings.ToUpper(name)] = value }

// Getenv is for runner.New.
func (s *Step) Getenv(name string) string { return s.Env[name] }

// Environ is for exec.Cmd.
func (s *Step) Environ() []string {
	var env []string
	for name, value := range s.Env {
		env = append(env, name+"="+value)
	}
	return env
}

// Post returns the action's post step: the same environment, with the state
// that this step saved and with new files to fill.
func (s *Step) Post() *Step {
	s.t.Helper()
	post := &Step{t: s.t, Env: maps.Clone(s.Env)}
	for name, value := range s.values("GITHUB_STATE") {
		post.Env["STATE_"+name] = value
	}
	post.lay(nil)
	return post
}

// Outputs returns the outputs that the step set.
func (s *Step) Outputs() map[string]string {
	s.t.Helper()
	return s.values("GITHUB_OUTPUT")
}

// Summary returns the step's summary.
func (s *Step) Summary() string {
	s.t.Helper()
	return s.read("GITHUB_STEP_SUMMARY")
}

func (s *Step) read(variable string) string {
	s.t.Helper()
	content, err := os.ReadFile(s.Env[variable])
	if err != nil {
		s.t.Fatal(err)
	}
	return string(content)
}

// values reads a file of name=value and name<<DELIMITER entries. A malformed
// one fails the test, as it would fail the step.
func (s *Step) values(variable string) map[string]string {
	s.t.Helper()
	values := map[string]string{}
	for rest := s.read(variable); rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		name, value, plain := strings.Cut(line, "=")
		if before, delimiter, long := strings.Cut(line, "<<"); long && len(before) < len(name) {
			name = before
			if value, rest, long = strings.Cut(rest, "\n"+delimiter+"\n"); !long {
				s.t.Fatalf("%s: the value of %s has no end", variable, name)
			}
		} else if !plain {
			s.t.Fatalf("%s: malformed line %q", variable, line)
		}
		values[name] = value
	}
	return values
}
