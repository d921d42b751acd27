package shell

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/baton-action/baton/internal/lists"
)

// A word is an argument as the program will get it.
type word struct {
	// text is all of it, or its certain start if isComputed is set.
	text string
	// isComputed is set if the shell works out a part of it, and maySplit if that part may become several words.
	isComputed, maySplit bool
	// isRevision is set if the computed part is a commit's id, as in $(git merge-base main HEAD)..HEAD,
	// and the word cannot become an option.
	isRevision bool
	// isPattern is set if the shell may replace it with the names of files.
	isPattern bool
}

func (l *line) words(written []*syntax.Word, in folders) ([]word, error) {
	var words []word
	for _, one := range written {
		w, err := l.word(one, in)
		if err != nil {
			return nil, err
		}
		if w.isPattern && strings.IndexAny(w.text, "*?[-") == 0 && in.hasFileLikeOption() {
			return nil, errors.New("a pattern in it may match a file whose name starts with a dash: write the names out")
		}
		words = append(words, w)
	}
	return words, nil
}

// word reads one word, and checks the commands that are substituted in it.
func (l *line) word(written *syntax.Word, in folders) (w word, err error) {
	if hasBraceExpansion(written) {
		w = word{isComputed: true, maySplit: true}
	}
	err = l.addParts(&w, written.Parts, false, in)
	w.isRevision = w.isRevision && !w.isPattern && !strings.HasPrefix(w.text, "-")
	return w, err
}

func (l *line) addParts(w *word, parts []syntax.WordPart, isQuoted bool, in folders) (err error) {
	add := func(text string) {
		if !w.isComputed {
			w.text += text
		}
		w.isRevision = w.isRevision && !strings.HasPrefix(text, "-")
	}
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			add(unescape(part.Value, isQuoted))
			w.isPattern = w.isPattern || !isQuoted && strings.ContainsAny(part.Value, "*?[")
		case *syntax.SglQuoted:
			w.isComputed, w.isRevision = w.isComputed || part.Dollar, w.isRevision && !part.Dollar
			add(part.Value)
		case *syntax.DblQuoted:
			err = l.addParts(w, part.Parts, true, in)
		case *syntax.CmdSubst:
			if part.TempFile || part.ReplyVar { // These run in the shell itself.
				return errSyntax
			}
			_, err = l.statements(part.Stmts, in)
			command := plainCommand(part)
			if output := l.knownOutput(command); output != "" && (isQuoted || !strings.ContainsAny(output, " \t\n*?[")) {
				add(output)
				break
			}
			printsCommit := command == "git rev-parse HEAD" || strings.HasPrefix(command, "git merge-base ")
			w.isRevision = printsCommit && !w.isComputed
			w.isComputed, w.maySplit = true, w.maySplit || !isQuoted
		default:
			err = errSyntax
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// plainCommand returns the text of a substitution that is one command without quotes, or "".
func plainCommand(substitution *syntax.CmdSubst) string {
	if len(substitution.Stmts) != 1 || len(substitution.Stmts[0].Redirs) > 0 {
		return ""
	}
	call, isCall := substitution.Stmts[0].Cmd.(*syntax.CallExpr)
	if !isCall {
		return ""
	}
	words := lists.Map(call.Args, (*syntax.Word).Lit)
	if slices.ContainsFunc(words, func(w string) bool { return w == "" || w == "-h" || w == "--help" }) {
		return ""
	}
	return strings.Join(words, " ")
}

// knownOutput returns what the command prints, if that is the current branch or the root. Otherwise it returns "".
func (l *line) knownOutput(command string) string {
	switch command {
	case "git branch --show-current", "git rev-parse --abbrev-ref HEAD":
		return l.checkout.Branch()
	case "git rev-parse --show-toplevel":
		return l.checkout.Root
	}
	return ""
}

// hasBraceExpansion is true for {a,b}, which becomes two words.
func hasBraceExpansion(written *syntax.Word) bool {
	split := &syntax.Word{Parts: slices.Clone(written.Parts)}
	syntax.SplitBraces(split)
	return slices.ContainsFunc(split.Parts, func(part syntax.WordPart) bool {
		_, is := part.(*syntax.BraceExp)
		return is
	})
}
