package mcpserver

import (
	"path"
	"slices"

	"github.com/baton-action/baton/internal/spec"
)

var specFilesTool = tool{
	name:        "files",
	description: "List a spec's files.",
	details:     "`docs` are Markdown, and `assets` the rest. `size` is in bytes.",
	effect:      reads,
	handler:     handle(readSpecs(specFiles)),
}

type specFilesInput struct {
	specPathInput
	Type   string `json:"type,omitempty" enum:"docs,assets"`
	Offset int    `json:"offset,omitempty" min:"0"`
}

type specFilesOutput struct {
	Files []specFileView `json:"files"`
	paging
}

type specFileView struct {
	Name string `json:"name"`
	Path string `json:"path"`
	Type string `json:"type" enum:"docs,assets"`
	Size int64  `json:"size"`
}

func specFiles(f *spec.Folder, in specFilesInput) (out specFilesOutput, err error) {
	found, err := f.Find(in.SpecPath)
	if err != nil {
		return out, err
	}
	files, err := f.Files(found)
	files = slices.DeleteFunc(files, func(file spec.File) bool { return in.Type != "" && specFileType(file) != in.Type })
	out.Files, out.paging = page(out, files, in.Offset, 0, func(file spec.File) specFileView {
		return specFileView{specText(file.Name), specText(path.Join(found.Path, file.Name)), specFileType(file), file.Size}
	})
	return out, err
}

func specFileType(file spec.File) string {
	if file.IsDocument() {
		return "docs"
	}
	return "assets"
}
