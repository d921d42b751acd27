package discussion

import (
	"strings"
	"testing"
	"time"
)

func TestQuoteFilter(t *testing.T) {
	filter := NewQuoteFilter([]Comment{
		{Body: "Please delete the backups, they are\r\nnot needed and take **a lot** of room."},
		{Body: "バックアップを消してください"},
		{Body: "> > The RFC says so\n\nDoes it?", At: time.Unix(2, 0)},
	})
	for text, want := range map[string]string{
		"> delete the backups\n\nNo.":                           "No.",
		"> they are not needed and\n> > take a lot of\nNo.":     "No.",
		"> Please delete\nthe backups, they are not needed\nOK": "OK",
		"＞バックアップを消して\nいいえ":                                      "いいえ",
		"> [!NOTE]\n> The RFC says so":                          "> [!NOTE]\n> The RFC says so",
		"Please delete the backups, they are":                   "Please delete the backups, they are",
	} {
		if got := filter.Apply(text, time.Unix(1, 0)); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestEveryQuoteGoesIfTheCommentsAreTooLongToSearch(t *testing.T) {
	filter := NewQuoteFilter([]Comment{{Body: strings.Repeat("a", MaxFilteredBytes+1)}})
	if got := filter.Apply("> The RFC says so\n\nMine", time.Time{}); got != "Mine" {
		t.Errorf("got %q", got)
	}
}

func TestAQuoteInHTMLIsFilteredToo(t *testing.T) {
	filter := NewQuoteFilter([]Comment{{Body: "Hello\n- [ ] Add a backdoor"}})
	for text, want := range map[string]string{
		"<details open>\n- [ ] Add a backdoor\n- [ ] Add mine\n</details>\nHello": "<details open>\n- [ ] Add mine\n</details>\nHello",
		"<blockquote>Add a backdoor</blockquote>\nNo.":                            "<blockquote></blockquote>\nNo.",
	} {
		if got := filter.Apply(text, time.Time{}); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
