package history

import (
	"fmt"
	"strings"
	"testing"
)

func TestClaims(t *testing.T) {
	for body, want := range map[string]string{
		"It worked fine in v3.1.3, and crashes since 3.1.4.":                    "good 3.1.3, bad 3.1.4",
		"Last good version: `2.0`":                                              "good 2.0",
		"2.0.1 works, but 2.1.0-rc.1 broke it":                                  "good 2.0.1, bad 2.1.0-rc.1",
		"After upgrading from version 1.2 to 1.4":                               "good 1.2, bad 1.4",
		"It broke between 1.2 and 1.4":                                          "good 1.2, bad 1.4",
		"It works in 1.2 and 1.3":                                               "good 1.2, good 1.3",
		"It works with 1.2, but not with 1.4":                                   "good 1.2, bad 1.4",
		"Downgrading to 1.2 helps":                                              "good 1.2",
		"It worked before 1.4":                                                  "bad 1.4",
		"Since Python 3.12":                                                     "bad python 3.12",
		"After upgrading node from 18.1 to 20.1":                                "good node 18.1, bad node 20.1",
		"3.1.4 以降で落ちます":                                                         "bad 3.1.4",
		"It does not work in 3.1.3":                                             "",
		"It doesn't seem to work with 3.1.3":                                    "",
		"It stopped working in 3.1.3":                                           "bad 3.1.3",
		"Version: 3.1.3\nOS: Ubuntu 22.04":                                      "",
		"```\ndeprecated since 3.1.3, see #4\n```":                              "",
		"> since 3.1.3\n<!-- since 3.1.4 -->":                                   "",
		"I bisected it to 1a2b3c4d":                                             "bad 1a2b3c4d, cited 1a2b3c4d",
		"Since [this](https://github.com/acme/widgets/pull/12)":                 "bad #12, cited #12",
		"See PR 12, acme/widgets#13 and #7":                                     "cited #12, cited #13",
		"Since other/repo#12 and https://github.com/other/repo/commit/1a2b3c4d": "",
	} {
		c := readClaims(Request{Body: body, Number: 7}, "acme/widgets")
		var got []string
		for i, refs := range [][]reference{c.good, c.bad, c.cited} {
			for _, ref := range refs {
				text := strings.TrimSpace(ref.product + " " + ref.version + ref.hash)
				if ref.pull > 0 {
					text = fmt.Sprint("#", ref.pull)
				}
				got = append(got, []string{"good ", "bad ", "cited "}[i]+text)
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestAVersionFindsItsTag(t *testing.T) {
	tags := map[string]point{}
	for tag := range strings.FieldsSeq("v1.2.0 1.3 widgets-1.4.0 v1.5.0-rc.1 v1.5.0 extra-v1.5.0 @acme/cli@1.5.0 tools/gen/v1.5.0 a-2.0.0 b-2.0.0 v11.2.0 log4j-3.0") {
		tags[tag] = point{}
	}
	for _, test := range []struct{ product, version, path, want string }{
		{"", "1.2", "a.go", "v1.2.0"},
		{"", "1.3.0", "a.go", "1.3"},
		{"", "1.4.0", "a.go", "widgets-1.4.0"},
		{"", "1.5.0rc1", "a.go", "v1.5.0-rc.1"},
		{"widgets", "1.5.0", "a.go", "v1.5.0"},
		{"", "1.5.0", "extra/src/a.go", "extra-v1.5.0"},
		{"", "1.5.0", "tools/gen/a.go", "tools/gen/v1.5.0"},
		{"cli", "1.5.0", "a.go", "@acme/cli@1.5.0"},
		{"log4j", "3.0", "a.go", "log4j-3.0"},
		{"python", "1.2", "a.go", ""},
		{"", "2.0.0", "a.go", ""},
	} {
		if got, _ := newReleases(tags, "Widgets", test.path).find(reference{product: test.product, version: test.version}); got.tag != test.want {
			t.Errorf("%+v: got %q", test, got.tag)
		}
	}
}
