package cli

type modesCommand struct{}
