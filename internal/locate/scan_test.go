package locate

import (
	"slices"
	"testing"

	"github.com/baton-action/baton/internal/checkout"
)

// usageOfLoadUser scans a file for the words of a title that has "loadUser".
func usageOfLoadUser(title, text string) usage {
	v := newVocabulary()
	newQuery(v, title, spacedNames{})
	_, usages := newScanner(v, make([]uint32, len(v.terms))).scan(checkout.File{Path: "a.go"}, []byte(text))
	if i := slices.IndexFunc(usages, func(u termUsage) bool { return u.term == v.names["loaduser"] }); i >= 0 {
		return usages[i].usage
	}
	return usage{}
}

func TestDefinitions(t *testing.T) {
	for text, want := range map[string]bool{
		"func loadUser() {":                           true,
		"func (s *Store) LoadUser(id int) {":          true,
		"    async def load_user(self):":              true,
		"pub(crate) fn load_user<T>() {":              true,
		"export default class LoadUser {":             true,
		"export const loadUser = async () => {":       true,
		"#define LOAD_USER 1":                         true,
		"  public List<User> loadUser(int id) {":      true,
		"static struct user *load_user(int id)\r\n{":  true,
		"  loadUser(id) {":                            true,
		"  loadUser(id)":                              false,
		"  loadUser(id, () => {":                      false,
		"  return loadUser(id)":                       false,
		"  if loadUser(id) {":                         false,
		"  user := store.loadUser(id)":                false,
		"  const loadUser = require('./users')":       false,
		"// This function loadUser is slow":           false,
		" * The class LoadUser and loadUser(id) help": false,
		"int load_user(int id);":                      false,
	} {
		if got := usageOfLoadUser("loadUser", text); got.count == 0 || got.defined > 0 != want {
			t.Errorf("%q: got %+v, want a definition: %v", text, got, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("func (a) loadUser(\xffé_9 @[`{/:")
	f.Fuzz(func(t *testing.T, text string) {
		if got := usageOfLoadUser("loadUser "+text, text+"\nloadUser"); got.count == 0 {
			t.Errorf("loadUser has the usage %+v", got)
		}
	})
}
