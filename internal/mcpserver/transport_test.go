package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/baton-action/baton/internal/store"
)

func bareServer(t testing.TB) *Server {
	return (&client{t: t, repo: t.TempDir(), store: store.Open(t.TempDir())}).newServer("")
}

func callLine(id int, name, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, name, arguments)
}

// pipe sends all of the input at once, and returns the replies by their ids.
func pipe(t *testing.T, input string) map[string]string {
	t.Helper()
	var out, messages bytes.Buffer
	check(t, bareServer(t).ServeStdio(context.Background(), strings.NewReader(input), &out, &messages))
	replies := map[string]string{}
	for line := range strings.Lines(out.String()) {
		var reply struct{ ID json.RawMessage }
		check(t, json.Unmarshal([]byte(line), &reply))
		replies[string(reply.ID)] += line
	}
	return replies
}

func TestPipedCallsRunInOrderWithNoHandshake(t *testing.T) {
	input := "\ufeff"
	for i := 1; i <= 20; i++ {
		input += callLine(i, "create_task", `{"title":"a"}`) + "\r\n\r\n"
	}
	replies := pipe(t, input+callLine(21, "list_tasks", `null`))
	if len(replies) != 21 || !strings.Contains(replies["7"], `"id":"T7"`) || !strings.Contains(replies["21"], `"total_count":20`) {
		t.Errorf("%v", replies)
	}
}

func TestStdioGoesOnAfterABadMessage(t *testing.T) {
	huge := `{"title":"` + strings.Repeat("x", MaxMessageBytes+9000) + `","id":5}`
	for name, test := range map[string]struct{ line, id, want string }{
		"not JSON":         {"{oops", "null", "Parse error"},
		"a list":           {callLine(1, "list_tasks", "[]"), "1", "expected object"},
		"long, id first":   {callLine(1, "create_task", huge), "1", "limited to 4 MiB"},
		"long, id last":    {`{"params":` + huge + `,"jsonrpc":"2.0","id":"a"}`, `"a"`, "limited to 4 MiB"},
		"long, not JSON":   {strings.Repeat("x", MaxMessageBytes+1), "null", "limited to 4 MiB"},
		"just short of it": {(callLine(1, "list_tasks", "{}") + strings.Repeat(" ", MaxMessageBytes))[:MaxMessageBytes], "1", "total_count"},
	} {
		replies := pipe(t, test.line+"\n"+callLine(2, "list_tasks", "{}")+"\n")
		if !strings.Contains(replies[test.id], test.want) || !strings.Contains(replies["2"], "total_count") {
			t.Errorf("%s: %.300v", name, replies)
		}
	}
}

func FuzzLineLimiter(f *testing.F) {
	f.Add([]byte(`{"id":1,`), []byte(`,"id":"x"}`+"\n{}\n"))
	filler := bytes.Repeat([]byte("x"), MaxMessageBytes)
	f.Fuzz(func(t *testing.T, head, tail []byte) {
		var replies bytes.Buffer
		in := bufio.NewReader(io.MultiReader(bytes.NewReader(head), bytes.NewReader(filler), bytes.NewReader(tail)))
		passed, err := io.ReadAll(&lineLimiter{in: in, replies: &replies})
		check(t, err)
		for line := range bytes.Lines(passed) {
			if len(line) > MaxMessageBytes+1 {
				t.Errorf("a line of %d bytes passed", len(line))
			}
		}
		for line := range bytes.Lines(replies.Bytes()) {
			if !json.Valid(line) {
				t.Errorf("the reply %q", line)
			}
		}
	})
}

func TestListenAddress(t *testing.T) {
	for _, test := range []struct{ addr, token, want string }{
		{"8765", "", "127.0.0.1:8765"},
		{":0", "", "127.0.0.1:0"},
		{":8765", "secret", "127.0.0.1:8765"},
		{"localhost:80", "", "localhost:80"},
		{"[::1]:80", "", "[::1]:80"},
		{"0.0.0.0:80", "secret", "0.0.0.0:80"},
		{"0.0.0.0:80", "", "needs a bearer token"},
		{"[::]:80", "", "needs a bearer token"},
		{"localhost.example:80", "", "needs a bearer token"},
		{"localhost", "", "not an address"},
		{"70000", "", "not an address"},
		{"http://localhost:80", "", "not an address"},
	} {
		if got, err := ListenAddress(test.addr, test.token); got != test.want && (err == nil || !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%+v: %q, %v", test, got, err)
		}
	}
}

func TestCallsAtOnceOverHTTP(t *testing.T) {
	c := connect(t, "")
	var calls sync.WaitGroup
	for i := range 8 {
		calls.Go(func() {
			out := call[boomerangOutput](c, "boomerang", args{"task": fmt.Sprint("Look at part ", i), "targetMode": "ask", "returnContext": true})
			c.text("list_tasks", args{"status": "in-progress"})
			c.text("update_task", args{"task_id": out.TaskID, "status": "complete", "summary": "seen"})
		})
	}
	calls.Wait()
	done := call[listing](c, "list_tasks", args{"status": "complete"}).TotalCount
	if slug := call[switchModeOutput](c, "switch_mode", args{"mode": "ask"}).PreviousMode.Slug; done != 8 || slug != "code" {
		t.Errorf("%d tasks are complete, and the mode is %s", done, slug)
	}
}

func TestHTTPGuards(t *testing.T) {
	open, locked := serveHTTP(t, bareServer(t), ""), serveHTTP(t, bareServer(t), "secret")
	list := func() io.Reader { return strings.NewReader(callLine(1, "list_tasks", "{}")) }
	huge := func() io.Reader { return strings.NewReader(strings.Repeat(" ", MaxMessageBytes+1)) }
	for name, test := range map[string]struct {
		url, header, value string
		body               io.Reader
		want               int
	}{
		"no handshake":     {open, "Origin", "http://localhost:6274", list(), http.StatusOK},
		"a foreign page":   {open, "Origin", "https://localhost.example", list(), http.StatusForbidden},
		"a sandboxed page": {open, "Origin", "null", list(), http.StatusForbidden},
		"a rebound name":   {open, "Host", "rebound.example", list(), http.StatusForbidden},
		"no token":         {locked, "Origin", "", list(), http.StatusUnauthorized},
		"a wrong token":    {locked, "Authorization", "Bearer secrets", list(), http.StatusUnauthorized},
		"the token":        {locked, "Authorization", "bearer secret", list(), http.StatusOK},
		"a long body":      {open, "Origin", "", huge(), http.StatusRequestEntityTooLarge},
		"a long stream":    {open, "Origin", "", io.MultiReader(huge()), http.StatusRequestEntityTooLarge},
	} {
		request, err := http.NewRequest(http.MethodPost, test.url, test.body)
		check(t, err)
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Accept", "application/json, text/event-stream")
		request.Header.Set("Expect", "100-continue")
		request.Header.Set(test.header, test.value)
		request.Host = request.Header.Get("Host")
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		body, _ := io.ReadAll(response.Body)
		check(t, response.Body.Close())
		if response.StatusCode != test.want || (test.want == http.StatusOK) != bytes.Contains(body, []byte("total_count")) {
			t.Errorf("%s: %s %s", name, response.Status, body)
		}
	}
}
