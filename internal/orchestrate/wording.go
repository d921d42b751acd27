package orchestrate

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

//go:embed wording.yaml
var wordingYAML []byte

var wording = embedded.YAML[map[string]string](wordingYAML)

// say returns a text of wording.yaml with the values filled in.
func say(key string, values ...string) string {
	var pairs []string
	for i, value := range values {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace((*wording())[key])
}

// maxListed is how many tasks or files a message names.
const maxListed = 8

func listIDs(tasks []*plan.Task) string { return shorten.List(plan.IDs(tasks), maxListed) }

// sentences joins the texts that are not empty.
func sentences(texts ...string) string {
	joined := ""
	for _, text := range texts {
		joined = strings.TrimSpace(joined + " " + text)
	}
	return joined
}
