package action

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/runner"
	"github.com/baton-action/baton/internal/store"
)

// A receipt is what the main step handed over. It reaches the post step through
// the runner, where the agent cannot change it.
type receipt struct {
	Key     string
	Number  int
	Comment int64
	OnPull  bool
	Command store.Command
	Task    string
	Modes   []string
	// Text is the digest of the text that the agent was given.
	Text string
	// BaseContains names the plan's branches whose code the agent starts from.
	BaseContains []string
	// OpenBranches names the branches that earlier runs had left unmerged.
	OpenBranches []string
	Plan         plan.Plan
}

// The runner passes each saved value as one environment string, which Linux
// caps at 128 KiB, and all of them together at about 2 MiB.
const (
	receiptPart     = 100 << 10
	maxReceiptParts = 14
)

func receiptKey(part int) string { return "receipt_" + strconv.Itoa(part) }

func (r receipt) save(to *runner.Runner) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	parts := slices.Collect(slices.Chunk(base64.StdEncoding.AppendEncode(nil, data), receiptPart))
	if len(parts) > maxReceiptParts {
		return fmt.Errorf("the plan's text is over the limit of %d KiB for a run: split the issue", maxReceiptParts*receiptPart*3/4>>10)
	}
	for i, part := range parts {
		if err := to.SaveState(receiptKey(i), string(part)); err != nil {
			return err
		}
	}
	return nil
}

// loadReceipt returns nil if the main step handed nothing over.
func loadReceipt(from *runner.Runner) (*receipt, error) {
	encoded := ""
	for i := 0; from.State(receiptKey(i)) != ""; i++ {
		encoded += from.State(receiptKey(i))
	}
	if encoded == "" {
		return nil, nil
	}
	var r receipt
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		return nil, fmt.Errorf("the runner did not pass on the main step's state whole (%w): run the job again", err)
	}
	return &r, nil
}
