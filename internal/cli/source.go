package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/spec"
	"github.com/baton-action/baton/internal/taskfile"
	"github.com/baton-action/baton/internal/textfile"
	"github.com/baton-action/baton/internal/thread"
)

// read gets the request from wherever the plan command was pointed.
func (c *planCommand) read(ctx context.Context, console Console) (pipeline.Sources, error) {
	if strings.HasPrefix(c.Source, "https://") || strings.HasPrefix(c.Source, "http://") {
		in, err := readIssue(ctx, c.Source, console)
		in.Request.Title = cmp.Or(c.Title, in.Request.Title)
		in.Request.Labels = append(in.Request.Labels, c.Label...)
		return in, err
	}
	in := pipeline.Sources{Request: request.Input{Title: c.Title, Labels: c.Label, PullRequest: c.PR}, IsSpec: c.Spec != ""}
	var err error
	switch {
	case c.Spec != "" && c.Source != "":
		err = usageError(errors.New("give either a file or --spec"))
	case c.Spec != "":
		var name string
		if name, err = spec.Resolve(c.Repo, c.Spec); err == nil {
			in.Request.Body, err = readFile(name)
		}
	case c.Source == "" && isTerminal(console.In) && c.Title == "":
		err = usageError(errors.New("there is nothing to plan: give a file, an issue's URL, --title, or text on standard input"))
	default:
		in.Request.Body, err = readSource(c.Source, console)
	}
	return in, err
}

// readSource reads a file, or standard input for "-". With no name it reads
// standard input too, unless that is a terminal, where it would only wait.
func readSource(name string, console Console) (string, error) {
	switch {
	case name == "" && isTerminal(console.In):
		return "", nil
	case name == "" || name == "-":
		text, err := readText(console.In)
		if err != nil {
			return "", fmt.Errorf("standard input: %w", err)
		}
		return text, nil
	}
	return readFile(name)
}

func isTerminal(r io.Reader) bool {
	file, ok := r.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}

func readFile(name string) (string, error) {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("there is no file %q: give a file, - for standard input, or an issue's URL. To plan a sentence, use --title", name)
	}
	if err != nil {
		return "", err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return "", fmt.Errorf("%q is a folder: give a file in it, such as its tasks.md. To plan a sentence, use --title", name)
	}
	text, err := readText(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}

// readText reads as much as the largest task file. The smaller limit of a request
// applies once it is known which of the two the text is.
func readText(r io.Reader) (string, error) {
	data, err := textfile.ReadAll(r, taskfile.MaxBytes, fmt.Errorf("the input is larger than the limit of %d MiB for a task file, and of %d MiB for a request: split or shorten it", taskfile.MaxBytes>>20, request.MaxBytes>>20))
	if err != nil {
		return "", err
	}
	return textfile.Decode(data)
}

// connectTo returns a client for the repository of the issue at the address, and the issue's number.
func connectTo(address string) (api *github.Client, number int, err error) {
	ref, err := github.ParseIssueURL(address)
	if err != nil {
		return nil, 0, usageError(err)
	}
	apiURL, token := credentials(ref.APIURL, os.Getenv)
	api, err = github.New(github.Config{Token: token, APIURL: apiURL, Repository: ref.Repository})
	return api, ref.Number, err
}

// readIssue reads an issue or a pull request with its thread. Without the thread it only warns.
func readIssue(ctx context.Context, address string, console Console) (pipeline.Sources, error) {
	api, number, err := connectTo(address)
	if err != nil {
		return pipeline.Sources{}, err
	}
	subject, err := thread.Fetch(ctx, api, number)
	if err != nil {
		return pipeline.Sources{}, err
	}
	warn := func(text string) { console.say("baton: warning: " + sanitize.Line(text)) }
	reader := thread.Syncer{API: api, Site: comment.Site{Trigger: "/baton"}, Warn: func(cause string) {
		warn("Maintainers' comments are left out. To read them, set GITHUB_TOKEN to a token that may see who has write access. " + cause)
	}}
	if subject.Comments, err = reader.Discussion(ctx, subject); err != nil {
		warn("The comments are left out: " + err.Error())
	}
	reader.Warn, reader.Inform = warn, warn
	subject.Feedback = reader.Feedback(ctx, subject)
	return subject.Sources(ctx, api)
}

// credentials returns the API to ask about an issue at apiURL, and the token for
// it. The token goes only to the server that the environment says it is for:
// GITHUB_API_URL, else GH_HOST, else github.com.
func credentials(apiURL string, getenv func(string) string) (address, token string) {
	token = cmp.Or(getenv("GITHUB_TOKEN"), getenv("GH_TOKEN"))
	host := func(address string) string {
		parsed, err := url.Parse(address)
		if err != nil {
			return ""
		}
		return strings.ToLower(parsed.Host)
	}
	asked, configured := host(apiURL), getenv("GITHUB_API_URL")
	server := strings.TrimPrefix(asked, "api.")
	switch {
	case configured != "" && (host(configured) == asked || server == host(cmp.Or(getenv("GITHUB_SERVER_URL"), "https://github.com"))):
		return configured, token
	case configured == "" && server == strings.ToLower(cmp.Or(getenv("GH_HOST"), "github.com")):
		return apiURL, token
	}
	return apiURL, ""
}
