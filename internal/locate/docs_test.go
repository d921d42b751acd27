package locate

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/request"
)

func TestTheManualStatesTheLimits(t *testing.T) {
	page, err := os.ReadFile("../../docs/files.md")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(page), ",000", "000")
	for row, limit := range map[string]int{
		"looked at | %d |": checkout.MaxEntries, "in all | %d GiB": checkout.MaxTreeBytes >> 30, "One file | %d MiB": checkout.MaxFileBytes >> 20,
		"`CODEOWNERS` | %d |": checkout.MaxPatterns, "together | %d MiB": request.MaxBytes >> 20, "one search | %d |": MaxTerms,
		"request | %d bytes": MaxPath, "`--top` | %d |": MaxTop, "their own | %d |": MaxSearchedTasks, "naming them | %d |": MaxNamedFiles,
		"lines of code | %d KiB": MaxQuotedBytes >> 10, "in one file | %d |": MaxFilePlaces, "for one plan | %d |": MaxDividedFiles, "name a place | %d |": MaxCoveringFiles,
	} {
		if row = fmt.Sprintf(row, limit); !strings.Contains(text, row) {
			t.Errorf("docs/files.md has no row with %q", row)
		}
	}
}
