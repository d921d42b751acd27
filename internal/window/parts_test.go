package window

import (
	"strings"
	"testing"
)

func TestCountInPartsIsAtMostSlightlyHigh(t *testing.T) {
	for _, unit := range []string{
		`{"id":"T12","title":"Add a CSV writer","created_at":"2025-01-02T03:04:05Z"},`, "請求書の消費税を直す。", "It's 3 o'clock,  again.\n", "9f86d081884c7d65", "🙂",
	} {
		text := strings.Repeat(unit, 200)
		if got, exact := CountInParts(text), Count(text); got < exact || got > exact*103/100 {
			t.Errorf("%s: got %d, and the exact count is %d", unit, got, exact)
		}
	}
}
