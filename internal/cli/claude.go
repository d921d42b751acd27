package cli

type claudeCommand struct{}
