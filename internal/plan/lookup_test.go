package plan

import "testing"

func TestLookup(t *testing.T) {
	p := Empty()
	for i, imported := range []string{"", "T001", "3.1", "2", "40", "T012a", "T009", "T009", "3.10"} {
		task := Task{ID: ID(i + 1)}
		if imported != "" {
			task.Imported = &Imported{ID: imported}
		}
		p.Tasks = append(p.Tasks, task)
	}
	for text, want := range map[string]string{
		"T1": "T1", " t1 ": "T1", "1": "T1", "Ｔ１": "T1", "task #1": "T1", "`T1`": "T1", "T1.": "T1", "2": "T2", "T003": "T3",
		"T001": "T2", "3.1": "T3", "Task 3.1": "T3", "T3.1": "T3", "3.10": "T9", "40": "T5", "t012A": "T6",
		"T009": "", "T40": "", "3.2": "", "T0": "", "#1": "", "": "", "T1 and T2": "",
	} {
		got := ""
		if task := p.Lookup(text); task != nil {
			got = task.ID
		}
		if got != want {
			t.Errorf("Lookup(%q) = %q, want %q", text, got, want)
		}
	}
}
