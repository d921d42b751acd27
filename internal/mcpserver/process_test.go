package mcpserver_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/baton-action/baton/internal/cli"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// asBaton makes the test binary stand in for baton, so that a test has real
// processes to race and to kill.
const asBaton = "BATON_TEST_AS_BATON"

func TestMain(m *testing.M) {
	if os.Getenv(asBaton) != "" {
		ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt)
		os.Exit(cli.Main(ctx, os.Args[1:], cli.Console{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
	}
	os.Exit(m.Run())
}

func command(t *testing.T, state string, flags ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], append([]string{"mcp", "--repo", t.TempDir(), "--state", state}, flags...)...)
	cmd.Env = append(os.Environ(), asBaton+"=1", "BATON_MCP_TOKEN=")
	return cmd
}

type process struct{ *sdk.ClientSession }

func attach(t testing.TB, transport sdk.Transport) process {
	t.Helper()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(context.Background(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return process{session}
}

// A reply has the fields of any result that these tests look at.
type reply struct {
	ID, Result  string
	Task        *plan.Task
	Interrupted []string
}

func (p process) call(name string, arguments map[string]any) (r reply, err error) {
	result, err := p.CallTool(context.Background(), &sdk.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		return r, err
	}
	text := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		return r, errors.New(text)
	}
	return r, json.Unmarshal([]byte(text), &r)
}

func TestEightServersOnOneFolder(t *testing.T) {
	const servers, each = 8, 8
	state := t.TempDir()
	claimed := make(chan string, 2*servers*each)
	var group sync.WaitGroup
	for range servers {
		p := attach(t, &sdk.CommandTransport{Command: command(t, state)})
		group.Go(func() {
			for range each {
				_, createErr := p.call("create_task", map[string]any{"title": "Work", "mode": "code"})
				r, err := p.call("next_task", map[string]any{"claim": true})
				if err = errors.Join(createErr, err); err != nil || r.Task == nil {
					t.Errorf("%+v, %v", r, err)
					return
				}
				claimed <- r.Task.ID
			}
		})
	}
	group.Wait()
	close(claimed)
	ids := map[string]bool{}
	for id := range claimed {
		ids[id] = true
	}
	saved, err := store.Open(state).Load()
	if err != nil || len(ids) != servers*each || len(saved.Plan.Tasks) != servers*each || len(saved.Delegations) != servers*each {
		t.Errorf("%d tasks saved and %d claimed: %v", len(saved.Plan.Tasks), len(ids), err)
	}
}

func TestAKillLosesNothingThatWasAcknowledged(t *testing.T) {
	state := t.TempDir()
	var acknowledged []string
	for round := range 12 {
		cmd := command(t, state)
		p := attach(t, &sdk.CommandTransport{Command: cmd})
		time.AfterFunc(time.Duration(round)*3*time.Millisecond, func() { _ = cmd.Process.Kill() })
		for {
			r, err := p.call("create_task", map[string]any{"title": "Work", "mode": "code", "notes": strings.Repeat("n", 5000)})
			if err != nil {
				break
			}
			acknowledged = append(acknowledged, r.ID)
		}
		_ = p.Close()
		saved, err := store.Open(state).Load()
		if err != nil || slices.ContainsFunc(acknowledged, func(id string) bool { return saved.Plan.Task(id) == nil }) {
			t.Fatalf("after kill %d, %d tasks of %d: %v", round, len(saved.Plan.Tasks), len(acknowledged), err)
		}
	}
}

func TestAKilledServersTaskIsTakenUpAgain(t *testing.T) {
	state := t.TempDir()
	cmd := command(t, state)
	first, second := attach(t, &sdk.CommandTransport{Command: cmd}), attach(t, &sdk.CommandTransport{Command: command(t, state)})
	delegation := map[string]any{"task": "Find the leak", "targetMode": "debug"}
	if _, err := first.call("boomerang", delegation); err != nil {
		t.Fatal(err)
	}
	if _, err := second.call("boomerang", delegation); err == nil {
		t.Error("two servers have the task")
	}
	_ = cmd.Process.Kill()
	_ = first.Close()
	if r, err := second.call("next_task", nil); err != nil || !slices.Equal(r.Interrupted, []string{"T1"}) {
		t.Errorf("%+v, %v", r, err)
	}
	if r, err := second.call("boomerang", delegation); err != nil || !strings.Contains(r.Result, "Task T1") {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestHTTPStopsCleanly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent an interrupt")
	}
	cmd := command(t, t.TempDir(), "--http", ":0")
	var out bytes.Buffer
	cmd.Stdout = &out
	messages, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = cmd.Process.Kill() }()
	line, _ := bufio.NewReader(messages).ReadString('\n')
	var url string
	if _, err := fmt.Sscanf(line, "baton: serving MCP at %s", &url); err != nil || !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("it said %q", line)
	}
	_, err := attach(t, &sdk.StreamableClientTransport{Endpoint: url}).call("list_tasks", nil)
	if err = errors.Join(err, cmd.Process.Signal(os.Interrupt), cmd.Wait()); err != nil || out.Len() > 0 {
		t.Errorf("%v, with %q on stdout", err, &out)
	}
}

func TestUsageErrors(t *testing.T) {
	for flag, want := range map[string]string{
		"--toolsets=all": "unknown toolset", "--window=0": "--window must be", "--http=0.0.0.0:0": "BATON_MCP_TOKEN",
	} {
		cmd := command(t, t.TempDir(), flag)
		if said, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), want) {
			t.Errorf("%s: exit %d, %s", flag, cmd.ProcessState.ExitCode(), said)
		}
	}
}
