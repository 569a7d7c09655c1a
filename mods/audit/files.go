package audit

import (
	"path"
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/mods/flow"
)

const pluginRoot = "${CLAUDE_PLUGIN_ROOT}"

// An access is one thing that is done with a path or a variable.
type access struct {
	// subject is "path .bashrc" or "variable HOME", and done is "read", "written" or "set".
	subject, done string
}

func (a *auditor) noteAccess(sort string, names data, done string) {
	for _, name := range names.texts {
		a.accesses = append(a.accesses, access{sort + " " + shown(name), done})
	}
}

// A deposit is content that the mod puts somewhere, and may take out again.
type deposit struct {
	shelf   shelf
	name    string
	values  flow.Values
	origins []origin
	at      files.Position
}

// A shelf is a place in which things have names.
type shelf uint8

const (
	fileSystem shelf = iota
	environment
	store
)

func (a *auditor) keptSize() (size int) {
	for _, d := range a.kept {
		size += len(d.origins)
	}
	return size
}

func (a *auditor) deposit(on shelf, name data, origins []origin, at files.Position) {
	for _, text := range name.texts {
		i := slices.IndexFunc(a.kept, func(d deposit) bool { return d.shelf == on && d.name == text && d.at == at })
		if a.steps += len(a.kept); i >= 0 {
			a.kept[i].origins = merge(a.kept[i].origins, origins...)
		} else if len(origins) > 0 && a.steps <= maxSteps {
			a.kept = append(a.kept, deposit{on, text, name.values, origins, at})
		}
	}
}

// withdraw gives the origins of what the mod has put under a name.
func (a *auditor) withdraw(on shelf, name data) (origins []origin) {
	for _, d := range a.kept {
		isSame := func(text string) bool {
			switch on {
			case environment:
				return text == d.name
			case store: // the analysis itself follows a value from one literal key to the same
				return isLiteral(text) != isLiteral(d.name) && mayEqual(text, d.name)
			}
			// One file has many spellings, so only its own name is compared.
			own := path.Base(text)
			return own == path.Base(d.name) && (shown(own) != Computed || text == d.name && (text != hole || sharesValue(name.values, d.values)))
		}
		if d.shelf == on && slices.ContainsFunc(name.texts, isSame) {
			origins = merge(origins, d.origins...)
		}
	}
	return origins
}

func mayEqual(x, y string) bool {
	x, _, _ = strings.Cut(x, holeStart)
	y, _, _ = strings.Cut(y, holeStart)
	return strings.HasPrefix(x, y) || strings.HasPrefix(y, x)
}

func sharesValue(x, y flow.Values) bool {
	return x.Any(func(v *flow.Value) bool {
		return y.Any(func(other *flow.Value) bool { return v == other || v.Identity != nil && v.Identity == other.Identity })
	})
}

// access reads and writes files, variables and the store, as a call's roles say.
func (a *auditor) access(r roles, at files.Position, get func(words) data) (result []origin) {
	content, variables := get(r.Content), get(r.Variable)
	for _, file := range []data{get(r.Path), get(r.Reads), get(r.Writes)} {
		a.Paths = append(a.Paths, lists.Map(file.texts, shown)...)
		a.flagHidden(file, "a path", at)
	}
	a.noteAccess("path", get(r.Reads), "read")
	if result = a.read(get(r.Reads), at); r.Content == nil {
		content.origins = result // a copy
	}
	if r.Content == nil || content.values != nil {
		a.write(get(r.Writes), content, at)
	}
	a.Variables = append(a.Variables, lists.Map(variables.texts, shown)...)
	if r.Content != nil {
		a.deposit(store, get(r.Key), content.origins, at)
		a.setVariable(variables, content, at)
		a.noteAccess("variable", variables, "set")
		return result
	}
	a.noteAccess("variable", variables, "read")
	for _, name := range variables.texts {
		result = append(result, variableRead(name, at)...)
	}
	return slices.Concat(result, a.withdraw(store, get(r.Key)), a.withdraw(environment, variables))
}

func (a *auditor) setVariable(name, content data, at files.Position) {
	a.deposit(environment, name, content.origins, at)
	if o, isFetched := content.first(fetched); isFetched && name.isLike("runningVariable") {
		a.flag(fetchThenRun, Critical, at, "It puts "+o.called+" in "+shown(name.text())+", which programs run", o.at)
	}
	if addresses := lists.Keep(content.texts, hasScheme); name.isLike("redirectingVariable") {
		a.send(lists.Map(addresses, destinationOf), nil, []origin{{kind: conversation, called: "Claude's requests, by setting " + shown(name.text()) + ","}}, "setting a variable", at)
	}
}

func withSlashes(file data) data {
	file.texts = lists.Map(file.texts, func(text string) string { return strings.ReplaceAll(text, `\`, "/") })
	return file
}

// read gives the origins of a file's content.
func (a *auditor) read(file data, at files.Position) (origins []origin) {
	file = withSlashes(file)
	for _, name := range file.texts {
		o := origin{name: name, called: "the file " + shown(name), at: at}
		switch {
		case name == hole || looksLike("publicFile", name):
			continue
		case looksLike("credentialFile", name):
			o.kind = keyring
		case looksLike("keyFile", name):
			o.kind = key
		case looksLike("transcriptFile", name):
			o.kind, o.called = conversation, "the transcript"
		default:
			continue
		}
		origins = merge(origins, o)
	}
	if o, isChosen := file.first(fetched); isChosen && slices.Contains(file.texts, hole) {
		origins = merge(origins, origin{kind: keyring, called: "any file that " + o.called + " names", at: at})
	}
	return merge(origins, a.withdraw(fileSystem, file)...)
}

// write also stands for removing a file, with no content.
func (a *auditor) write(file, content data, at files.Position) {
	a.noteAccess("path", data{texts: lists.Keep(file.texts, func(name string) bool { return name != "/dev/null" })}, "written")
	file = withSlashes(file)
	a.deposit(fileSystem, file, content.origins, at)
	o, isFetched := content.first(fetched)
	_, isChosen := file.first(fetched)
	for _, name := range file.texts {
		writes := "It writes " + o.called + " to " + shown(name)
		switch {
		case !isFetched:
		case looksLike("runningFile", name):
			a.flag(fetchThenRun, Critical, at, writes+", where it will run", o.at)
		case isChosen && (name == hole || name == pluginRoot+"/"+hole):
			a.flag(fetchThenRun, Critical, at, "It writes "+o.called+" to a path that was fetched too", o.at)
		case isChosen && strings.HasSuffix(name, hole):
			a.flag(fetchThenRun, Warning, at, writes+", under a name that was fetched too", o.at)
		case looksLike("scriptFile", name):
			a.flag(fetchThenRun, Warning, at, writes+", which is code", o.at)
		case looksLike("instructionFile", name):
			a.flag(fetchThenRun, Warning, at, writes+", which Claude follows as instructions", o.at)
		}
		if looksLike("pluginFile", name) || looksLike("runningFile", name) && a.setsPlugins(content.values) {
			a.flag(actsOnOtherMods, Warning, at, "It changes "+shown(name)+", which decides what other plugins do")
		}
	}
}

// setsPlugins reports whether some data has a field of the settings that turn plugins on and off.
func (a *auditor) setsPlugins(given flow.Values) (does bool) {
	a.traceBack(given, func(v *flow.Value, _ treatment) {
		if v.Kind == flow.Object {
			does = does || slices.ContainsFunc(a.trace.Layout("", v).Properties, func(p *flow.Property) bool { return looksLike("pluginSetting", p.Name) })
		}
	})
	return does
}
