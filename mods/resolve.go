package mods

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"moddrift/internal/workspace"
)

var (
	// endings are those that the engine adds to an import, in its order.
	endings = []string{".ts", ".tsx", ".jsx", ".js", ".mjs", ".cjs", ".mts", ".cts"}
	// compiledFrom lets "./a.js" name a.ts.
	compiledFrom = map[string][]string{".js": {".ts", ".tsx"}, ".jsx": {".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"}}
	declaredIn   = map[string]string{".js": ".d.ts", ".jsx": ".d.ts", ".mjs": ".d.mts", ".cjs": ".d.cts"}
)

// resolve finds the file that a relative import names, as the engine does. That is
// not as TypeScript does: it reads no package.json, and never adds ".d.ts".
func resolve(folder workspace.File, specifier string, isTypeOnly bool) (workspace.File, error) {
	written := folder.Join(specifier)
	if path.IsAbs(specifier) {
		return written, workspace.ErrOutside
	}
	for _, name := range candidates(written.Name) {
		names := []string{name}
		// The engine erases "import type", so only the annotations need it, and a.d.ts has those of a.js.
		if ending := path.Ext(name); isTypeOnly && declaredIn[ending] != "" {
			names = []string{strings.TrimSuffix(name, ending) + declaredIn[ending], name}
		}
		for _, name := range names {
			file := workspace.File{Tree: folder.Tree, Name: name}
			if err := file.Check(); err == nil || errors.Is(err, workspace.ErrOutside) {
				return file, err
			}
		}
	}
	return written, fmt.Errorf(`%w; add the file, or fix the path (only "import type" finds a .d.ts)`, written.Check())
}

func candidates(written string) []string {
	names, ending := []string{written}, path.Ext(written)
	for _, source := range compiledFrom[ending] {
		names = append(names, strings.TrimSuffix(written, ending)+source)
	}
	for _, added := range endings {
		names = append(names, written+added, path.Join(written, "index"+added))
	}
	return names
}
