package runner

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/baton-action/baton/internal/shorten"
)

// MaxSummaryBytes is the size to which a step's summary is cut. The runner
// drops the whole of one that is over 1 MiB.
const MaxSummaryBytes = 1<<20 - 1024

const summaryCut = "\n\n*The rest was cut: a step summary holds 1 MiB at most.*\n"

// SetOutput sets one of the step's outputs. The value may be any text.
func (r *Runner) SetOutput(name, value string) error {
	return r.setValue("GITHUB_OUTPUT", name, value)
}

// SaveState keeps a value for the post step, which reads it with State.
func (r *Runner) SaveState(name, value string) error {
	if err := r.setValue("GITHUB_STATE", name, value); err != nil {
		return err
	}
	return r.saveActState(name, value)
}

func (r *Runner) setValue(variable, name, value string) error {
	if name == "" || strings.ContainsAny(name, "=<\r\n") {
		return fmt.Errorf("%q cannot be a name in %s", name, variable)
	}
	// No value can end itself early, because its author cannot know the delimiter.
	delimiter := "baton_" + rand.Text()
	return r.appendTo(variable, name+"<<"+delimiter+"\n"+r.redact(value)+"\n"+delimiter+"\n")
}

// AddSummary appends Markdown to the step's summary. What would take the
// summary past MaxSummaryBytes is cut, with a line that says so.
func (r *Runner) AddSummary(markdown string) error {
	const variable = "GITHUB_STEP_SUMMARY"
	room := MaxSummaryBytes
	if info, err := os.Stat(r.getenv(variable)); err == nil {
		room -= int(info.Size())
	}
	if room < 0 {
		return nil // it was cut before, and says so
	}
	text := r.redact(markdown) + "\n"
	if len(text) > room {
		text = shorten.Prefix(text, room) + summaryCut
	}
	return r.appendTo(variable, text)
}

// appendTo adds text to the file that the variable names. With no such
// variable nobody is there to read it, so it does nothing.
func (r *Runner) appendTo(variable, text string) error {
	path := r.getenv(variable)
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err == nil {
		_, err = file.WriteString(text)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("write to the runner's %s file: %w", variable, err)
	}
	return nil
}
