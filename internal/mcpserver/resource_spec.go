package mcpserver

import (
	"cmp"
	"fmt"

	"github.com/baton-action/baton/internal/spec"
)

var specResource = resource{
	uri:         "spec://{specPath}",
	name:        "spec",
	description: "A spec, or a file in it.",
	mimeType:    "text/markdown",
	read:        readSpecs(readSpec),
}

func readSpec(f *spec.Folder, specPath string) (string, error) {
	v, text, err := specContent(f, specPath, false)
	return fmt.Sprintf("%s- Status: %s\n\n%s", v.markdown(), cmp.Or(v.Problem, v.Status), text), err
}
