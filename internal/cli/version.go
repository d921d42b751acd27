package cli

import (
	"fmt"
	"runtime/debug"
)

// release is set by the linker in a release build.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

type versionCommand struct{}

func (versionCommand) Run(console Console) error {
	_, err := fmt.Fprintln(console.Out, "baton", version())
	return err
}
