package plan

import (
	"flag"
	"os"
	"testing"
)

// TestMain seeds the property tests. Give -rapid.seed for other cases.
func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil {
		os.Exit(2)
	}
	os.Exit(m.Run())
}
