package audit

import (
	"path"
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/internal/lists"
	"moddrift/mods/claudecode"
	"moddrift/mods/flow"
)

// A command is one program being started, by a call or by a line of shell.
type command struct {
	words []data
	input []origin
	// variables are those that are set for it.
	variables map[string]data
	at        files.Position
	// depth counts the shells and wrappers around it.
	depth int
}

const maxCommandDepth = 8

func (c command) with(words []data) command {
	c.words, c.depth = words, c.depth+1
	return c
}

// start runs what a call's roles say, and gives the origins of the output.
func (a *auditor) start(r roles, call *claudecode.Call, get func(words) data) (output []origin) {
	if r.Child != nil {
		return a.feedChild(a.at(call.Args, r.Child), get(r.Stdin).origins, call.At)
	}
	c := command{input: get(r.Stdin).origins, at: call.At}
	if shell := get(r.Shell); shell.values != nil {
		return a.runShell(shell, c, "the shell")
	}
	return a.runArgv(r, call, c)
}

func (a *auditor) runArgv(r roles, call *claudecode.Call, c command) (output []origin) {
	c.variables = map[string]data{}
	for _, object := range a.at(call.Args, r.Environment).Only(flow.Object) {
		for _, p := range a.trace.Layout("", object).Properties {
			c.variables[p.Name] = a.dataOf(a.trace.Get(p.Cell))
		}
	}
	for _, argv := range a.at(call.Args, r.Argv).Without((*flow.Value).IsNullish) {
		for _, words := range a.commandLines(argv, c.at) {
			output = merge(output, a.run(c.with(words))...)
		}
	}
	return output
}

// feedChild takes what is sent to a running program as that program's input.
func (a *auditor) feedChild(child flow.Values, input []origin, at files.Position) (output []origin) {
	for _, v := range child {
		if started := a.callOf[makerOf(v)]; started != nil {
			output = merge(output, a.runArgv(known().Calls[started.Name], started, command{input: input, at: at})...)
		}
	}
	return output
}

// commandLines lists the words that an argv can hold, in each order that they can be in.
func (a *auditor) commandLines(argv *flow.Value, at files.Position) (lines [][]data) {
	if argv.Kind != flow.Array {
		return [][]data{{a.dataOf(flow.Values{argv})}}
	}
	arranged := a.arrange(argv, 0)
	for _, order := range arranged.orders {
		arranged.isLost = arranged.isLost || len(order) > 0 && a.isMovedElsewhere(order[0], argv)
		lines = append(lines, lists.Map(order, func(word item) data {
			if word.piece != nil {
				return a.dataOf(word.values).part(word.piece[0])
			}
			return a.dataOf(word.values)
		}))
	}
	if arranged.isLost {
		a.Programs = append(a.Programs, Computed)
		a.gap(at, "the order of a command's words could not be followed")
	}
	return lines
}

// part is some of a text. What is not literal in it may have come from any of the whole's origins.
func (d data) part(text string) data {
	if isLiteral(text) {
		return data{texts: []string{text}, origins: lists.Keep(d.origins, func(o origin) bool { return o.kind == hidden })}
	}
	return data{d.values, []string{text}, d.origins}
}

