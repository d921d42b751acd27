package history

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// A release is a tag that names a version, such as "v3.1.4" or "name-3.1.4".
type release struct {
	tag string
	// product is what stands before the version, such as "name". It is empty for "v3.1.4".
	product string
	numbers [4]int
	// stage is such as "rc1", and empty for a final release.
	stage string
	// version is as the tag writes it.
	version string
}

var releasePattern = regexp.MustCompile(`^(?:(.*?)[-_/@]?)??v?((\d{1,9}(?:[._]\d{1,9}){1,3})[-._]?([a-z][\w.-]*)?)$`)

func parseRelease(tag string) (release, bool) {
	parts := releasePattern.FindStringSubmatch(strings.ToLower(tag))
	if parts == nil {
		return release{}, false
	}
	r := release{tag: tag, product: parts[1], version: parts[2], stage: strings.NewReplacer(".", "", "-", "").Replace(parts[4])}
	if r.stage == "final" || r.stage == "release" {
		r.stage = ""
	}
	for i, digits := range strings.FieldsFunc(parts[3], func(c rune) bool { return c == '.' || c == '_' }) {
		r.numbers[i], _ = strconv.Atoi(digits) // the pattern allows only digits
	}
	return r, true
}

// releases are a repository's releases, and the names by which a request may call its product.
type releases struct {
	all []release
	// name is the repository's name, and folders are those of the best place's path. Both are in lower case.
	name    string
	folders []string
}

func newReleases(tags map[string]point, name, bestPath string) releases {
	rs := releases{name: strings.ToLower(name), folders: strings.Split(strings.ToLower(path.Dir(bestPath)), "/")}
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		if r, ok := parseRelease(tag); ok {
			if r.product == rs.name { // Projects move between "name-1.2" and "v1.3".
				r.product = ""
			}
			rs.all = append(rs.all, r)
		}
	}
	return rs
}

// find returns the release that a reference means. Where several packages of one repository
// have that version, it takes the one that the request names or that holds the best place.
func (rs releases) find(ref reference) (release, bool) {
	wanted, ok := parseRelease(ref.version)
	same := lists.Filter(rs.all, func(r release) bool { return ok && r.numbers == wanted.numbers && r.stage == wanted.stage })
	if ref.product != "" {
		if named := lists.Find(same, func(r release) bool { return path.Base(r.product) == ref.product }); named != nil {
			return *named, true
		}
		if !rs.isOwnName(ref.product) {
			return release{}, false
		}
	}
	holdsPlace := lists.Find(same, func(r release) bool { return r.product != "" && slices.Contains(rs.folders, path.Base(r.product)) })
	unnamed := lists.Find(same, func(r release) bool { return r.product == "" })
	if best := cmp.Or(holdsPlace, unnamed); best != nil {
		return *best, true
	}
	if len(same) == 1 {
		return same[0], true
	}
	return release{}, false
}

// isOwnName reports whether a word is the repository's name, as "chart" and "chart.js" are for Chart.js.
func (rs releases) isOwnName(word string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(rs.name, ".", "-"), "-")
	return word == rs.name || (word == first && len(first) > len("go"))
}

// before returns the last final release of the same product before r.
func (rs releases) before(r release) (release, bool) {
	earlier := lists.Filter(rs.all, func(other release) bool {
		return other.product == r.product && other.stage == "" && compareReleases(other, r) < 0
	})
	if len(earlier) == 0 {
		return release{}, false
	}
	return slices.MaxFunc(earlier, compareReleases), true
}

func compareReleases(a, b release) int { return slices.Compare(a.numbers[:], b.numbers[:]) }

// tagParts returns texts that the tags of a version, and of the release before it, contain.
func tagParts(version string) []string {
	r, _ := parseRelease(version)
	major, minor := strconv.Itoa(r.numbers[0]), strconv.Itoa(r.numbers[1])
	switch {
	case r.numbers[2] > 0:
		return []string{major + "." + minor}
	case r.numbers[1] > 0:
		return []string{major + "." + minor, major + "." + strconv.Itoa(r.numbers[1]-1)}
	}
	return []string{major + ".0", strconv.Itoa(max(r.numbers[0]-1, 0)) + "."}
}
