package sanitize

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Redacted stands where a credential was.
const Redacted = "[REDACTED]"

// minSecret keeps a placeholder such as "x" from blanking out ordinary words.
const minSecret = 6

// credentials match the well-known kinds of credential.
var credentials = []*regexp.Regexp{
	regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:[^-]|-[^-])*(?:-----END [A-Z ]*-----)?`),
	regexp.MustCompile(`gh[pousr]_[A-Za-z0-9_]{30,}(?:\.[\w-]{10,}\.[\w-]{10,})?`), // GitHub
	regexp.MustCompile(`github_pat_\w{11,}`),
	regexp.MustCompile(`sk-(?:ant|proj|svcacct)-[\w-]{20,}`), // Anthropic, OpenAI
	regexp.MustCompile(`AKIA[A-Z0-9]{16}\b`),                 // AWS
	regexp.MustCompile(`ASIA[A-Z0-9]{16}\b`),
	regexp.MustCompile(`AIza[\w-]{35}`),                 // Google
	regexp.MustCompile(`xox[abeprs]-[A-Za-z0-9-]{10,}`), // Slack
	regexp.MustCompile(`glpat-[\w-]{20,}`),              // GitLab
	regexp.MustCompile(`npm_[A-Za-z0-9]{36}\b`),
	regexp.MustCompile(`eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}`), // JSON Web Tokens
}

// Redact replaces the given secrets, and anything that has the shape of a
// well-known credential, with [Redacted]. A secret of under six bytes is ignored.
func Redact(text string, secrets ...string) string {
	// The longest goes first, since one secret may contain another.
	for _, secret := range slices.SortedFunc(slices.Values(secrets), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if secret = strings.TrimSpace(secret); len(secret) >= minSecret {
			text = strings.ReplaceAll(text, secret, Redacted)
		}
	}
	for _, credential := range credentials {
		text = credential.ReplaceAllLiteralString(text, Redacted)
	}
	return text
}
