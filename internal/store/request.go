package store

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
)

// A plan and its request are two files that have to change together. So a new
// request is staged beside the old one, the state that names its digest is
// written, and only then does it replace the old one. Writing the state is the
// one step that decides which of the two a reader gets.

// Request returns the text that the plan was made from, or "" if there is none.
func (s *Store) Request() (string, error) {
	if data, ok := s.stagedRequest(); ok {
		return string(data), nil
	}
	data, err := s.request.read()
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}

// stagedRequest returns the staged request, if it is the saved state's.
func (s *Store) stagedRequest() ([]byte, bool) {
	data, err := s.staged.read()
	if err != nil {
		return nil, false
	}
	state, err := s.Load()
	return data, err == nil && state.RequestDigest == digest(data)
}

// writeWithRequest replaces the state and the request as one.
func (s *Store) writeWithRequest(state []byte, request string) error {
	if len(request) > MaxRequestBytes {
		return s.request.tooLarge()
	}
	if _, ok := s.stagedRequest(); ok { // its writer was killed before the last step
		if err := os.Rename(s.staged.path, s.request.path); err != nil {
			return err
		}
	}
	if err := s.staged.write([]byte(request)); err != nil {
		return err
	}
	if err := s.state.write(state); err != nil {
		return err
	}
	return os.Rename(s.staged.path, s.request.path)
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
