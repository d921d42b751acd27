package slash

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
)

// This file decides how many of the lines under a command belong to it.

func allLines(lines []string) int { return len(lines) }

// restOfParagraph counts the lines before the first one that is blank or starts another block.
func restOfParagraph(lines []string) int {
	if end := slices.IndexFunc(lines, endsParagraph); end >= 0 {
		return end
	}
	return len(lines)
}

// otherBlock matches the start of a quote, a heading, HTML, a rule or a mail's signature.
var otherBlock = lazyPattern(`^(?:>|#+\s|<[/!A-Za-z]|[-_=*—]{2,}$)`)

func endsParagraph(line string) bool {
	line = strings.TrimSpace(line)
	startsBlock := isListItem(line) || markdown.OpensFence(line) || otherBlock().MatchString(line)
	return line == "" || startsBlock || isSignature(line)
}

func isListItem(line string) bool { return itemMarkerLen(strings.TrimSpace(line)) > 0 }

// paragraphAndList counts the rest of the paragraph and the list that comes next, if one does.
func paragraphAndList(lines []string) int {
	end := restOfParagraph(lines)
	for {
		next := slices.IndexFunc(lines[end:], func(line string) bool { return strings.TrimSpace(line) != "" })
		if next < 0 || !isListItem(lines[end+next]) {
			return end
		}
		end += next + 1
		end += restOfParagraph(lines[end:])
	}
}
