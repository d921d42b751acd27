package comment

import (
	"maps"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// findTaskLines decides which line stands for each task. Baton's title counts for more than
// the id, because people copy a line to add one, renumber the list, and type a line anew.
func (r *editReader) findTaskLines() {
	boxes, indexes := map[int]Line{}, []int{}
	for i, text := range r.lines {
		if line, hasBox := parseLine(text); hasBox {
			boxes[i], indexes = line, append(indexes, i)
		}
	}
	for _, identify := range []func(Line) Line{r.byIDAndTitle, r.byTitle, byID, byPlainID} {
		for _, i := range indexes {
			if _, isTaken := r.taskLines[i]; !isTaken {
				r.take(i, identify(boxes[i]))
			}
		}
	}
	for i, line := range r.taskLines {
		if boxes[i].ID != "" && boxes[i].ID != line.ID {
			r.meantBy[boxes[i].ID] = line.ID
		}
	}
	for _, i := range indexes {
		if _, isTask := r.taskLines[i]; !isTask && r.wasRenumbered(boxes[i].ID) {
			r.meantBy[boxes[i].ID] = ""
		}
	}
}

// take makes the line that of the task whose id it has, unless that task has one.
func (r *editReader) take(index int, line Line) {
	isTask := line.ID != "" && (r.isDamaged || r.state.Plan.Task(line.ID) != nil)
	if isTask && !r.hasLine[line.ID] {
		r.taskLines[index], r.hasLine[line.ID] = line, true
	}
}

func (r *editReader) byIDAndTitle(line Line) Line {
	if !r.isPart[titleDigest(line.ID, line.Title)] {
		return Line{}
	}
	return line
}

func (r *editReader) byTitle(line Line) Line {
	for _, t := range r.state.Plan.All() {
		if !r.hasLine[t.ID] && t.Title == line.Title {
			line.ID = t.ID
			return line
		}
	}
	return Line{}
}

func byID(line Line) Line { return line }

// byPlainID reads an id that was typed without its asterisks.
func byPlainID(line Line) Line {
	if line.ID != "" {
		return Line{}
	}
	id, title, _ := strings.Cut(line.Title, " ")
	line.ID, line.Title = strings.TrimRight(id, ".:"), title
	if plan.Number(line.ID) == 0 {
		return Line{}
	}
	return line
}

// wasRenumbered reports whether the task's line shows another id.
func (r *editReader) wasRenumbered(id string) bool {
	return id != "" && slices.Contains(slices.Collect(maps.Values(r.meantBy)), id)
}

// idsInPlan translates the ids that a line names. isKnown is false if one is that of a new line.
func (r *editReader) idsInPlan(typed []string) (ids []string, isKnown bool) {
	ids = lists.Map(typed, func(id string) string {
		if meant, isRenumbered := r.meantBy[id]; isRenumbered {
			return meant
		}
		return id
	})
	return ids, !slices.Contains(ids, "")
}

// joinWrappedTitles undoes a line break in a task's title, which shows by the mode being on the next line.
func joinWrappedTitles(lines []string) []string {
	var joined []string
	for i := 0; i < len(lines); i++ {
		text := lines[i]
		if line, _ := parseLine(text); line.ID != "" && line.Mode == "" && i+1 < len(lines) && !isItem(lines[i+1]) {
			whole := strings.TrimSpace(text) + " " + strings.TrimSpace(lines[i+1])
			if line, _ = parseLine(whole); line.Mode != "" {
				text, i = whole, i+1
			}
		}
		joined = append(joined, text)
	}
	return joined
}
