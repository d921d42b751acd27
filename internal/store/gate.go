package store

// Gate is what the server remembers about the checkout from one finished task to the next.
type Gate struct {
	// Base is the checkout before the work at hand, and nil until the server has looked. Its
	// Dirty files belong to no task: they were there before the run, or the check wrote them.
	Base *GitStatus `json:"base,omitempty"`
	// OwnBranch is the only branch that Baton pushes to. It is empty if the run has none.
	OwnBranch string `json:"own_branch,omitempty"`
	// Baseline is how the check ends without the work at hand.
	Baseline Baseline `json:"baseline,omitempty"`
	// ToldOfBaseline is set once the agent knows that the check fails on the untouched code.
	ToldOfBaseline bool `json:"told_of_baseline,omitempty"`
	// ByProducts are the untracked files that the check is known to write.
	ByProducts []string `json:"by_products,omitempty"`
	// Failures counts, for each task, the attempts to finish it that the check refused.
	Failures map[string]int `json:"failures,omitempty"`
	// Reproduced is set from the moment that the check fails with a new test until it passes.
	Reproduced bool `json:"reproduced,omitempty"`
	// Resumed lists the open tasks that had commits before the run.
	Resumed []string `json:"resumed,omitempty"`
	// HadEditRights lists the tasks whose mode the agent changed from one that may change files.
	// Their changes are still checked.
	HadEditRights []string `json:"had_edit_rights,omitempty"`
	// ChangedFiles are the files that the run's finished tasks changed.
	ChangedFiles []string `json:"changed_files,omitempty"`
	// HasFinishedTask is set once the run has completed a task.
	HasFinishedTask bool `json:"has_finished_task,omitempty"`
	// Signed is what a hook has seen the Claude Code Action commit through GitHub's API.
	Signed SignedFiles `json:"signed,omitzero"`
}

// Baseline is the result of the check on the code before the work at hand. It is empty
// until a failure makes it necessary to know.
type Baseline string

// The results on that code.
const (
	BaselinePasses Baseline = "passes"
	BaselineFails  Baseline = "fails"
)

// SignedFiles are files that were committed on GitHub, and so not in the checkout.
type SignedFiles struct {
	Commits []string `json:"commits,omitempty"`
	// Signatures has each file's signature at the time of its commit.
	Signatures map[string]string `json:"signatures,omitempty"`
}

// Add records a commit of the files, with the signatures that they have now.
func (s *SignedFiles) Add(commit string, paths []string, signature func(path string) string) {
	if s.Signatures == nil {
		s.Signatures = map[string]string{}
	}
	s.Commits = append(s.Commits, commit)
	for _, path := range paths {
		s.Signatures[path] = signature(path)
	}
}
