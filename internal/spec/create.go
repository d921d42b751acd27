package spec

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/taskfile"
	"github.com/baton-action/baton/internal/textfile"
)

// MaxNameBytes bounds a new spec's name, well within a file system's limit.
const MaxNameBytes = 150

// A Draft is a spec to create. Only its name is required.
type Draft struct {
	Name, Title, Description string
	Priority, Assignee       string
	Tags                     []string
	// Template names one in lean-spec's configuration or templates folder.
	Template string
	// Plan, if set, is the spec's text, in place of the template's.
	Plan *plan.Plan
}

// Create writes a spec under the highest number plus one. Its folder appears
// whole or not at all.
func (e *Editor) Create(draft Draft) (*Spec, error) {
	s, err := e.place(draft.Name)
	if err != nil {
		return nil, err
	}
	if err := e.mayEdit(s.File()); err != nil {
		return nil, err
	}
	text, err := e.compose(draft)
	if err != nil {
		return nil, err
	}
	if len(text) > MaxFileBytes {
		return nil, fmt.Errorf("the spec would be over the limit of %d MiB: shorten it", MaxFileBytes>>20)
	}
	if err := e.writeFolder(s, text); err != nil {
		return nil, fmt.Errorf("cannot create %s: %w", s.Path, textfile.Cause(err))
	}
	return s, s.read(text)
}

func (e *Editor) writeFolder(s *Spec, text string) (err error) {
	if e.root == nil {
		if err := e.repo.MkdirAll(e.dir, 0o777); err != nil {
			return err
		}
		if e.root, err = e.repo.OpenRoot(e.dir); err != nil {
			return err
		}
	}
	next := path.Join(path.Dir(s.dir), scratchName())
	if err = e.root.MkdirAll(next, 0o777); err != nil {
		return err
	}
	if err = writeNew(e.root, path.Join(next, s.Main), text); err == nil {
		err = e.root.Rename(next, s.dir)
	}
	if err != nil {
		_ = e.root.RemoveAll(next)
	}
	return err
}

