// Package spec reads and edits a lean-spec folder: specs/NNN-name/README.md,
// with YAML front matter and any files beside it.
//
// [Open] scans the folder once (scan.go), and a [Folder] answers questions from
// what it found. [Edit] does the same under a lock, and gives an [Editor].
// Every path goes through an [os.Root], so none leaves the folder. A write
// replaces the lines of one key (rewrite.go) and then the file, in one step.
package spec

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/textfile"
)

// Limits on a specs folder.
const (
	// MaxFolders counts the specs and the folders that group them.
	MaxFolders = 20_000
	// MaxFileBytes bounds a document, a template and the configuration.
	MaxFileBytes = 4 << 20
	// MaxFrontMatterBytes bounds a document's front matter.
	MaxFrontMatterBytes = 64 << 10
	// MaxFiles bounds the files of one spec.
	MaxFiles = 5000
)

const (
	configFile  = ".lean-spec/config.json"
	templateDir = ".lean-spec/templates"
	archiveDir  = "archived"
)

// config is the part of lean-spec's configuration that Baton follows.
type config struct {
	SpecsDir  string            `json:"specsDir"`
	Template  string            `json:"template"`
	Templates map[string]string `json:"templates"`
	Variables map[string]string `json:"variables"`
	Structure struct {
		Prefix         string `json:"prefix"`
		SequenceDigits int    `json:"sequenceDigits"`
		DefaultFile    string `json:"defaultFile"`
		Pattern        string `json:"pattern"`
		GroupExtractor string `json:"groupExtractor"`
		GroupFallback  string `json:"groupFallback"`
	} `json:"structure"`
	Validation struct {
		MaxLines int `json:"maxLines"`
	} `json:"validation"`
}

// A Folder is a repository's specs as they were when it was opened.
type Folder struct {
	// Specs are in order of number, broken ones included.
	Specs []*Spec

	repo *os.Root
	// root is nil if the repository has no specs folder.
	root *os.Root
	// dir is the folder's path in the repository.
	dir    string
	config config
	byName map[string][]*Spec
}

// Open scans the repository's specs. With no specs folder, there are none.
func Open(repo string) (*Folder, error) {
	root, err := os.OpenRoot(repo)
	if err != nil {
		return nil, err
	}
	f := &Folder{repo: root}
	if err := f.open(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *Folder) open() error {
	if err := f.readConfig(); err != nil {
		return fmt.Errorf("cannot use %s, so correct or remove it: %w", configFile, err)
	}
	info, err := f.repo.Stat(f.dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil
	}
	if err == nil {
		f.dir, err = f.realDir()
	}
	if err == nil {
		f.root, err = f.repo.OpenRoot(f.dir)
	}
	if err != nil {
		return fmt.Errorf("the specs folder must be a folder inside the repository: %w", err)
	}
	return f.scan()
}

// realDir resolves links, so that a mode is asked about the path that is written.
func (f *Folder) realDir() (string, error) {
	repo, err := filepath.EvalSymlinks(f.repo.Name())
	if err != nil {
		return "", err
	}
	dir, err := filepath.EvalSymlinks(filepath.Join(repo, f.dir))
	if err == nil {
		dir, err = filepath.Rel(repo, dir)
	}
	return filepath.ToSlash(dir), err
}

func (f *Folder) readConfig() error {
	text, err := readAll(f.repo, configFile)
	if text = strings.TrimSpace(text); text != "" {
		err = json.Unmarshal([]byte(text), &f.config)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f.dir = path.Clean(cmp.Or(f.config.SpecsDir, "specs"))
	if !fs.ValidPath(f.dir) || f.dir == "." || slices.Contains(strings.Split(strings.ToLower(f.dir), "/"), ".git") {
		return fmt.Errorf("specsDir %q is not a folder inside the repository", f.dir)
	}
	s := &f.config.Structure
	if s.DefaultFile = cmp.Or(s.DefaultFile, "README.md"); !isFileName(s.DefaultFile) {
		return fmt.Errorf("defaultFile %q is not a file's name", s.DefaultFile)
	}
	return nil
}

func isFileName(name string) bool {
	return fs.ValidPath(name) && name != "." && !strings.ContainsAny(name, `/\`)
}

// Close releases the folder.
func (f *Folder) Close() error {
	if f.root == nil {
		return f.repo.Close()
	}
	return errors.Join(f.root.Close(), f.repo.Close())
}

// Read returns the text of one of a spec's files.
func (f *Folder) Read(s *Spec, file string) (string, error) {
	text, err := readAll(f.root, path.Join(s.dir, file))
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path.Join(s.Path, file), textfile.Cause(err))
	}
	return text, nil
}

// A File is one of a spec's files.
type File struct {
	// Name is relative to the spec's folder.
	Name string
	Size int64
}

// IsDocument reports whether the file is Markdown. Any other is an asset.
func (f File) IsDocument() bool {
	return slices.Contains([]string{".md", ".mdx", ".markdown"}, strings.ToLower(path.Ext(f.Name)))
}

// Files lists a spec's regular files, with its main one first.
func (f *Folder) Files(s *Spec) ([]File, error) {
	var files []File
	err := fs.WalkDir(f.root.FS(), s.dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		if len(files) == MaxFiles {
			return fmt.Errorf("%s has more than the limit of %d files: move some out", s.Path, MaxFiles)
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		file, at := File{strings.TrimPrefix(name, s.dir+"/"), info.Size()}, len(files)
		if file.Name == s.Main {
			at = 0
		}
		files = slices.Insert(files, at, file)
		return nil
	})
	return files, err
}

func readAll(root *os.Root, name string) (string, error) {
	data, err := textfile.ReadFile(root.FS(), name, MaxFileBytes)
	return string(textfile.ToUTF8(data)), err
}
