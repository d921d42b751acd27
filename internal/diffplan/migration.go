package diffplan

import (
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

func isMigration(file string) bool {
	kind := filekind.Of(file)
	isScript := kind == filekind.Code || path.Ext(file) == ".sql" && kind == filekind.Asset
	return isScript && (filekind.IsMigration(file) || rules().Migrations.Globs.match(file))
}

// migrations returns a task for the migrations that the pull request adds, and one for those that it rewrites.
func (d *Diff) migrations(say wording) []plan.Task {
	var fresh, rewritten []*file
	for _, f := range lists.Filter(d.files, func(f *file) bool { return isMigration(f.Path) }) {
		isTidied := d.isUpkeep && f.kind == filekind.Code // Linters touch old migrations too.
		switch {
		case isUndoFile(f.Path) || f.Status == removed:
		case f.Status == added:
			fresh = append(fresh, f)
		case !isTidied && essenceOf(statements(f.old)) != essenceOf(statements(f.head)):
			rewritten = append(rewritten, f)
		}
	}
	var tasks []plan.Task
	if len(rewritten) > 0 {
		t := say.findingOnFiles("rewritten_migration", mode.Code, rewritten)
		setPlaces(&t, lists.Map(rewritten, func(f *file) plan.Place { return f.firstChange(say.text("rewritten_place")) }))
		tasks = append(tasks, t)
	}
	if len(fresh) > 0 {
		t := say.findingOnFiles("migration", mode.Test, fresh)
		var places []plan.Place
		for _, f := range fresh {
			places = append(places, migrationHazards(f, say)...)
		}
		// A project that supports several databases has each migration once for each.
		setPlaces(&t, lists.UniqueBy(places, func(p plan.Place) string { return p.Reason }))
		tasks = append(tasks, t)
	}
	return tasks
}

func isUndoFile(file string) bool { return strings.HasSuffix(file, "down.sql") }

// statements returns a migration's lines without its comments and imports.
func statements(s *source) []line {
	return lists.Filter(s.lines, func(l line) bool { return !l.isImport && !strings.HasPrefix(l.Text, "--") })
}

// migrationHazards returns the lines that lose data or can fail on it, up to the part that undoes the migration.
func migrationHazards(f *file, say wording) []plan.Place {
	lines := f.head.lines
	if undo := slices.IndexFunc(lines, func(l line) bool { return rules().Migrations.Undo.MatchString(l.Text) }); undo >= 0 {
		lines = lines[:undo]
	}
	created := lists.Map(rules().Migrations.CreatesTable.FindAllStringSubmatch(f.head.text, -1), func(groups []string) string { return groups[1] })
	isRecreated := func(l line) bool {
		groups := rules().Migrations.DropsIfExists.FindStringSubmatch(l.Text)
		return groups != nil && slices.Contains(created, groups[1])
	}
	var places []plan.Place
	for _, l := range statements(&source{lines: lines}) {
		isComment := strings.HasPrefix(l.Text, "#") || strings.HasPrefix(l.Text, "//")
		if hazard := lists.Find(rules().Migrations.Hazards, func(s signal) bool { return s.find(l.Text) != "" }); hazard != nil && !isComment && !isRecreated(l) {
			places = append(places, plan.Place{Path: f.Path, Start: l.number, End: l.number, Reason: say.text(hazard.Name, quote(l.Text))})
		}
	}
	return places
}