// place names the new spec's folder as the configuration asks.
func (e *Editor) place(name string) (*Spec, error) {
	slug := strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	}), "-")
	if strings.ContainsAny(name, `/\`) || !strings.ContainsFunc(slug, unicode.IsLetter) || len(slug) > MaxNameBytes {
		return nil, fmt.Errorf("%.60q cannot name a spec: give a few words such as rate-limits, with no slash, in at most %d bytes", name, MaxNameBytes)
	}
	layout := e.config.Structure
	s := &Spec{Number: 1, Main: layout.DefaultFile, slug: slug}
	if n := len(e.Specs); n > 0 {
		s.Number = max(e.Specs[n-1].Number, 0) + 1
	}
	dates := strings.NewReplacer("{YYYYMMDD}", e.now.Format("20060102"), "{YYYY-MM-DD}", e.now.Format(time.DateOnly),
		"{YYYY-MM}", e.now.Format("2006-01"), "{YYYY}", e.now.Format("2006"), "{MM}", e.now.Format("01"), "{DD}", e.now.Format("02"))
	s.Name = fmt.Sprintf("%s%0*d-%s", dates.Replace(layout.Prefix), min(max(cmp.Or(layout.SequenceDigits, 3), 1), 7), s.Number, slug)
	group := ""
	if layout.Pattern == "custom" {
		if group = dates.Replace(layout.GroupExtractor); strings.Contains(group, "{") {
			group = layout.GroupFallback
		}
	}
	s.dir = path.Join(group, s.Name)
	s.Path = path.Join(e.dir, s.dir)
	if number, _ := e.splitName(s.Name); number != s.Number || !isFileName(s.Name) || !fs.ValidPath(s.dir) {
		return nil, fmt.Errorf("the structure in %s gives the folder %q: use a plain prefix or {YYYYMMDD}-", configFile, s.dir)
	}
	return s, nil
}

func (e *Editor) compose(draft Draft) (string, error) {
	title := sanitize.Line(draft.Title)
	if draft.Plan != nil {
		title = cmp.Or(title, sanitize.Line(draft.Plan.Title))
	}
	title = cmp.Or(title, sanitize.Line(draft.Name))
	template, err := e.template(draft.Template)
	if err != nil {
		return "", err
	}
	today := e.now.Format(time.DateOnly)
	pairs := []string{"{name}", title, "{title}", title, "{date}", today, "{status}", Planned,
		"{priority}", cmp.Or(draft.Priority, "medium"), "{assignee}", sanitize.Line(draft.Assignee)}
	for _, name := range slices.Sorted(maps.Keys(e.config.Variables)) {
		pairs = append(pairs, "{"+name+"}", e.config.Variables[name])
	}
	d, err := parseDocument(strings.NewReplacer(pairs...).Replace(template))
	if err != nil {
		return "", fmt.Errorf("cannot use the template: %w", err)
	}
	change := Change{Status: cmp.Or(d.text("status"), Planned), Priority: draft.Priority}
	if draft.Assignee != "" {
		change.Assignee = &draft.Assignee
	}
	if draft.Tags != nil {
		change.Tags = &draft.Tags
	}
	if err := errors.Join(change.apply(d), d.setText("created", today), d.setText("created_at", timestamp(e.now)), d.setText("updated_at", timestamp(e.now))); err != nil {
		return "", err
	}
	text, description := d.String(), strings.TrimSpace(draft.Description)
	head := strings.TrimSuffix(text, d.parts.Body)
	if draft.Plan == nil {
		return head + describe(d.parts.Body, description), nil
	}
	body, err := planText(title, description, draft.Plan)
	return head + body, err
}

// template returns the named template, the configured one, or Baton's own.
func (e *Editor) template(name string) (string, error) {
	file := cmp.Or(e.config.Templates[name], name, e.config.Template, "spec-template.md")
	if name == "default" {
		file = cmp.Or(e.config.Templates[name], e.config.Template, "spec-template.md")
	}
	if fs.ValidPath(file) {
		for _, ending := range []string{"", ".md", "/README.md"} {
			if text, err := readAll(e.repo, path.Join(templateDir, file+ending)); err == nil {
				return text, nil
			}
		}
	}
	if name != "" && name != "default" {
		known := distinct(append([]string{"default"}, slices.Sorted(maps.Keys(e.config.Templates))...))
		return "", fmt.Errorf("unknown template %.60q: use a file in %s, or one of %s", name, templateDir, strings.Join(known, ", "))
	}
	text := "---\nstatus: planned\ncreated: '{date}'\ntags: []\npriority: medium\n---\n\n# {name}\n"
	for _, key := range []string{"overview", "design", "plan", "test", "notes"} {
		text += "\n## " + message.Catalog(message.Fallback).Text("spec."+key) + "\n"
	}
	return text, nil
}

// describe puts the description under the first section's heading.
func describe(body, description string) string {
	if description == "" {
		return body
	}
	at := len(body)
	if start := strings.Index(body, "\n## "); start >= 0 {
		first, _, _ := strings.Cut(body[start+1:], "\n")
		at = min(start+len(first)+2, at)
	}
	description = "\n" + description + "\n"
	if strings.Contains(body, "\r\n") {
		description = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(description)
	}
	return body[:at] + description + body[at:]
}

// planText writes the tasks as a spec-kit list, so that planning the spec gives
// them back with their statuses, modes and dependencies.
func planText(title, description string, p *plan.Plan) (string, error) {
	if len(p.Tasks) == 0 {
		return "", errors.New("the plan has no tasks: add some first, or create the spec without it")
	}
	say := message.Catalog(p.Language)
	var b, tasks strings.Builder
	b.WriteString("\n# " + title + "\n")
	if description != "" {
		b.WriteString("\n## " + say.Text("spec.overview") + "\n\n" + description + "\n")
	}
	for _, section := range []struct {
		key   string
		items []string
	}{{"constraints", p.Constraints}, {"questions", p.Analysis.Questions}, {"related", p.Specs}} {
		if len(section.items) > 0 {
			b.WriteString("\n## " + say.Text("spec."+section.key) + "\n\n")
		}
		for _, item := range section.items {
			b.WriteString("- " + sanitize.Line(item) + "\n")
		}
	}
	if err := taskfile.WriteSpecKit(&tasks, p); err != nil {
		return "", err
	}
	_, list, _ := strings.Cut(tasks.String(), "\n")
	b.WriteString("\n## " + say.Text("spec.plan") + "\n" + strings.ReplaceAll(list, "\n## ", "\n### "))
	return sanitize.Redact(b.String()), nil
}
