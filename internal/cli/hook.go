package cli

type hookCommand struct{}
