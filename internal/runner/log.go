package runner

import (
	"io"
	"strings"

	"github.com/baton-action/baton/internal/sanitize"
)

// minSecret is the length of the shortest secret. No credential is shorter,
// and to redact a placeholder such as "test" would damage ordinary text.
const minSecret = 8

// Hide has the secret written as *** from now on: in the log, outputs, state
// and summary. It does not tell the runner, since that means printing it.
func (r *Runner) Hide(secret string) {
	if secret = strings.TrimSpace(secret); len(secret) >= minSecret {
		r.secrets = append(r.secrets, secret)
	}
}

func (r *Runner) redact(text string) string {
	for _, secret := range r.secrets {
		text = strings.ReplaceAll(text, secret, "***")
	}
	return text
}

// Info writes text to the log. No text can issue a workflow command.
func (r *Runner) Info(text string) {
	lines := strings.Split(r.withoutCommands(text), "\n")
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			lines[i] = "> " + line
		}
	}
	r.print(strings.Join(lines, "\n"))
}

// Notice writes text to the log and to the run's page.
func (r *Runner) Notice(text string) { r.annotate("notice", text) }

// Warning is like Notice, for something that the user should put right.
func (r *Runner) Warning(text string) { r.annotate("warning", text) }

// Error is like Notice, for the reason why the step fails. It does not end the step.
func (r *Runner) Error(text string) { r.annotate("error", text) }

func (r *Runner) annotate(level, text string) {
	r.print("::" + level + "::" + strings.NewReplacer("%", "%25", "\n", "%0A").Replace(r.withoutCommands(text)))
}

func (r *Runner) print(line string) {
	_, _ = io.WriteString(r.log, line+"\n") // there is nowhere left to report a failure
}

// withoutCommands returns text with no secret, no line end but \n, and no command of the
// legacy form, which the runner finds anywhere in a line.
func (r *Runner) withoutCommands(text string) string {
	text = sanitize.Visible(strings.ReplaceAll(text, "\r\n", "\n")) // The runner may skip an invisible character in a command.
	return strings.ReplaceAll(r.redact(text), "##[", "## [")
}
