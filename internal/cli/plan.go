package cli

type planCommand struct{}
