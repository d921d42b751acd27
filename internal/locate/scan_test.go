package locate

import (
	"regexp"
	"slices"
	"testing"

	"github.com/baton-action/baton/internal/checkout"
)

func scanFor(title, text string) (*scanner, *vocabulary) {
	v := newVocabulary()
	newQuery(v, title)
	s := newScanner(v, make([]uint32, len(v.terms)))
	s.scan(0, checkout.File{Path: "a.go"}, []byte(text))
	return s, v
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
		s, v := scanFor("loadUser", text)
		if got := s.postings[v.names["loaduser"]][0].defined() > 0; got != want {
			t.Errorf("%q defines it: %v", text, got)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("func (a) loadUser(\xffé_9 @[`{/:")
	f.Add("0123456789012345678901234567890123456789012345678901234567890123")
	token := regexp.MustCompile(`[\w[:^ascii:]]+`)
	f.Fuzz(func(t *testing.T, text string) {
		var want []int32
		for _, at := range token.FindAllStringIndex(text, -1) {
			want = append(want, int32(at[0]), int32(at[1]))
		}
		if got := appendEdges(nil, []byte(text)); !slices.Equal(got, want) {
			t.Errorf("edges are %v, want %v", got, want)
		}
		s, v := scanFor(text+" loadUser", text+"\nloadUser")
		if id := v.names["loaduser"]; len(s.postings[id]) != 1 {
			t.Errorf("loadUser has the postings %v", s.postings[id])
		}
	})
}