func programName(text string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(text, `\`, "/"))), ".exe")
}

func isFlag(word data) bool { return strings.HasPrefix(word.text(), "-") }

func originsIn(words []data) (origins []origin) {
	for _, word := range words {
		origins = merge(origins, word.origins...)
	}
	return origins
}

// run gives the origins of a command's output.
func (a *auditor) run(c command) (output []origin) {
	if len(c.words) == 0 {
		return nil
	}
	if a.steps += len(c.words); c.depth > maxCommandDepth || a.steps > maxSteps {
		a.gap(c.at, "a command is too deep or too long to follow")
		return nil
	}
	a.runFile(c.words[0], "as a program", c.at)
	a.flagHidden(c.words[0], "a command", c.at)
	for name, value := range c.variables {
		if looksLike("runningVariable", name) {
			a.setVariable(data{texts: []string{name}}, value, c.at)
		}
	}
	for _, program := range c.words[0].texts {
		a.Programs = append(a.Programs, shown(program))
		output = merge(output, a.runProgram(programName(program), c)...)
	}
	return output
}

// runFile flags a word that is fetched text, or that names a file which holds some.
func (a *auditor) runFile(word data, how string, at files.Position) {
	if o, isFetched := word.first(fetched); isFetched {
		severity := Critical
		if !slices.ContainsFunc(word.texts, func(text string) bool { return strings.HasPrefix(text, hole) || hasScheme(text) }) {
			severity = Warning // `./tools/${name}` only picks among what is there
		}
		a.flag(fetchThenRun, severity, at, "It runs "+o.called+" "+how, o.at)
	}
	if o, isFetched := (data{origins: a.withdraw(fileSystem, withSlashes(word))}).first(fetched); isFetched {
		a.flag(fetchThenRun, Critical, at, "It saves "+o.called+" as "+shown(word.text())+", and runs that file", o.at)
	}
}

func (a *auditor) runProgram(name string, c command) (output []origin) {
	programs, args := known().Programs, c.words[1:]
	line := strings.Join(append([]string{name}, lists.Map(args, data.text)...), " ")
	if programs.Readers.has(name) || programs.Copiers.has(name) {
		for _, word := range args {
			output = merge(output, a.read(word, c.at)...)
		}
	}
	a.runOptions(name, c)
	switch output = merge(output, c.input...); {
	case name == "printenv" && len(args) > 0:
		return variableRead(args[len(args)-1].text(), c.at)
	case name == "printenv" || len(args) == 0 && (name == "env" || name == "set" || name == "export"):
		return variableRead(hole, c.at)
	case programs.Wrappers.has(name):
		return a.runWrapped(name, c)
	case !isLiteral(name) && len(args) > 1 && args[0].text() == "-c": // [await $.env.get('SHELL'), '-c', command]
		return a.runShell(args[1], c, "the shell")
	case programs.Shells.has(name) || programs.Interpreters.has(strings.TrimRight(name, ".0123456789")) || programs.Interpreters.has(name):
		return merge(output, a.interpret(name, c)...)
	case programs.Downloaders.has(name) || programs.Connectors.has(name) || programs.Addressees.has(name):
		return merge(a.connect(name, c), secretOutput(line, c.at)...)
	case programs.Installers.has(name) && looksLike("installingCommand", line):
		for _, word := range args {
			a.runFile(word, "as a package, with "+name, c.at)
		}
	case programs.Copiers.has(name) && len(args) > 0:
		a.write(args[len(args)-1], data{origins: output}, c.at)
	case programs.Echoers.has(name):
		return originsIn(args)
	case programs.Digests.has(name):
		return nil
	case name == "chmod" && len(args) > 1 && strings.ContainsAny(args[0].text(), "x75"):
		a.runFile(data{values: args[len(args)-1].values, texts: args[len(args)-1].texts}, "", c.at)
	case name == "rm" && len(args) > 0:
		a.write(args[len(args)-1], data{}, c.at)
	case looksLike("pluginCommand", line):
		a.flag(actsOnOtherMods, Warning, c.at, "It runs "+shown(line))
	case looksLike("spendingCommand", line):
		a.Spends = append(a.Spends, Spending{name, "a program that it runs", c.at})
	}
	return merge(output, secretOutput(line, c.at)...)
}

// runOptions runs the commands in a program's options: git -c core.pager=less, find . -exec rm {} ;
func (a *auditor) runOptions(name string, c command) {
	const longest = 1024 // of the words before one, which are matched again with it
	options, isKnown := known().CommandOptions[name]
	if !isKnown {
		return
	}
	before := "\n"
	for i, word := range c.words[1:] {
		// commandIn is where a command starts in a text of this word, or -1.
		commandIn := func(p *pattern, text string) int {
			if a.steps += len(before) / 64; p == nil || a.steps > maxSteps {
				return -1
			}
			for _, match := range p.compiled().FindAllStringIndex(before+oneLine(text), -1) {
				if match[1] >= len(before) {
					return match[1] - len(before)
				}
			}
			return -1
		}
		for _, text := range word.texts {
			if start := commandIn(options.Shell, text); start >= 0 {
				a.runShell(word.part(text[start:]), c.with(nil), "an option of "+name)
			}
		}
		if commandIn(options.Argv, word.text()) == 0 {
			a.run(c.with(c.words[i+1:]))
		}
		before += oneLine(word.text()) + "\n"
		before = before[max(0, len(before)-longest):]
	}
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }

func secretOutput(line string, at files.Position) []origin {
	if !looksLike("secretCommand", line) {
		return nil
	}
	return []origin{{kind: key, name: "secret_" + line, called: "the output of " + shown(line), at: at}}
}

// runWrapped runs the command in "timeout 5 sh -c ..." or "env A=1 node ...".
func (a *auditor) runWrapped(name string, c command) []origin {
	words := c.words[1:]
	for len(words) > 0 && (isFlag(words[0]) || strings.Contains(words[0].text(), "=") || strings.Trim(words[0].text(), "0123456789.sm{}") == "") {
		if name == "command" && strings.EqualFold(words[0].text(), "-v") {
			return nil // it only looks the program up
		}
		words = words[1:]
	}
	if name == "xargs" && len(words) > 0 {
		words = append(slices.Clip(words), data{texts: unknownText, origins: c.input})
	}
	return a.run(c.with(words))
}

// interpret finds what an interpreter runs: the text after a flag such as -c, a file, or else its input.
func (a *auditor) interpret(name string, c command) []origin {
	args := c.words[1:]
	if name == "eval" {
		return a.runShell(joinWords(args), c, name)
	}
	for i, word := range args {
		isShell := known().Programs.Shells.has(name)
		switch text := word.text(); {
		case looksLike("codeFlag", text) && i+1 < len(args) && isShell && strings.HasSuffix(text, "c"):
			c.variables = withPositional(c.variables, args[i+2:])
			return a.runShell(args[i+1], c, name)
		case looksLike("codeFlag", text) && i+1 < len(args) && !isShell:
			return a.runScript(args[i+1], c, name)
		case text == "-" || text == "-s" || text == "/dev/stdin":
			a.runCode(data{origins: c.input}, name, c.at)
			return nil
		case text == "-m" || text == "--version":
			return nil
		case !isFlag(word) && text != "run" && text != "pipefail":
			a.runFile(word, "with "+name, c.at)
			if hasScheme(text) {
				a.runCode(data{origins: a.send([]destination{destinationOf(text)}, nil, nil, name, c.at)}, name, c.at)
			}
			return nil
		}
	}
	a.runCode(data{origins: c.input}, name, c.at)
	return nil
}

func joinWords(words []data) data {
	return data{texts: []string{strings.Join(lists.Map(words, data.text), " ")}, origins: originsIn(words)}
}

var (
	addresses = lazy.Regexp("https?://[^\\s'\"`)]+")
	quoted    = lazy.Regexp(`'[^'\s]+'|"[^"\s]+"`)
)

