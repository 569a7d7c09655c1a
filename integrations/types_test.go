//go:build real && integrations

package integrations

import (
	"path/filepath"
	"testing"

	"moddrift/internal/testsupport/realbuild"
)

func TestTypesLetTheCompilerJudge(t *testing.T) {
	realbuild.Tarball(t, "2.1.288")
	user := newUser(t).withProgram().with("VERSIONS=2.1.288 " + realbuild.Newest)
	user.expect(t, 0, `cp -r "$1"/testdata/mods/. . && for mod in */; do (cd "$mod" && moddrift types latest && tsc); done`, source)

	// This build embeds no tools.
	user.folder = t.TempDir()
	writeFile(t, filepath.Join(user.folder, "hooks/hooks.json"), `{"modules": ["../src/main.ts"]}`)
	writeFile(t, filepath.Join(user.folder, "src/main.ts"), `import type { Register } from 'claude-code'
export const register: Register = (on) => { on('tool.call', { tool: 'Bash' }, ($, e, next) => { $.ui.log(String(e.command)); return next(e) }) }`)
	requireParts(t, user.expect(t, 0, "moddrift types 2.1.288 && tsc && sha256sum .claude-plugin/types/claude-code/index.d.ts"),
		"d0531eb1b9f9a05f5da139cdce07dacf59171a8608d8a3c262902f44c368ed5e")
	requireParts(t, user.expect(t, 0, "sed -i s/ui.log/ui.lgo/ src/main.ts && ! tsc"), "Property 'lgo' does not exist")
}

func TestTypesLetTheCompilerJudgeJavaScript(t *testing.T) {
	user := newUser(t).withProgram()
	writeFile(t, filepath.Join(user.folder, "hooks/hooks.json"), `{"modules": ["./main.js"]}`)
	writeFile(t, filepath.Join(user.folder, "hooks/main.js"), `const loud = (text) => text + '!'
/** @type {import('claude-code').Register} */
export const register = (on) => { on('tool.call', ($, e, next) => { $.ui.log(loud(e.tool)); return next(e) }) }`)
	user.expect(t, 0, "moddrift types latest && moddrift types latest && tsc")
	requireParts(t, user.expect(t, 0, "sed -i s/ui.log/ui.lgo/ hooks/main.js && ! tsc"), "Property 'lgo' does not exist")
}
