package main

import (
	"archive/tar"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/git"
	"github.com/baton-action/baton/internal/locate"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/request"
)

// filesWithPlaces is more than the search divides, because other weights put other files first.
const filesWithPlaces = ranking.FilesWithPlaces + 4

func measureAll(ctx context.Context, cases []fixCase, o options) ([]example, error) {
	if err := os.MkdirAll(filepath.Join(o.cache, "features"), 0o755); err != nil {
		return nil, err
	}
	var examples []example
	for _, c := range cases {
		candidates, err := cachedCandidates(ctx, c, o)
		if err != nil {
			return nil, fmt.Errorf("case %s: %w", c.ID, err)
		}
		examples = append(examples, example{c, candidates})
	}
	return examples, nil
}

func cachedCandidates(ctx context.Context, c fixCase, o options) ([]ranking.File, error) {
	key := sha256.Sum256(fmt.Append(nil, c.BaseCommit, c.Title, c.Body, ranking.FileFeatureNames, ranking.PlaceFeatureNames))
	path := filepath.Join(o.cache, "features", fmt.Sprintf("%x", key[:16]))
	var candidates []ranking.File
	if data, err := os.ReadFile(path); err == nil && !o.remeasure && gob.NewDecoder(bytes.NewReader(data)).Decode(&candidates) == nil {
		return candidates, nil
	}
	folder, err := exportTree(ctx, c, o)
	if err != nil {
		return nil, err
	}
	tree, err := checkout.Open(folder)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	index, err := locate.NewIndex(ctx, tree, request.ParseText(c.Title, c.Body), nil)
	if err != nil {
		return nil, err
	}
	candidates = index.Candidates(filesWithPlaces)
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(candidates); err != nil {
		return nil, err
	}
	return candidates, os.WriteFile(path, data.Bytes(), 0o644)
}

// exportTree returns a folder of the cache that has the files of the case's base commit.
func exportTree(ctx context.Context, c fixCase, o options) (string, error) {
	folder := filepath.Join(o.cache, "trees", c.BaseCommit)
	if _, err := os.Stat(folder); err == nil {
		return folder, nil
	}
	args := []string{"archive", c.BaseCommit, "--", "."}
	for _, path := range c.MissingBlobs {
		args = append(args, ":(exclude,literal)"+path)
	}
	var archive bytes.Buffer
	if err := git.Run(ctx, o.cloneOf(c.Repo), &archive, args...); err != nil {
		return "", err
	}
	partial := folder + ".partial" // An export that is interrupted must not count as a tree.
	if err := unpack(tar.NewReader(&archive), partial); err != nil {
		return "", err
	}
	return folder, os.Rename(partial, folder)
}

func (o options) cloneOf(repo string) string {
	owner, name, _ := strings.Cut(repo, "/")
	return strings.NewReplacer("{owner}", owner, "{name}", name).Replace(o.clones)
}

// unpack writes an archive's regular files into the folder.
func unpack(archive *tar.Reader, folder string) error {
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if header.Typeflag != tar.TypeReg || !filepath.IsLocal(header.Name) {
			continue
		}
		path := filepath.Join(folder, header.Name)
		data, err := io.ReadAll(archive)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			return err
		}
	}
}
