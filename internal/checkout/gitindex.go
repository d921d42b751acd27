package checkout

import (
	"encoding/binary"
	"strings"
)

// The layout of git's index file, versions 2 to 4, as gitformat-index(5) gives it.
const (
	indexHeaderBytes       = 12
	statBytes              = 40 // an entry's times, mode, owner and size
	sha1Bytes, sha256Bytes = 20, 32
	// extendedFlag, in the first byte of an entry's flags, says that two more bytes of flags
	// follow. skipWorktreeFlag is in the first of those.
	extendedFlag, skipWorktreeFlag = 0x40, 0x40
	// typeAt is the byte of an entry's mode whose upper half says what kind of object it is.
	typeAt, typeMask, submoduleType = 26, 0xf0, 0xe0
	// maxIndexPath is Linux's limit on a path. It keeps a damaged index from filling the memory.
	maxIndexPath = 4096
)

// skippedInIndex returns the paths that an index marks as not checked out, with a final slash
// for a submodule. Of a damaged index it returns those before the damage.
func skippedInIndex(index string, hashBytes int) []string {
	if len(index) < indexHeaderBytes || !strings.HasPrefix(index, "DIRC") {
		return nil
	}
	version, count := binary.BigEndian.Uint32([]byte(index[4:8])), binary.BigEndian.Uint32([]byte(index[8:12]))
	var skipped []string
	rest, path, flagsAt := index[indexHeaderBytes:], "", statBytes+hashBytes
	for ; count > 0 && len(rest) > flagsAt+4; count-- {
		pathAt, isSkipped := flagsAt+2, false
		if rest[flagsAt]&extendedFlag != 0 {
			pathAt, isSkipped = flagsAt+4, rest[flagsAt+2]&skipWorktreeFlag != 0
		}
		shared := ""
		if version == 4 { // A path is stored as the number of bytes to drop from the previous one, and its own end.
			drop, size := readOffset(rest[pathAt:])
			shared, pathAt = path[:max(0, len(path)-drop)], pathAt+size
		}
		end, _, found := strings.Cut(rest[pathAt:], "\x00")
		if path = shared + end; !found || len(path) > maxIndexPath {
			break
		}
		if isSkipped && rest[typeAt]&typeMask == submoduleType {
			skipped = append(skipped, path+"/")
		} else if isSkipped {
			skipped = append(skipped, path)
		}
		size := pathAt + len(end) + 1
		if version < 4 { // An entry is padded to a multiple of eight bytes.
			size = (size + 7) / 8 * 8
		}
		rest = rest[min(size, len(rest)):]
	}
	return skipped
}

// readOffset reads a number in git's encoding of variable length, and returns how many bytes it took.
func readOffset(data string) (value, size int) {
	for value = -1; size < len(data) && value <= maxIndexPath; {
		b := data[size]
		value, size = (value+1)<<7|int(b&0x7f), size+1
		if b&0x80 == 0 {
			break
		}
	}
	return max(0, value), size
}
