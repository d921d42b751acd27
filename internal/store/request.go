package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Request returns the text that the plan was made from, or "" if there is none.
func (s *Store) Request() (string, error) {
	if data, ok := s.unrenamedRequest(); ok {
		return string(data), nil
	}
	data, err := s.request.read()
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}

// writeStateAndRequest replaces two files that must change together. It writes the
// request to request.next.md, then the state with the request's digest, and then
// renames the request. If it is killed in between, the digest tells a reader which
// of the two request files belongs to the state.
func (s *Store) writeStateAndRequest(state State, request []byte) error {
	if len(request) > MaxRequestBytes {
		return s.request.errTooLarge()
	}
	if _, ok := s.unrenamedRequest(); ok {
		if err := os.Rename(s.nextRequest.path, s.request.path); err != nil {
			return err
		}
	}
	if err := s.nextRequest.write(request); err != nil {
		return err
	}
	state.RequestDigest = digest(request)
	if err := s.state.writeJSON(state); err != nil {
		return err
	}
	return os.Rename(s.nextRequest.path, s.request.path)
}

// unrenamedRequest returns the content of request.next.md if it belongs to the saved
// state, which means that its writer has not reached the rename.
func (s *Store) unrenamedRequest() ([]byte, bool) {
	data, err := s.nextRequest.read()
	if err != nil {
		return nil, false
	}
	state, err := s.Load()
	return data, err == nil && state.RequestDigest == digest(data)
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
