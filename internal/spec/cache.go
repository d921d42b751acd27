package spec

import (
	"io/fs"
	"os"
	"sync"
	"time"
)

// A reading is a spec, and its README as it was on disk when it was read.
type reading struct {
	spec Spec
	info fs.FileInfo
}

// readings spare a server from parsing every README for every call. They are
// keyed by the README's full path.
var readings struct {
	sync.Mutex
	byFile map[string]reading
}

// recall fills the spec in if its README has not changed since [remember].
func recall(file string, info fs.FileInfo, s *Spec) bool {
	readings.Lock()
	r, ok := readings.byFile[file]
	readings.Unlock()
	if !ok || !os.SameFile(r.info, info) || r.info.Size() != info.Size() || !r.info.ModTime().Equal(info.ModTime()) ||
		r.spec.dir != s.dir || r.spec.slug != s.slug {
		return false
	}
	*s = r.spec
	return true
}

// remember passes over a file that was new when the reading began: it could
// change again within the same tick of the file system's clock.
func remember(file string, info fs.FileInfo, began time.Time, s *Spec) {
	tick := 50 * time.Millisecond
	if info.ModTime().Nanosecond() == 0 {
		tick = 2 * time.Second
	}
	if began.Sub(info.ModTime()) < tick {
		return
	}
	readings.Lock()
	defer readings.Unlock()
	if readings.byFile == nil || len(readings.byFile) > 2*MaxFolders {
		readings.byFile = map[string]reading{}
	}
	readings.byFile[file] = reading{*s, info}
}
