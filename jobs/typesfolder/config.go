package typesfolder

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/releases/builds"
)

const (
	modConfig = "{\n  \"extends\": \"./" + builds.TypesFolder + "/tsconfig.json\"\n}\n"
	// JavaScript has no annotations, so "strict" alone would report every parameter.
	javaScriptOptions    = `"allowJs": true, "checkJs": true, "noImplicitAny": false`
	javaScriptModConfig  = "{\n  \"extends\": \"./" + builds.TypesFolder + "/tsconfig.json\",\n  \"compilerOptions\": { " + javaScriptOptions + " }\n}\n"
	folderConfigTemplate = `{
  "compilerOptions": {
    "target": "es2023",
    "lib": ["es2023"],
    "module": "esnext",
    "moduleResolution": "bundler",
    "strict": true,
    "noUncheckedIndexedAccess": true,
    "noEmit": true,
    "skipLibCheck": true,
    "jsx": "react",
    "jsxFactory": "h",
    "jsxFragmentFactory": "Fragment",
    "typeRoots": ["."],
    "types": ["claude-code", "claude-code-tools", "claude-code-mcp"]
  },
  "include": %s
}
`
)

func hasJavaScript(entries []string) bool {
	return slices.ContainsFunc(entries, func(entry string) bool { return strings.Contains(strings.ToLower(filepath.Ext(entry)), "js") })
}

// sameJSON knows a text however it is spaced, and its members are ordered.
func sameJSON(text string) func(other string) bool {
	return func(other string) bool {
		a, b := jsontext.Value(text), jsontext.Value(other)
		return a.Canonicalize() == nil && b.Canonicalize() == nil && bytes.Equal(a, b)
	}
}

// folderConfig includes a mod's usual folders, and any entry that is outside them.
func folderConfig(entries []string) string {
	const toMod = "../../"
	include := []string{toMod + "hooks", toMod + "types", toMod + "tests"}
	for _, entry := range entries {
		if top, _, _ := strings.Cut(entry, "/"); !slices.Contains(include, toMod+top) {
			include = append(include, toMod+entry)
		}
	}
	list, _ := json.Marshal(include) // strings always encode
	return fmt.Sprintf(folderConfigTemplate, list)
}

// entriesOf names a mod's entries from its folder. One that cannot be read is check's to report.
func entriesOf(folder string) (entries []string) {
	w, err := workspace.Find([]string{folder}, nil)
	if err != nil {
		return nil
	}
	defer w.Close()
	if len(w.Plugins) == 0 {
		return nil
	}
	if mod := mods.Open(w.Plugins[0]); mod != nil {
		for _, entry := range mod.Entries() {
			if name, err := filepath.Rel(mod.Folder.Path(), entry.Path()); err == nil {
				entries = append(entries, filepath.ToSlash(name))
			}
		}
	}
	return entries
}
