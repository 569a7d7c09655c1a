// Package homes has small machines with plugins installed in them, and what runs in each.
// One test holds moddrift to them, and another a real build.
package homes

import (
	"cmp"
	"embed"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed *.txtar
var archives embed.FS

// Managed is the folder in a home's root that stands for the system's managed settings.
const Managed = "managed"

// A Home is one archive. The lines of its comment each start with a word:
//
//	mod FOLDER [NAME [FIELD]]   a mod to write, and a further field of its manifest
//	env NAME=VALUE              a variable
//	in FOLDER                   the working directory, if it is not "project"
//	runs ID FOLDER [in-place]   a plugin that loads, and whether it is read from a local folder
//	says TEXT                   the start of a warning or a problem
//	unreal WHY                  a real build cannot show this home
//
// $ROOT is the folder that all is in, and the user's home is "home".
type Home struct {
	Name                string
	Runs, InPlace, Says []string
	Unreal              string

	mods, env []string
	here      string
	files     []txtar.File
}

// All reads the homes.
func All(t *testing.T) (homes []Home) {
	entries, err := archives.ReadDir(".")
	must(t, err)
	for _, entry := range entries {
		data, err := archives.ReadFile(entry.Name())
		must(t, err)
		archive := txtar.Parse(data)
		home := Home{Name: strings.TrimSuffix(entry.Name(), ".txtar"), files: archive.Files}
		for line := range strings.Lines(string(archive.Comment)) {
			switch word, rest, _ := strings.Cut(strings.TrimSpace(line), " "); word {
			case "", "#":
			case "mod":
				home.mods = append(home.mods, rest)
			case "env":
				home.env = append(home.env, rest)
			case "in":
				home.here = rest
			case "runs":
				rest, isInPlace := strings.CutSuffix(rest, " in-place")
				if home.Runs = append(home.Runs, rest); isInPlace {
					home.InPlace = append(home.InPlace, strings.Fields(rest)[0])
				}
			case "says":
				home.Says = append(home.Says, rest)
			case "unreal":
				home.Unreal = rest
			default:
				t.Fatalf("%s: %q is no word of a home", entry.Name(), word)
			}
		}
		slices.Sort(home.Runs)
		homes = append(homes, home)
	}
	return homes
}

// Lay writes the home out, and returns its root, the working directory and the environment.
func (h Home) Lay(t *testing.T) (root, here string, env []string) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	withRoot := strings.NewReplacer("$ROOT", filepath.ToSlash(root), "$:", string(filepath.ListSeparator)).Replace
	write := func(name, text string) {
		must(t, os.MkdirAll(filepath.Join(root, path.Dir(name)), 0o755))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(withRoot(text)), 0o644))
	}
	for _, mod := range h.mods {
		words := append(strings.Fields(mod), "", "")
		folder, field := words[0], cmp.Or(words[2], `"description":"A mod."`)
		write(folder+"/.claude-plugin/plugin.json", fmt.Sprintf(`{"name": %q, "version": "1.0.0", %s}`, cmp.Or(words[1], path.Base(folder)), field))
		write(folder+"/hooks/hooks.json", `{"modules": ["./register.js"]}`)
		write(folder+"/hooks/register.js", "export function register(on) { on('tool.call', ($, e, next) => next(e)) }\n")
	}
	write("project/.git/HEAD", "ref: refs/heads/main\n")
	write("home/.claude.json", `{"projects": {"$ROOT/project": {"hasTrustDialogAccepted": true}}}`)
	for _, file := range h.files {
		write(file.Name, string(file.Data))
	}
	here = filepath.Join(root, cmp.Or(h.here, "project"))
	must(t, os.MkdirAll(here, 0o755))
	for _, variable := range append([]string{"HOME=$ROOT/home", "USERPROFILE=$ROOT/home"}, h.env...) {
		env = append(env, withRoot(variable))
	}
	return root, here, env
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
