package cli

import (
	"encoding/json"
	"io"
)

// printJSON writes a command's result as indented JSON.
func printJSON(w io.Writer, result any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
