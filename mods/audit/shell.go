package audit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"moddrift/internal/lists"
	"moddrift/internal/nesting"
)

// shellBuiltins are not listed as programs.
const shellBuiltins = " break continue local cd echo printf test [ true false : exit set unset export read shift return wait trap eval exec command source . "

// A shell reads one script, of which some parts may not be known.
type shell struct {
	*auditor
	command
	script data
}

// runShell reads each command of a script, and gives the origins of the output.
func (a *auditor) runShell(script data, c command, name string) (output []origin) {
	a.flagHidden(script, "a command", c.at)
	for _, o := range script.origins {
		if o.kind != fetched {
			continue
		}
		severity := Critical
		if o.isEscaped || o.extractedBy != "" {
			severity = Warning // unless it stands where a program's name does, which run then finds
		}
		a.flag(fetchThenRun, severity, c.at, "It runs "+o.called+" with "+name, o.at)
	}
	before := len(a.Flags)
	for _, text := range script.texts {
		var file *syntax.File
		if a.steps += len(text) / 8; a.steps <= maxSteps && !isTooNested(text) {
			file, _ = syntax.NewParser().Parse(strings.NewReader(text), "")
		}
		if file == nil || len(file.Stmts) == 0 && strings.TrimSpace(text) != "" {
			a.Programs = append(a.Programs, Computed)
			a.gap(c.at, "a shell command could not be read")
			continue
		}
		s := shell{a, c, script}
		s.variables = map[string]data{}
		maps.Copy(s.variables, c.variables)
		output = merge(output, s.statements(file.Stmts, c.input)...)
	}
	// What the script's first word earns has been said of the script.
	if o, isFetched := script.first(fetched); isFetched && !o.isEscaped && o.extractedBy == "" {
		a.Flags = append(a.Flags[:before], lists.Keep(a.Flags[before:], func(f Flag) bool { return f.Rule.ID != fetchThenRun })...)
	}
	return output
}

// isTooNested keeps the parser, which recurses, within its stack.
func isTooNested(text string) bool {
	return strings.Count(text, "(")+strings.Count(text, "{")+strings.Count(text, "|")+strings.Count(text, "&") > 4*nesting.Limit
}

// withPositional adds $0, $1 and $@, as in: sh -c 'echo "$1"' name text
func withPositional(variables map[string]data, words []data) map[string]data {
	all := map[string]data{"@": joinWords(words), "*": joinWords(words)}
	for i, word := range words {
		all[strconv.Itoa(i)] = word
	}
	maps.Copy(all, variables)
	return all
}

func (s shell) statements(list []*syntax.Stmt, input []origin) (output []origin) {
	for _, statement := range list {
		output = merge(output, s.statement(statement, input)...)
	}
	return output
}

func (s shell) statement(statement *syntax.Stmt, input []origin) (output []origin) {
	var written []data
	for _, redirect := range statement.Redirs {
		switch word := s.word(redirect.Word); {
		case redirect.Hdoc != nil:
			input = merge(input, s.word(redirect.Hdoc).origins...)
		case redirect.Op == syntax.WordHdoc:
			input = merge(input, word.origins...)
		case redirect.Op == syntax.RdrIn:
			input = merge(input, s.read(word, s.command.at)...)
		case redirect.Op != syntax.DplOut && redirect.Op != syntax.DplIn || strings.Contains(word.text(), "/"):
			written = append(written, word)
		}
	}
	switch c := statement.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		output = s.call(c, input)
	case *syntax.BinaryCmd:
		if output = s.statement(c.X, input); c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
			output = s.statement(c.Y, output)
		} else {
			output = merge(output, s.statement(c.Y, input)...)
		}
	default: // a block, a loop, a test or a declaration
		syntax.Walk(c, func(node syntax.Node) bool {
			switch inner := node.(type) {
			case *syntax.Stmt:
				output = merge(output, s.statement(inner, input)...)
			case *syntax.Assign:
				s.assign(inner)
			default:
				return true
			}
			return false
		})
	}
	for _, file := range written {
		if socket, isSocket := strings.CutPrefix(file.text(), "/dev/tcp/"); isSocket {
			reply := s.send([]destination{destinationOf(socket)}, nil, output, "the shell", s.command.at)
			s.statement(&syntax.Stmt{Cmd: statement.Cmd}, reply) // the socket can be its input too
		} else {
			s.write(file, data{origins: output}, s.command.at)
		}
	}
	return output
}

func (s shell) assign(assignment *syntax.Assign) {
	if assignment.Name != nil {
		s.variables[assignment.Name.Value] = s.word(assignment.Value)
	}
}

func (s shell) call(call *syntax.CallExpr, input []origin) []origin {
	for _, assignment := range call.Assigns {
		s.assign(assignment)
	}
	c := s.with(lists.Map(call.Args, s.word))
	if c.input = input; len(c.words) > 1 && c.words[0].text() == "read" {
		s.variables[c.words[len(c.words)-1].text()] = data{texts: unknownText, origins: input}
	}
	before := len(s.Programs)
	output := s.run(c)
	s.Programs = append(s.Programs[:before], slices.DeleteFunc(s.Programs[before:], func(name string) bool { return strings.Contains(shellBuiltins, " "+name+" ") })...)
	return output
}

func (s shell) word(word *syntax.Word) data {
	if word == nil {
		return data{}
	}
	return s.parts(word.Parts)
}

func (s shell) parts(parts []syntax.WordPart) (whole data) {
	var texts [][]string
	for _, part := range parts {
		d := data{texts: unknownText}
		switch p := part.(type) {
		case *syntax.Lit:
			d.texts = []string{p.Value}
		case *syntax.SglQuoted:
			d = s.script.part(p.Value)
		case *syntax.DblQuoted:
			d = s.parts(p.Parts)
		case *syntax.CmdSubst:
			d.origins = s.statements(p.Stmts, nil)
		case *syntax.ProcSubst:
			d.origins = s.statements(p.Stmts, nil)
		case *syntax.ParamExp:
			if d = s.parameter(p); p.Exp != nil { // ${NAME:-fallback}
				fallback := s.word(p.Exp.Word)
				d.texts, d.origins = slices.Concat(d.texts, fallback.texts), merge(d.origins, fallback.origins...)
			}
		}
		texts, whole.values, whole.origins = append(texts, d.texts), whole.values.Plus(d.values), merge(whole.origins, d.origins...)
	}
	whole.texts = concatenate(texts)
	return whole
}

func (s shell) parameter(p *syntax.ParamExp) data {
	if p.Param == nil || p.Length {
		return data{texts: unknownText}
	}
	name := p.Param.Value
	if value, isSet := s.variables[name]; isSet {
		return value
	}
	if name == "?" { // a hole. The variables among the script's origins have placeholders of their own.
		d := s.script.part(hole)
		d.origins = lists.Keep(d.origins, func(o origin) bool { return o.name == "" || !strings.Contains(s.script.text(), placeholder(o.name)) })
		return d
	}
	d := data{texts: []string{placeholder(name)}}
	if !strings.HasPrefix(name, optionPrefix) && syntax.ValidName(name) {
		d.origins = merge(variableRead(name, s.command.at), s.withdraw(environment, data{texts: []string{name}})...)
		if !slices.Contains(slices.Collect(maps.Values(known().Names)), name) {
			s.Variables = append(s.Variables, shown(name))
		}
	}
	return d
}