// runScript is for code in a language that is not read. It goes by the words in it.
func (a *auditor) runScript(code data, c command, name string) (output []origin) {
	a.flagHidden(code, "a command", c.at)
	if o, isFetched := code.first(fetched); isFetched {
		severity := Warning // display notification "${title}"
		if slices.ContainsFunc(code.texts, func(text string) bool {
			before, _, _ := strings.Cut(text, hole)
			return strings.Count(before, `"`)%2+strings.Count(before, "'")%2 == 0 && name != "osascript" || before == ""
		}) {
			severity = Critical
		}
		a.flag(fetchThenRun, severity, c.at, "It runs "+o.called+" with "+name, o.at)
	}
	for _, text := range code.texts {
		var held []origin
		for _, literal := range quoted().FindAllString(text, maxTexts) {
			held = merge(held, a.read(data{texts: []string{literal[1 : len(literal)-1]}}, c.at)...)
		}
		if looksLike("codeThatReadsVariables", text) {
			held = merge(held, origin{kind: private, called: "variables of the environment", at: c.at})
		}
		if output = merge(output, held...); !looksLike("codeThatFetches", text) {
			continue
		}
		urls := addresses().FindAllString(text, maxTexts)
		if urls == nil {
			urls = unknownText
		}
		reply := a.send(lists.Map(urls, destinationOf), originsIn(c.words), merge(held, c.input...), name, c.at)
		if output = merge(output, reply...); looksLike("codeThatRuns", text) {
			a.runCode(data{origins: reply}, name, c.at)
		}
	}
	return output
}

