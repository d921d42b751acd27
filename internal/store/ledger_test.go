package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestLedgerVersion1KeepsEveryField(t *testing.T) {
	const fixture = "../../testdata/formats/ledger-v1"
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(fixture)); err != nil {
		t.Fatal(err)
	}
	var uncommitted []string
	err := Open(dir).UpdateLedger(func(_ *State, ledger *Ledger) error {
		uncommitted = ledger.Work["T1"].Uncommitted
		return nil
	})
	want, _ := os.ReadFile(filepath.Join(fixture, "ledger.json"))
	got, _ := os.ReadFile(filepath.Join(dir, "ledger.json"))
	if err != nil || len(uncommitted) != 1 || !bytes.Equal(got, want) {
		t.Errorf("read %v and wrote %s: %v", uncommitted, got, err)
	}
}
