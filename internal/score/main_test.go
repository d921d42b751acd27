package main

import (
	"strings"
	"testing"
)

func TestRun(t *testing.T) {
	for name, c := range map[string]struct{ corpus, want string }{
		"every measure": {
			`{"id":"a","kind":"feature","title":"Add export","body":"- [x] Add a parser\n- [ ] Add a writer\n- [ ] Document the writer\n",` +
				`"work":[{"key":"a PARSER","modes":["code"],"done":true},{"key":"a writer","modes":["code"]},` +
				`{"key":"Document the","modes":["test"]},{"key":"absent","modes":["code"]}],` +
				`"not_work":["Add a writer","absent"],"before":[[1,2],[2,1],[0,3],[1,0]]}`,
			"a\tmode\tDocument the\na\tfound\tabsent\na\tnoise\tAdd a writer\na\torder\t2 before 1\na\torder\t0 before 3\na\torder\t1 before 0\n" +
				"found 0.75  noise 0.50  mode 0.50  done 1.00  order 0.25  echo 0.00  kind 1.00\n",
		},
		"a title that is repeated": {
			`{"id":"b","kind":"feature","title":"Add export","body":"- [ ] Add export\n- [ ] Add export buttons","not_work":["absent"]}`,
			"b\techo\tAdd export\nfound 0.00  noise 0.00  mode 0.00  done 0.00  order 0.00  echo 1.00  kind 1.00\n",
		},
		"kinds alone": {
			`{"kind":"feature","title":"Refactor the lexer"}` + "\n" + `{"kind":"question","title":"[Bug] Crash on start"}`,
			"\tcertain\t[Bug] Crash on start\nkind 0.50  certain 0.50  right when certain 0.00\n",
		},
	} {
		var out strings.Builder
		if err := run(strings.NewReader(c.corpus), &out, true); err != nil || out.String() != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, out.String(), err, c.want)
		}
	}
}

func TestRunRefusesABadCorpus(t *testing.T) {
	for corpus, want := range map[string]string{"": "empty", `{"kind":"bug"} nonsense`: "case 2", "{}": "no kind"} {
		if err := run(strings.NewReader(corpus), &strings.Builder{}, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", corpus, err, want)
		}
	}
}
