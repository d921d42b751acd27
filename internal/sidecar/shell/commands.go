package shell

import (
	_ "embed"

	"github.com/baton-action/baton/internal/embedded"
)

// commandTables is the content of commands.yaml, which explains each field.
type commandTables struct {
	Filters           embedded.WordSet            `yaml:"filters"`
	FilterForms       map[string]form             `yaml:"filter_forms"`
	Variables         embedded.WordSet            `yaml:"variables"`
	GitOptions        embedded.WordSet            `yaml:"git_options"`
	GitSettings       embedded.WordSet            `yaml:"git_settings"`
	GitReaders        embedded.WordSet            `yaml:"git_readers"`
	GitEscapes        embedded.WordSet            `yaml:"git_escapes"`
	GitReadingActions map[string]embedded.WordSet `yaml:"git_reading_actions"`
	GitForms          map[string]form             `yaml:"git_forms"`
	GitListing        embedded.WordSet            `yaml:"git_listing"`
	GitConfigReading  embedded.WordSet            `yaml:"git_config_reading"`
	DefaultBranches   embedded.WordSet            `yaml:"default_branches"`
}

//go:embed commands.yaml
var commandsYAML []byte

var tables = embedded.YAML[commandTables](commandsYAML)
