package loading

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/probes"
	"moddrift/internal/workspace"
	"moddrift/surface"
)

// formsIn takes the text as a mod's entry, as its manifests, and as a doc's code.
func formsIn(t *testing.T, folder workspace.File, name, text string) []surface.Form {
	t.Helper()
	source, tree := &files.Source{Text: text}, tsgo.Parse("/"+name, text)
	forms := append(FragmentForms(source, tree), Forms(Mod{
		Folder: folder, Manifest: source, HookFiles: []HookFile{{folder.Join(workspace.HooksFile), source}}, Entries: []workspace.File{folder.Join(name)},
		Resolve: func(from workspace.File, specifier string) (workspace.File, error) {
			if specifier == "./h.js" {
				return folder.Join(name), nil // so that imports go round in a circle
			}
			return from.Join(specifier), fs.ErrNotExist
		},
		Parse: func(workspace.File) (*files.Source, *tsgo.SourceFile) {
			if len(tree.Diagnostics()) > 0 {
				return nil, nil
			}
			return source, tree
		},
		IsManaged: func() bool { return false },
	})...)
	for _, form := range forms {
		if form.At.Offset < 0 || form.At.Length < 0 || form.At.Offset+form.At.Length > len(text) {
			t.Errorf("%s is placed outside the text, at %d", form.Rule, form.At.Offset)
		}
	}
	return forms
}

func emptyFolder(t testing.TB) workspace.File {
	w, err := workspace.Find([]string{t.TempDir()}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w.Named[0].File
}

func FuzzForms(f *testing.F) {
	for _, probe := range probes.All() {
		for _, text := range probe.Files {
			f.Add(text)
		}
	}
	folder := emptyFolder(f)
	f.Fuzz(func(t *testing.T, text string) {
		formsIn(t, folder, "register.js", text)
		formsIn(t, folder, "register.tsx", text)
	})
}

// Each of these would take for ever if every way through its names were followed.
func TestNamesThatMultiplyAreCutShort(t *testing.T) {
	chain := func(first, link string) string {
		var text strings.Builder
		text.WriteString(first + "\n")
		for i := 1; i <= 60; i++ {
			text.WriteString(strings.NewReplacer("NEW", fmt.Sprint("v", i), "OLD", fmt.Sprint("v", i-1)).Replace(link) + "\n")
		}
		return text.String()
	}
	const hook = "($, e, next) => next(e)"
	for _, c := range []struct{ names, body, want string }{
		{chain("const v0 = {}", "const NEW = { a: OLD, b: OLD, c: OLD, d: OLD, e: OLD, f: OLD }"), "on('a.b', v60, " + hook + ")", "matcher-size"},
		{chain("const v0 = { a: /a/g }", "const NEW = { ...OLD, ...OLD }"), "on('a.b', v60, " + hook + ")", "matcher-regex-state"},
		{chain("const v0 = { plugin: 'a', key: 'b' }", "const NEW = { ...OLD, ...OLD }"), "on('a.b', $ => $.state.get(v60)); [on]", "on-as-value"},
		{chain("function v0(on) { on('a.b', "+hook+") }", "function NEW(on) { OLD(on); OLD(on) }"), "v60(on)", "hook-repeated"},
		{"const v = { ...v }", "on('a.b', v, $ => $.state.get(v)); [on]", "on-as-value"},
	} {
		var rules []string
		for _, form := range formsIn(t, emptyFolder(t), "register.js", c.names+"\nexport function register(on) { "+c.body+" }") {
			rules = append(rules, form.Rule)
		}
		if !strings.Contains(strings.Join(rules, " "), c.want) {
			t.Errorf("%s: got %v, want %s", c.body, rules, c.want)
		}
	}
}
