package cli

import "testing"

func TestAReleasedBinaryNamesItsOwnAction(t *testing.T) {
	for version, want := range map[string]string{"": "", "v1.2.3": "acme/baton@v1", "v2.0.0-rc.1": "acme/baton@v2.0.0-rc.1"} {
		if got := releasedAction("acme/baton", version); got != want {
			t.Errorf("the release %q writes %q, want %q", version, got, want)
		}
	}
}