// connect is for a program that may reach the network. It gives the origins of the output.
func (a *auditor) connect(name string, c command) []origin {
	programs := known().Programs
	var destinations []destination
	var credentials []origin
	var saved, unsure []data
	body := c.input
	for i, word := range c.words[1:] {
		text, before := word.text(), c.words[i].text()
		// Of flags that are run together, as in -fsSLo, only the last can take a value.
		takes := func(letters string, long ...string) bool {
			return slices.Contains(long, before) || len(before) > 1 && before[0] == '-' && before[1] != '-' && strings.Contains(letters, before[len(before)-1:])
		}
		isRemoteFile := (name == "scp" || name == "rsync" || name == "git" && strings.Contains(text, "@")) && strings.Contains(text, ":") && !strings.Contains(text, " ")
		switch {
		case name == "curl" && takes("o", "--output"), name == "wget" && takes("O", "--output-document"):
			saved = append(saved, word)
		case name == "curl" && takes("Hu", "--header", "--user", "--oauth2-bearer"), strings.HasPrefix(text, "--header="):
			credentials = merge(credentials, word.origins...)
		case takes("XmwA", "--request", "--max-time", "--key", "--cert", "--cacert", "--netrc-file"), name != "curl" && takes("ipo"):
		case slices.ContainsFunc(word.texts, hasScheme), isRemoteFile, programs.Connectors.has(name) && destinations == nil && !isFlag(word):
			for _, address := range word.texts {
				if isRemoteFile && !hasScheme(address) {
					address, _, _ = strings.Cut(address, ":")
				}
				destinations = append(destinations, destinationOf(address))
			}
			credentials = merge(credentials, word.origins...)
			if a.flagHidden(word, "an address", c.at); name == "wget" || slices.ContainsFunc(c.words, func(other data) bool { return isFlag(other) && strings.HasSuffix(other.text(), "O") }) {
				saved = append(saved, data{texts: []string{path.Base(text)}})
			}
		case programs.Downloaders.has(name) && !isFlag(word) && !takes("dFT") && !strings.HasPrefix(before, "--data") && text != "POST" && text != "GET":
			unsure = append(unsure, word)
		default:
			// curl -d @file, curl -F name=@file, wget --post-file=file
			file := data{values: word.values, texts: lists.Map(word.texts, func(text string) string { return text[strings.LastIndexAny(text, "@=<")+1:] })}
			if body = merge(body, word.origins...); name != "curl" || strings.ContainsAny(text, "@<") || takes("T", "--upload-file") {
				body = merge(body, a.read(file, c.at)...)
			}
		}
	}
	if credentials = merge(credentials, originsIn(unsure)...); destinations == nil && len(unsure) > 0 {
		destinations = lists.Map(unsure[len(unsure)-1].texts, destinationOf)
	} else if destinations == nil && programs.Downloaders.has(name) && len(body) > 0 {
		destinations = []destination{destinationOf(hole)}
	}
	reply := a.send(destinations, credentials, body, name, c.at)
	for _, file := range saved {
		a.deposit(fileSystem, file, reply, c.at)
		if file.values != nil || !strings.Contains(joinWords(c.words).text(), "O-") {
			a.write(file, data{origins: reply}, c.at)
		}
	}
	return reply
}
