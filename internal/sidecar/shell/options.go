package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/embedded"
)

// A form maps each option that a command may have to the mark after it in commands.yaml.
type form map[string]string

// The marks of an option.
const (
	noValue       = ""
	optionalValue = "?"
	fixedValue    = "="
	computedValue = "=$"
)

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *form) UnmarshalText(text []byte) error {
	*f = form{}
	for entry := range strings.FieldsSeq(string(text)) {
		name := strings.TrimRight(entry, "?=$")
		(*f)[name] = entry[len(name):]
	}
	return nil
}

// An option is one option of a command, with its value if it has one.
type option struct {
	name, value string
	// followsOperand matters to a command that takes no options after its first operand.
	followsOperand bool
}

// parsed is a command's arguments, split as getopt does.
type parsed struct {
	options  []option
	operands []string
	// beforeDashes is how many operands come before "--", or all of them if there is none.
	beforeDashes int
	hasDashes    bool
}

func (p parsed) has(names ...string) bool {
	return slices.ContainsFunc(p.options, func(o option) bool { return slices.Contains(names, o.name) })
}

func (p parsed) hasOneOf(names embedded.WordSet) bool {
	return slices.ContainsFunc(p.options, func(o option) bool { return names[o.name] })
}

func (p parsed) hasOptionAfterOperand() bool {
	return slices.ContainsFunc(p.options, func(o option) bool { return o.followsOperand })
}

var errComputedWord = errors.New("one of its words is worked out by the shell: write it out")

// parse splits the arguments, and refuses an option that the form lacks.
func (f form) parse(command string, args []word) (parsed, error) {
	var p parsed
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		isOption := !p.hasDashes && len(arg.text) > 1 && arg.text[0] == '-'
		switch {
		case !isOption && arg.isComputed:
			return p, errComputedWord
		case !isOption:
			p.operands = append(p.operands, arg.text)
		case arg.text == "--" && !arg.isComputed:
			p.beforeDashes, p.hasDashes = len(p.operands), true
		default:
			options, wantsValue, err := f.split(command, arg.text)
			if err != nil {
				return p, err
			}
			last, holder := &options[len(options)-1], arg
			if wantsValue && len(args) > 0 && !arg.isComputed {
				last.value, holder, args = args[0].text, args[0], args[1:]
			}
			// If the computed part of -m"$(…)" were empty, the next word would become the value.
			mayTakeNext := wantsValue && arg.isComputed && (len(args) > 0 || strings.HasPrefix(arg.text, "--"))
			if holder.isComputed && (f[last.name] != computedValue || holder.maySplit || mayTakeNext) {
				return p, errComputedWord
			}
			if holder.isPattern && holder != arg { // Its further matches would become operands.
				return p, errComputedWord
			}
			last.followsOperand = len(p.operands) > 0
			p.options = append(p.options, options...)
		}
	}
	if !p.hasDashes {
		p.beforeDashes = len(p.operands)
	}
	return p, nil
}

// split returns the options in one argument, such as -qm or --sort=date, and whether the last
// one takes the next argument as its value.
func (f form) split(command, arg string) (options []option, wantsValue bool, err error) {
	refused := func(name string) error { return fmt.Errorf("%s may not have the option %.40q", command, name) }
	if strings.HasPrefix(arg, "--") {
		name, value, hasValue := strings.Cut(arg, "=")
		mark, isKnown := f[name]
		if !isKnown || hasValue && mark == noValue {
			return nil, false, refused(name)
		}
		return []option{{name: name, value: value}}, !hasValue && strings.HasPrefix(mark, fixedValue), nil
	}
	for i := 1; i < len(arg); i++ {
		name := "-" + arg[i:i+1]
		mark, isKnown := f[name]
		switch {
		case !isKnown:
			return nil, false, refused(name)
		case mark != noValue:
			return append(options, option{name: name, value: arg[i+1:]}), i+1 == len(arg) && mark != optionalValue, nil
		}
		options = append(options, option{name: name})
	}
	return options, false, nil
}
