package gate

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/sanitize"
)

//go:embed credentials.yaml
var credentialsYAML []byte

var credentialNames = embedded.YAML[struct {
	Words, Names      embedded.WordSet
	Endings, Prefixes []string
}](credentialsYAML)

// urlPassword matches a URL from its "://" to its host, if it has a password. The group is the host.
var urlPassword = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`://[^\s/:@]*:[^\s/@]+@([\w.-]*)`) })

// minSecretBytes keeps a short value, such as the password "postgres" of a test database,
// from being taken for a secret wherever else it stands.
const minSecretBytes = 12

// withoutCredentials returns the environment without the variables whose name or value
// shows a credential, and the secrets among their values.
func withoutCredentials(environ []string) (kept, secrets []string) {
	for _, variable := range environ {
		name, value, _ := strings.Cut(variable, "=")
		if namesSecret(strings.ToUpper(name)) && len(value) >= minSecretBytes {
			secrets = append(secrets, value)
		}
	}
	kept = []string{} // A command with a nil environment would inherit all of ours.
	for _, variable := range environ {
		name, value, _ := strings.Cut(variable, "=")
		name = strings.ToUpper(name)
		hasSecret := sanitize.Redact(value, secrets...) != value || hasRemotePassword(value)
		if !hasSecret && !namesSecret(name) && !belongsToJob(name) {
			kept = append(kept, variable)
		}
	}
	return kept, secrets
}

func namesSecret(name string) bool {
	names := credentialNames()
	return slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool {
		return names.Words[word] || slices.ContainsFunc(names.Endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	})
}

func belongsToJob(name string) bool {
	names := credentialNames()
	return names.Names[name] || slices.ContainsFunc(names.Prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// hasRemotePassword reports whether the value has a URL with a password. One for this
// machine or for a service container does not count, because tests need their database.
func hasRemotePassword(value string) bool {
	match := urlPassword().FindStringSubmatch(value)
	return match != nil && strings.Contains(match[1], ".") && match[1] != "127.0.0.1"
}
