package modechoice_test

import (
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/modechoice"
)

func TestModeFor(t *testing.T) {
	for want, texts := range map[string][]string{
		mode.Code: {
			"Add a retry flag", "Add a CI job to test the builds", "Fix the crash in the parser", "Design and implement the cache", "Add a test connection button",
			"テスト実行ボタンを追加する", "ドキュメントを検索できるようにする", "", "Update the docs [code]",
		},
		mode.Test:      {"Write unit tests for the parser", "Fix the flaky login test", "Verify the upgrade path", "Parser: add tests", "ログインのテストを追加", "動作確認"},
		mode.Docs:      {"Update README.md", "Add a section to the user guide", "Document the flag", "Please fix the typo", "READMEを更新する", "手順書の作成"},
		mode.Architect: {"Design the schema", "Decide between polling and webhooks", "Write an ADR on storage", "認証方式を検討する", "DB設計"},
		mode.Debug:     {"Reproduce the hang", "Investigate the memory leak", "Find out why CI is red", "エラーの原因を調査する"},
		mode.Ask:       {"Research queue libraries", "Investigate hosting options", "Which version added this?", "類似サービスを調べる"},
		mode.Review:    {"Review the migration", "Audit the dependencies", "差分をレビューする", "Tidy the parser (mode: review)"},
	} {
		for _, text := range texts {
			if got := modechoice.ForLine(text, nil); got != want {
				t.Errorf("%q: got %s, want %s", text, got, want)
			}
		}
	}
}

func customModes() mode.Set {
	edits := []mode.Grant{{Group: mode.Read}, {Group: mode.Edit}}
	return mode.Builtin().With([]mode.Mode{
		{Slug: "translator", Name: "Translator", WhenToUse: "Use this mode when translating UI strings or locale files.", Groups: edits, Custom: true},
		{Slug: "dba", Name: "Database Admin", WhenToUse: "Use for SQL migrations, indexes and changes to the database schema.", Groups: edits, Custom: true},
		{Slug: "licence-checker", Name: "Licence Checker", WhenToUse: "Use to audit third-party licences.", Groups: edits[:1], Custom: true},
	})
}

func TestCustomModes(t *testing.T) {
	for text, want := range map[string]string{
		"Translate the settings page into German": "translator",
		"Write a SQL migration for the new index": "dba",
		"Audit the licences of our dependencies":  "licence-checker",
		"[dba] Tidy up":                           "dba",
		"【dba】片付ける":                               "dba",
		"Tidy up (mode: Translator)":              "translator",
		"Trim strings before comparing them":      mode.Code, // one shared word is not enough
		"Add a licence header":                    mode.Code, // the mode could not edit
		"Read items[dba] lazily":                  mode.Code,
		"[nobody] Tidy up":                        mode.Code,
	} {
		if got := modechoice.ForLine(text, customModes()); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestOneProperNameChoosesACustomMode(t *testing.T) {
	ops := mode.Mode{Slug: "ops", Name: "Ops", WhenToUse: "Use for Terraform, Kubernetes and Helm changes", Groups: []mode.Grant{{Group: mode.Edit}}, Custom: true}
	for text, want := range map[string]string{"Update the Helm chart": "ops", "List the recent changes": mode.Code} {
		if got := modechoice.ForLine(text, mode.Builtin().With([]mode.Mode{ops})); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestATagLeavesTheTitle(t *testing.T) {
	r := request.Input{Title: "Orders", Body: "- [ ] [dba] Add the orders table\n- [ ] Describe the table (mode: docs)\n"}
	parsed, err := request.Parse(r, customModes())
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"dba: Add the orders table", "docs: Describe the table"} {
		if got := parsed.Asks[i].Mode + ": " + parsed.Asks[i].Wording.Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
