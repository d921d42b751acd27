package shell

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// checkFilter refuses a program that is no filter, and a use of one that could write a file or start a program.
func checkFilter(program string, args []word) error {
	if tables().Filters[program] {
		return nil
	}
	form, isKnown := tables().FilterForms[program]
	if !isKnown {
		return fmt.Errorf("it runs %.40q", program)
	}
	p, err := form.parse(program, args)
	if err != nil {
		return err
	}
	// A pattern could give uniq a second operand, or sed and awk another script.
	if program != "sort" && slices.ContainsFunc(args, func(arg word) bool { return arg.isPattern }) {
		return errComputedWord
	}
	first := ""
	if len(p.operands) > 0 {
		first = p.operands[0]
	}
	switch {
	case program == "uniq" && len(p.operands) > 1:
		return errors.New("uniq writes to its second file")
	case program == "sed" && !areSedScriptsPlain(p, first):
		return errors.New("sed may only print, delete or replace lines of its input")
	case program == "awk" && !isAwkProgramPlain(first):
		return errors.New("awk may only print fields of its input")
	case program == "printf" && strings.Contains(strings.NewReplacer("%%", "", "%s", "").Replace(first), "%"):
		return errors.New("printf may only have %s") // For other conversions, zsh evaluates the argument.
	}
	return nil
}

func areSedScriptsPlain(p parsed, firstOperand string) bool {
	var scripts []string
	for _, o := range p.options {
		if o.name == "-e" || o.name == "--expression" {
			scripts = append(scripts, o.value)
		}
	}
	// BSD's sed takes the first operand for the script even if -e comes after it.
	if len(scripts) == 0 || p.hasOptionAfterOperand() {
		scripts = append(scripts, firstOperand)
	}
	plain := regexp.MustCompile(plainSedScript())
	return !slices.ContainsFunc(scripts, func(script string) bool { return !plain.MatchString(script) })
}

// plainSedScript returns a pattern for the commands p, d, q and s, without the flags w and e of s.
func plainSedScript() string {
	// A delimiter may not stand in brackets, where GNU's and BSD's sed read it differently.
	expression := func(delimiter string) string {
		return strings.ReplaceAll(`(?:\\.|\[\^?(?:\[:[a-z]+:\]|[^\]\[\\\nD^])+\]|[^\[\\\nD])*`, "D", delimiter)
	}
	commands := []string{`[pdq]`}
	for _, d := range []string{"/", `\|`, "#"} {
		commands = append(commands, `s`+d+expression(d)+d+`(?:\\.|[^\\\n`+d+`])*`+d+`[gpI\d]*`)
	}
	address := `(?:\d+|\$|/` + expression("/") + `/)`
	return `^(?: *(?:` + address + `(?:,(?:` + address + `|\+\d+))?)? *!? *(?:` + strings.Join(commands, "|") + `) *(?:;|$))+$`
}

// isAwkProgramPlain allows ">" only before the first action, where it can only compare.
func isAwkProgramPlain(program string) bool {
	_, actions, _ := strings.Cut(program, "{")
	return !strings.Contains(actions, ">") && !regexp.MustCompile(`system|getline|ARGV|ENVIRON|[|@\n]`).MatchString(program)
}
