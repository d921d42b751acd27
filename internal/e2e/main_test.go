//go:build e2e && linux

// Package e2e runs Baton's binary with the real Claude Code CLI. Each test plays
// the model, one turn at a time (model_test.go), in a job that is laid out as a
// runner would (job_test.go). Start it with .ci/claude.
package e2e

import (
	"fmt"
	"net"
	"os"
	"strings"
	"testing"
)

var (
	batonProgram  = os.Getenv("E2E_BATON")
	claudeProgram = os.Getenv("E2E_CLAUDE")
)

func TestMain(m *testing.M) {
	interfaces, err := net.Interfaces()
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			err = fmt.Errorf("%s is up", i.Name)
		}
	}
	if err != nil || batonProgram == "" || claudeProgram == "" || os.Geteuid() != 0 {
		fmt.Fprintln(os.Stderr, "These tests need root and a network of loopback alone: run .ci/claude.", err)
		os.Exit(1)
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantIn fails the test unless the text has every part.
func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in:\n%.4000s", part, text)
		}
	}
}

// wantOut fails the test if the text has any of the parts.
func wantOut(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Fatalf("%q is in:\n%.4000s", part, text)
		}
	}
}
