package markdown

import "testing"

func TestCutBox(t *testing.T) {
	for mark, boxes := range map[string][]string{
		"":  {"[ ]", "[]", "[  ]", "[\u00a0]", "[\u3000]", "[\t]", "[\u200b]", "［ ］", `\[ ]`, `\[ \]`, "☐", "⬜\ufe0f"},
		"x": {"[x]", "[X]", "[ x ]", "[x ]", "[xx]", "[✅]", "[ ✔\ufe0f ]", "[✓]", "[v]", "［ｘ］", "[х]", `\[x\]`, "☑\ufe0f"},
		"?": {"[?]", "[？]"}, "-": {"[-]", "[ - ]"}, "~": {"[~]", "[～]"}, "/": {"[/]"}, "o": {"[o]"}, "🚧": {"[🚧]"}, "⚠": {"[⚠\ufe0f]"}, "--": {"[--]"},
	} {
		for _, text := range boxes {
			if box, rest, found := CutBox(text + "\u00a0Add it"); !found || box.Mark != mark || rest != "Add it" {
				t.Errorf("%q: got %q, %q, %v", text, box.Mark, rest, found)
			}
		}
	}
	for _, text := range []string{"", "[a](url)", "[x](docs/x.md) says", "[?](https://example.com/(a))", "[x]: https://example.com", "[P] Add", "[1] A source", "[US1] Add", "[]byte is slow", "[.o] files", "[[x]]", "[^1]", "[...]", "Add [x]"} {
		if _, rest, found := CutBox(text); found || rest != text {
			t.Errorf("%q is taken for a box", text)
		}
	}
}

func TestBoxesInAText(t *testing.T) {
	const text = "- [✅] A\r\n  *\u00a0[ x ]  B\n3. [?] C\n-[] D\n• ☑\ufe0f E\n- [P] F\n- [a](url)\n| [X] |"
	const want = "- [ ] A\r\n  *\u00a0[ ]  B\n3. [ ] C\n-[ ] D\n• [ ] E\n- [P] F\n- [a](url)\n| [ ] |"
	if got := ClearBoxes(text); got != want {
		t.Errorf("got %q", got)
	}
	if !HasBox("Left:\n- [~] A") || HasBox("- [P] A\n- [x](url)\nm[x] is nil") {
		t.Error("HasBox is wrong")
	}
}
