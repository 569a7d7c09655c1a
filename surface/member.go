package surface

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"moddrift/internal/lazy"
)

// String spells the path as a member's name, with the words that a mod writes:
//
//	$.theme.set(#1).backdrop.scene    a field of the first argument
//	$.agent.list()[].status           a field of each item of the result
//	ui.render:e[component=Pane].props.title
//	Text.mono                         an element's prop
//	claude-code/testing:test          an import
func (p *Path) String() string {
	var name strings.Builder
	root := p.Start()
	depth := 0
	selectors := ""
	for _, prefix := range p.Prefixes() {
		if prefix.Op != Root && prefix.Op != Narrow {
			depth++
		}
		switch {
		case prefix.Op == Root:
			written, _, _ := strings.Cut(root.Name, " of ")
			name.WriteString(rootPrefixes[root.Section] + written)
		case root.Section == Elements && depth == 0:
			selectors += prefix.spell() // reads better after the element's name
		case root.Section == Elements && depth == 1:
			name.WriteString(strings.TrimPrefix(prefix.spell(), ".") + selectors)
			selectors = ""
		case root.Section == Elements && depth == 2 && prefix.Op == Argument:
		case (root.Section == Events || root.Section == Tools) && depth == 1 && prefix.Op == Field && isPlainName(prefix.Name):
			name.WriteString(":" + prefix.Name)
		default:
			name.WriteString(prefix.spell())
		}
	}
	if name.Len() == 0 {
		return ResolveMethod + "()" + selectors
	}
	return name.String()
}

var rootPrefixes = map[Section]string{Globals: "globalThis.", Tools: "tool:"}

func isPlainName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' && r != '$' && r != '-'
	})
}

func (s Step) spell() string {
	switch s.Op {
	case Field:
		if !isPlainName(s.Name) {
			return "[" + strconv.Quote(s.Name) + "]"
		}
		return "." + s.Name
	case Item:
		return "[]"
	case Entry:
		return "[*]"
	case Call:
		return "()"
	case Argument:
		return "(#" + strconv.Itoa(s.Position+1) + ")"
	case Ending:
		return "(end)"
	case Narrow:
		if s.Test.Selects() {
			values := make([]string, len(s.Test.Values))
			for i, value := range s.Test.Values {
				values[i] = value.Text()
			}
			return "[" + s.Test.Field + "=" + strings.Join(values, "|") + "]"
		}
	}
	return ""
}

var (
	rootSyntax = lazy.Regexp(`^(?:(\$)|globalThis\.([\w$]+)|tool:([\w-]+)|(claude-code[\w/-]*:[\w$]+)|` +
		`(on|next|options|budget|client)\b|([A-Z]\w*|[a-z]+$)|(!?[\w.*-]+))`)
	stepSyntax = lazy.Regexp(`^(?:[.:]([\p{L}\p{N}_$-]+)|\[("(?:[^"\\]|\\.)*")\]|\[([^\]=]+)=([^\]]*)\]|\(#(\d{1,3})\)|(\[\]|\[\*\]|\(\)|\(end\)))`)
)

// ParseMember is the inverse of Path.String.
func ParseMember(member string) (*Path, error) {
	match := rootSyntax().FindStringSubmatch(member)
	if match == nil {
		return nil, fmt.Errorf("%q is not the name of a member", member)
	}
	var steps []Step
	for rest := member[len(match[0]):]; rest != ""; {
		step := stepSyntax().FindStringSubmatch(rest)
		if step == nil {
			return nil, fmt.Errorf("%q is not the name of a member: cannot read %q", member, rest)
		}
		steps = append(steps, parseStep(step)...)
		rest = rest[len(step[0]):]
	}
	group := slices.IndexFunc(match[1:], func(text string) bool { return text != "" })
	section, name := []Section{Methods, Globals, Tools, Exports, Hook, Elements, Events}[group], match[1+group]
	if section == Elements {
		name, steps = "", elementSteps(name, steps)
	} else if strings.HasPrefix(member, ResolveMethod+"()["+SurfaceField+"=") { // one surface's table of elements
		section, name, steps = Elements, "", steps[slices.IndexFunc(steps, func(step Step) bool { return step.Op == Narrow }):]
	}
	if last := len(steps) - 1; last >= 0 && steps[last].Op == Await {
		steps = steps[:last] // f() is the call's own result, promise and all
	}
	path := NewPath(section, name)
	for _, step := range steps {
		path = path.Then(step)
	}
	return path, nil
}

func parseStep(match []string) []Step {
	switch {
	case match[1] != "":
		return []Step{{Op: Field, Name: match[1]}}
	case match[2] != "":
		name, _ := strconv.Unquote(match[2])
		return []Step{{Op: Field, Name: name}}
	case match[3] != "":
		test := &Test{Field: match[3]}
		for value := range strings.SplitSeq(match[4], "|") {
			if _, err := strconv.ParseFloat(value, 64); err == nil || value == "true" || value == "false" {
				test.Values = append(test.Values, Literal(value))
			} else {
				test.Values = append(test.Values, Quote(value))
			}
		}
		return []Step{{Op: Narrow, Test: test}}
	case match[5] != "":
		number, _ := strconv.Atoi(match[5])
		return []Step{{Op: Argument, Position: max(0, number-1), Count: AnyCount}}
	}
	return map[string][]Step{
		"[]":    {{Op: Item}},
		"[*]":   {{Op: Entry}},
		"(end)": {{Op: Ending}},
		"()":    {{Op: Call, Count: AnyCount}, {Op: Await}},
	}[match[6]]
}

// elementSteps puts back what String leaves out of Text[surface=terminal].mono.
func elementSteps(element string, steps []Step) []Step {
	selectors := 0
	for selectors < len(steps) && steps[selectors].Op == Narrow {
		selectors++
	}
	inserted := []Step{{Op: Field, Name: element}}
	if selectors < len(steps) && steps[selectors].Op == Field {
		inserted = append(inserted, Step{Op: Argument, Count: AnyCount})
	}
	return slices.Insert(steps, selectors, inserted...)
}
