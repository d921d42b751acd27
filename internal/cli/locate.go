package cli

type locateCommand struct{}
