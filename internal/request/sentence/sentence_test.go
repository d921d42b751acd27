package sentence

import (
	"slices"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	r := NewReader("ja")
	for stance, titles := range map[Stance]map[string]string{
		Request: {
			"Add a flag.":                                "Add a flag",
			"Could you please add a flag?":               "Add a flag",
			"I think we should also drop Python 2.":      "Drop Python 2",
			"It would be great if we could cache it.":    "Cache it",
			"It would be nice to have a dark theme":      "Add a dark theme",
			"I'd like to be able to pin notes":           "Make it possible to pin notes",
			"A dark theme would be nice for night work.": "Add a dark theme",
			"The old flag should be removed.":            "Remove the old flag",
			"How about renaming the module?":             "Rename the module",
			"Once that is merged, delete the branch.":    "Delete the branch",
			"ダークモードを追加してほしいです。":                          "ダークモードを追加する",
			"ログを減らしたいと思っています":                            "ログを減らす",
			"重複を検出したい":                                   "重複を検出する",
			"ログを出したい":                                    "ログを出す",
			"名前を変えたほうが良さそう":                              "名前を変える",
			"CSVで出力できると嬉しいです":                            "CSVで出力できるようにする",
			"設定画面の追加":                                    "設定画面の追加",
			"依存を更新する必要があります。":                            "依存を更新する",
		},
		Report:      {"This PR adds retries": "Add retries", "Dropped the cache": "Drop the cache", "キャッシュを追加しました": "キャッシュを追加する"},
		Suggestion:  {"We could split the file": "Split the file", "Show a badge": "Show a badge"},
		Constraint:  {"Please don't touch the schema": "", "Keep the CLI as is": "", "The API must remain stable": "", "APIは変更しないこと": ""},
		Expectation: {"It should print the key": "", "Don't crash on empty input": "", "一覧に表示されること": ""},
		Question:    {"How do I add a flag?": "", "設定方法を教えてください": ""},
		Courtesy:    {"Please let me know what you think": "", "よろしくお願いします": ""},
		Statement: {
			"Build fails on Linux": "", "Support for tabs is missing": "", "Currently we have to restart it": "", "First name is empty": "",
			"保存するとエラーになります": "",
		},
	} {
		for text, title := range titles {
			c := r.Read(text)
			if got := Capitalize(r.Shorten(c.Title)); c.Stance != stance || title != "" && got != title {
				t.Errorf("%q: got stance %d and %q, want %d and %q", text, c.Stance, got, stance, title)
			}
		}
	}
}

func TestClauses(t *testing.T) {
	r := NewReader("ja")
	for text, want := range map[string]string{
		"Add a flag, update the docs and write tests":  "add a flag | update the docs | write tests",
		"Parse and validate the file":                  "parse and validate the file",
		"Add a way to create and delete users":         "add a way to create and delete users",
		"Add CSV, JSON and XML export":                 "add CSV, JSON and XML export",
		"Design the schema, then migrate the data":     "design the schema | then: migrate the data",
		"Speed up the parser without changing its API": "speed up the parser | without changing its API",
		"ボタンを追加し、テストを書いてください":                          "ボタンを追加する | テストを書く",
		"CSV出力の追加と手順書の更新をお願いします":                       "CSV出力の追加 | 手順書の更新",
		"タグの追加と削除をしたい":                                 "タグの追加と削除をする",
		"原因を調べてから修正する":                                 "原因を調べる | then: 修正する",
		"ファイルを開き、中身を表示したい":                             "ファイルを開き、中身を表示する",
	} {
		var got []string
		for _, c := range r.Clauses(text) {
			got = append(got, strings.TrimPrefix(string(c.Link)+": "+c.Title, ": "))
		}
		if strings.Join(got, " | ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSplit(t *testing.T) {
	want := []string{"Use v1.2, e.g. `a. b` (or not. Really).", "See https://a.b/c?d.", "直す。", "本当?", "はい"}
	if got := NewReader("ja").Split(want[0] + " " + want[1] + " " + strings.Join(want[2:], "")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestShorten(t *testing.T) {
	r := NewReader("ja")
	for text, want := range map[string]string{
		"Cache the parsed index so that start-up is quick.": "Cache the parsed index",
		"Finish https://github.com/a/b/pull/7#discussion_1": "Finish a/b#7",
		"Rename `" + strings.Repeat("x", 200) + "`":         "Rename `" + strings.Repeat("x", 90) + "…`",
	} {
		if got := r.Shorten(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
