package orchestrate

import (
	"path/filepath"
	"testing"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/store"
)

func TestTheCheckRunsWhereItWasTyped(t *testing.T) {
	c := newCheckout(t, store.Run{}, task(mode.Code))
	c.Start(t.Context(), Options{Check: gate.Check{Command: "grep -q fixed main.txt", Dir: filepath.Join(c.repo, "src")}})
	c.write("src/main.txt", "fixed")
	if out := c.finishes("T1"); !out.Check.Passed || c.filesOfHead() != "src/main.txt" {
		t.Errorf("got %+v, and a commit of %s", out, c.filesOfHead())
	}
}
