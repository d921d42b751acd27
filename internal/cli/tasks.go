package cli

type tasksCommand struct{}
