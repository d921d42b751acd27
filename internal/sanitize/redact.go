package sanitize

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Redacted stands where a credential was.
const Redacted = "[REDACTED]"

// minSecret keeps a placeholder such as "x" from blanking out ordinary words.
const minSecret = 6

// A shape is a kind of credential. Its pattern is compiled and run only for a
// text that has its prefix.
type shape struct {
	prefix  string
	pattern func() *regexp.Regexp
}

func newShape(prefix, rest string) shape {
	return shape{prefix, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(regexp.QuoteMeta(prefix) + rest) })}
}

var shapes = []shape{
	newShape("-----BEGIN ", `[A-Z ]*PRIVATE KEY[A-Z ]*-----(?:[^-]|-[^-])*(?:-----END [A-Z ]*-----)?`),
	newShape("gh", `[pousr]_[A-Za-z0-9_]{30,}(?:\.[\w-]{10,}\.[\w-]{10,})?`), // GitHub
	newShape("github_pat_", `\w{11,}`),
	newShape("sk-", `(?:ant|proj|svcacct)-[\w-]{20,}`), // Anthropic, OpenAI
	newShape("AKIA", `[A-Z0-9]{16}\b`),                 // AWS
	newShape("ASIA", `[A-Z0-9]{16}\b`),
	newShape("AIza", `[\w-]{35}`),                 // Google
	newShape("xox", `[abeprs]-[A-Za-z0-9-]{10,}`), // Slack
	newShape("glpat-", `[\w-]{20,}`),              // GitLab
	newShape("npm_", `[A-Za-z0-9]{36}\b`),
	newShape("eyJ", `[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}`), // JSON Web Tokens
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
	for _, s := range shapes {
		if strings.Contains(text, s.prefix) {
			text = s.pattern().ReplaceAllLiteralString(text, Redacted)
		}
	}
	return text
}
