package runner

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
)

// act, which runs workflows on a laptop, gives the post step of a Docker action
// neither the saved state nor the inputs' defaults (as of 0.2.87). This file
// makes up for both, so that no caller needs to know.

func (r *Runner) underAct() bool { return r.getenv("ACT") == "true" }

// actInput finds an input under its bare name, where act puts every one,
// defaults included.
func (r *Runner) actInput(name string) string {
	if !r.underAct() {
		return ""
	}
	return r.getenv(name)
}

// actStatePath names a file of this step's own, in a folder that lasts for the
// job. It is "" on a real runner.
func (r *Runner) actStatePath() string {
	state := r.getenv("GITHUB_STATE")
	if !r.underAct() || state == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(state), "baton-state-"+url.PathEscape(r.getenv("GITHUB_ACTION"))+".json")
}

func (r *Runner) saveActState(name, value string) error {
	path := r.actStatePath()
	if path == "" {
		return nil
	}
	r.actSaved[name] = r.redact(value)
	content, err := json.Marshal(r.actSaved)
	if err == nil {
		err = os.WriteFile(path, content, 0o600)
	}
	if err != nil {
		return fmt.Errorf("save the state for the post step under act: %w", err)
	}
	return nil
}

// takeActState returns what the main step saved, or nil in the main step. It
// removes the file, since "act --reuse" keeps the folder for the next job.
func (r *Runner) takeActState() (state map[string]string) {
	path := r.actStatePath()
	if path == "" {
		return nil
	}
	content, err := os.ReadFile(path)
	if err != nil || os.Remove(path) != nil || json.Unmarshal(content, &state) != nil {
		return nil
	}
	return state
}
