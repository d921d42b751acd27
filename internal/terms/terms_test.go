package terms

import (
	"slices"
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	for text, want := range map[string]string{
		"parsing the headers":          "pars header",
		"parseHeader PARSE_HEADERS":    "pars header pars header",
		"HTTPServer_2 __init__":        "http server init",
		"allowedURLs, URLsFor; IDSet":  "allow url url id set",
		"utf8 returns 404 in 12 ms":    "utf return 404 ms",
		"ログインの場合に認証失敗":                 "ログ グイ イン 認証 証失 失敗",
		"ＡＰＩを ﾃｽﾄ":                     "api テス スト",
		"型がUserIDと違う":                  "型 user id 違",
		"Привет \xff":                  "привет",
		strings.Repeat("a", MaxWord+1): "",
		"":                             "",
	} {
		if got := strings.Join(Of(text), " "); got != want {
			t.Errorf("Of(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzOf(f *testing.F) {
	f.Add("parseHTTPHeaders_v2 のログイン認証 é\xff")
	f.Fuzz(func(t *testing.T, text string) {
		if slices.Contains(Of(text), "") {
			t.Errorf("Of(%q) has an empty term", text)
		}
		for token := range Tokens(text) {
			for word := range Words(token) {
				if word == "" || !strings.Contains(token, word) {
					t.Errorf("%q is not a part of %q", word, token)
				}
			}
		}
	})
}

func TestRootStartsEveryFormOfAWord(t *testing.T) {
	for word := range strings.FieldsSeq("hoping copy copies possibility relational running use using frequency ログ") {
		if root := Root(Term(word)); !strings.HasPrefix(word, root) {
			t.Errorf("%q does not start with its root %q", word, root)
		}
	}
}
