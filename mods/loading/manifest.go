package loading

import (
	"net/url"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/lazy"
	"moddrift/internal/workspace"
)

// plugin is what the other rules need of the manifest.
type plugin struct {
	// name is empty with no manifest, and contract with no "types" in it.
	name, contract  string
	hasDependencies bool
	// options is "userConfig". If the manifest is read and has none, every option is undefined.
	options *tsgo.Node
	isRead  bool
}

var (
	aPath = textThat(`a path that starts with "./"`, func(text string) bool { return strings.HasPrefix(text, "./") })
	// somePaths lets objects through, since a field may hold its content in place of a path.
	somePaths = shape{aPath.name + ", or a list of those", func(value *tsgo.Node) bool {
		return all(oneOrMore(value), func(item *tsgo.Node) bool {
			return aPath.fits(item) || anObject.fits(item) || aString.fits(item) && item.Text() == "."
		})
	}}

	neededFields = map[string]shape{
		"version": aString, "dependencies": aList, "defaultEnabled": aBoolean, "types": aPath,
		"hooks": somePaths, "commands": somePaths, "skills": somePaths,
		"agents": {`a "./" path to a .md file, or a list of those`, func(value *tsgo.Node) bool {
			return all(oneOrMore(value), func(item *tsgo.Node) bool { return aPath.fits(item) && strings.HasSuffix(item.Text(), ".md") })
		}},
	}
	descriptiveFields = map[string]shape{
		"description": aString, "license": aString, "repository": aString, "keywords": aListOfStrings,
		"author": {`an object with a "name"`, func(value *tsgo.Node) bool {
			return aString.fits(field(value, "name")) && field(value, "name").Text() != ""
		}},
		"homepage": textThat("a URL", func(text string) bool {
			address, err := url.Parse(strings.TrimSpace(text))
			return err != nil || address.Scheme != "" // JavaScript's parser takes more than Go's
		}),
	}

	reservedName = lazy.Regexp(`(?i)^(?:claude|anthropics?|cc[-_.]plugin)(?:[-_.]|$)|official[-_.]*(?:claude|anthropic)|(?:claude|anthropic)[-_.]*official`)
)

func (s *scan) checkManifest() {
	if s.Manifest == nil {
		return
	}
	manifest := s.readJSON(s.Manifest, manifestField)
	if manifest.node == nil {
		s.plugin.hasDependencies = true // for all that is known
		return
	}
	in, root := manifest.in, manifest.node
	s.checkName(manifest)
	s.checkShapes(manifest, neededFields, manifestField)
	s.checkShapes(manifest, descriptiveFields, manifestDetails)
	s.plugin.options, s.plugin.isRead = field(root, "userConfig"), true
	s.checkUserConfig(in, s.plugin.options)
	s.plugin.hasDependencies = len(oneOrMore(field(root, "dependencies")))+len(oneOrMore(field(root, "optionalDependencies"))) > 0
	if types := field(root, "types"); aString.fits(types) {
		s.plugin.contract = types.Text()
		s.checkContract(in.at(types))
	}
	for _, hooks := range oneOrMore(field(root, "hooks")) {
		if inline := field(hooks, "modules"); inline != nil && len(s.HookFiles) == 0 {
			s.report(hooksFile, in.at(inline), `"modules" is read only from a hooks.json, and so no module is loaded`)
		}
		if aPath.fits(hooks) && IsAbsent(s.Folder.Join(hooks.Text()).Check()) {
			s.report(manifestHooksMissing, in.at(hooks), "There is no file %q", hooks.Text())
		}
	}
}

func (s *scan) checkName(manifest expression) {
	in, written := manifest.in, field(manifest.node, "name")
	if !aString.fits(written) {
		at := in.at(manifest.node)
		at.Length = len("{")
		s.report(manifestName, at, `The manifest has no "name" that is a string`)
		return
	}
	switch s.plugin.name = written.Text(); {
	case s.plugin.name == "" || strings.Contains(s.plugin.name, " "):
		s.report(manifestName, in.at(written), "The name is empty, or has a space")
	case slices.Contains(engineNames, s.plugin.name):
		s.report(manifestNameEngine, in.at(written), "%q is the engine's own name", s.plugin.name)
	case reservedName().MatchString(s.plugin.name):
		s.report(manifestNameReserved, in.at(written), "The name %q is reserved", s.plugin.name)
	}
}

func (s *scan) checkHookFile(file HookFile) {
	config := s.readJSON(file.Source, hooksFile)
	if config.node == nil {
		return
	}
	in, modules := config.in, field(config.node, "modules")
	s.checkShapes(config, map[string]shape{"modules": aListOfStrings, "description": aString, "hooks": anObject}, hooksFile)
	if gone := field(config.node, "surface"); gone != nil {
		s.report(hooksFileSurface, in.at(gone), `The file has a "surface"`)
	}
	if len(oneOrMore(modules)) == 0 && field(config.node, "hooks") == nil {
		s.report(hooksFile, in.at(config.node), `The file names no "modules" and no "hooks"`)
	}
	if !aListOfStrings.fits(modules) {
		return
	}
	for i, module := range modules.Elements() {
		name := module.Text()
		switch entry, at := file.File.Folder().Join(name), in.at(module); {
		case i > 0:
			s.report(hooksFile, at, `"modules" lists more than one`)
		case path.IsAbs(name) || strings.Contains(name, `\`) || s.isOutside(entry):
			s.report(hooksFile, at, "%q is not a path inside the plugin, relative to this file and with forward slashes", name)
		case IsAbsent(entry.Check()):
			s.report(importMissing, at, "There is no file %q; a mod that is compiled must be built first", name)
		case !workspace.IsSource(name):
			s.report(importNotCode, at, "%q is not a script", name)
		}
	}
}
