package cli

type mcpCommand struct{}
