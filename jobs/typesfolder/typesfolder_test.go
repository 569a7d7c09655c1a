package typesfolder

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/fakebuild"
	"moddrift/releases/builds"
	"moddrift/surface/declarations"
)

var (
	withTools    = declarations.Text{Version: "9.0.2", Main: "declare module 'claude-code' {}\n", Tools: "// The tools\n// of 9.0.2 (BuiltinToolInputs)\n"}
	withoutTools = declarations.Text{Version: "9.0.1", Main: withTools.Main}
)

const inMod = builds.TypesFolder + "/"

func enter(t *testing.T, existing map[string]string) {
	t.Chdir(t.TempDir())
	for path, text := range existing {
		if err := files.WriteInFolder(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
}

func write(t *testing.T, folder string, build declarations.Text) {
	t.Helper()
	if _, err := Write(folder, build); err != nil {
		t.Fatal(err)
	}
}

// expect takes a part of each file's text, or "" for a file that must not be there.
func expect(t *testing.T, parts map[string]string) {
	t.Helper()
	for path, part := range parts {
		if text, err := os.ReadFile(path); (err != nil) != (part == "") || !strings.Contains(string(text), part) {
			t.Errorf("%s has %q, want %q", path, text, part)
		}
	}
}

func TestLaysOutAModAsTheEngineDoes(t *testing.T) {
	enter(t, map[string]string{"hooks/hooks.json": `{"modules": ["./a.ts", "../src/main.ts"]}`})
	write(t, inMod, withTools)
	expect(t, map[string]string{
		inMod + builds.MainFile: "// Written by Claude Code 9.0.2.\n", inMod + builds.ToolsFile: withTools.Tools, inMod + mcpFile: "export {}",
		inMod + "tsconfig.json": `"../../tests","../../src/main.ts"]`, inMod + ".gitignore": "*", "tsconfig.json": `"./.claude-plugin/types/tsconfig.json"`,
	})
}

func TestKeepsTheUsersFiles(t *testing.T) {
	own := map[string]string{
		"hooks/hooks.json": "{}", "tsconfig.json": "mine", inMod + "tsconfig.json": "mine", inMod + ".gitignore": "mine",
		inMod + mcpFile: "mine", inMod + builds.ToolsFile: "mine", inMod + "tally/index.d.ts": "mine", inMod + "claude-code/notes.txt": "mine",
	}
	enter(t, own)
	write(t, inMod, withoutTools)
	write(t, inMod, withoutTools)
	expect(t, own)
}

func TestDropsAnotherBuildsTools(t *testing.T) {
	enter(t, nil)
	write(t, "out", withTools)
	write(t, "out", withoutTools)
	expect(t, map[string]string{"out/" + builds.MainFile: "9.0.1", "out/" + builds.ToolsFile: noTools})
}

func TestLeavesOtherFoldersInGitsSight(t *testing.T) {
	enter(t, map[string]string{"hooks/hooks.json": "{}", "src/types/mine.d.ts": "mine"})
	write(t, "src/types", withTools)
	expect(t, map[string]string{"src/types/tsconfig.json": "typeRoots", "src/types/.gitignore": "", "tsconfig.json": ""})
}

func TestRefusesToWriteThroughALink(t *testing.T) {
	enter(t, map[string]string{"mine/index.d.ts": "mine", "out/other": ""})
	if err := os.Symlink(filepath.FromSlash("../mine"), "out/claude-code"); err != nil {
		t.Skip(err)
	}
	if _, err := Write("out", withTools); err == nil {
		t.Error("there was no error")
	}
	expect(t, map[string]string{"mine/index.d.ts": "mine", "out/" + builds.ToolsFile: ""})
}

func TestRefusesDeclarationsWrittenByHand(t *testing.T) {
	for _, name := range []string{builds.MainFile, builds.ToolsFile} {
		const stub = "// mine\ndeclare module 'claude-code' { interface BuiltinToolInputs {} }\n"
		enter(t, map[string]string{"out/" + name: stub})
		if _, err := Write("out", withTools); err == nil || !strings.Contains(filepath.ToSlash(err.Error()), "out/"+name) {
			t.Errorf("%s: %v", name, err)
		}
		expect(t, map[string]string{"out/" + name: stub, "out/tsconfig.json": "", "out/" + mcpFile: ""})
	}
}

func TestReplacesDeclarationsThatHadNoVersion(t *testing.T) {
	enter(t, nil)
	write(t, "out", declarations.Text{Main: fakebuild.API})
	write(t, "out", withTools)
	expect(t, map[string]string{"out/" + builds.MainFile: "9.0.2", "out/" + builds.ToolsFile: "9.0.2"})
}

func TestConfigsCheckAJavaScriptMod(t *testing.T) {
	const hooks, checks = `{"modules": ["./a.mjs"]}`, `"allowJs": true, "checkJs": true`
	for _, earlier := range []map[string]string{{}, {"tsconfig.json": modConfig, inMod + "tsconfig.json": folderConfig(nil)}} {
		earlier["hooks/hooks.json"], earlier["hooks/a.mjs"] = hooks, ""
		enter(t, earlier)
		write(t, inMod, withTools)
		expect(t, map[string]string{"tsconfig.json": checks, inMod + "tsconfig.json": checks})
	}
	enter(t, map[string]string{"hooks/hooks.json": hooks, "hooks/a.mjs": "", "tsconfig.json": `{"mine": 1}`})
	write(t, inMod, withTools)
	expect(t, map[string]string{"tsconfig.json": "mine", inMod + "tsconfig.json": checks})
}
