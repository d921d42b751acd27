package mcpserver

import (
	"fmt"
	"path"
	"strings"

	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/spec"
	"github.com/baton-action/baton/internal/window"
)

var specViewTool = tool{
	name:        "view",
	description: "Read a spec, or a file in it such as 42/DESIGN.md.",
	details:     "`content` omits the front matter and what GitHub hides, unless `raw` is set. The reply is JSON with or without `json`.",
	effect:      reads,
	handler:     handle(readSpecs(specRead)),
}

type specViewInput struct {
	specPathInput
	Raw    bool `json:"raw,omitempty"`
	JSON   bool `json:"json,omitempty"`
	Offset int  `json:"offset,omitempty" min:"0"`
}

type specViewOutput struct {
	Spec    specView `json:"spec"`
	Content string   `json:"content"`
	paging
}

func specContent(f *spec.Folder, specPath string, raw bool) (specView, string, error) {
	found, name, err := f.FindFile(specPath)
	if err != nil {
		return specView{}, "", err
	}
	text, err := f.Read(found, name)
	if strings.Contains(text, "\x00") {
		return specView{}, "", fmt.Errorf("%s is not UTF-8 text", path.Join(found.Path, name))
	}
	if text = strings.ToValidUTF8(text, "\ufffd"); !raw {
		text = sanitize.Clean(strings.TrimLeft(spec.Body(text), "\r\n"))
	}
	return viewSpec(found), text, err
}

func specRead(f *spec.Folder, in specViewInput) (out specViewOutput, err error) {
	var text, rest string
	if out.Spec, text, err = specContent(f, in.SpecPath, in.Raw); err != nil {
		return out, err
	}
	out.Content, rest = splitPage(text[min(in.Offset, len(text)):], func(part string) string {
		return window.JSON(specViewOutput{Spec: out.Spec, Content: part})
	})
	if rest != "" {
		next := len(text) - len(rest)
		out.paging = paging{next, fmt.Sprintf("The text goes on. Call again with offset %d for more.", next)}
	}
	return out, nil
}
