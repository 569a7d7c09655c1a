// Package typesfolder lays out a build's declarations as Claude Code does
// beside a mod that it loads.
package typesfolder

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/releases/builds"
	"moddrift/surface/declarations"
)

const (
	mcpFile = "claude-code-mcp/index.d.ts"
	// The tsconfig.json names every entry, so those with nothing to declare must exist too.
	noTools = "// This build embeds no list of its built-in tools. Claude Code writes one here when it loads the mod.\nexport {}\n"
	noMCP   = "// No MCP tools are known. Claude Code writes a session's here when it loads the mod.\nexport {}\n"
)

// A Result lists files by their path, with slashes.
type Result struct {
	Written, Kept []string
}

type file struct {
	name, text string
	replaces   bool
}

// Write fills a folder. It replaces the declarations of another build, and no other file.
func Write(folder string, build declarations.Text) (result Result, err error) {
	for _, name := range []string{builds.MainFile, builds.ToolsFile, mcpFile} {
		if err := refuseLinks(folder, name); err != nil {
			return result, err
		}
	}
	for _, f := range plan(folder, build) {
		target := filepath.Join(folder, f.name)
		if !f.replaces && exists(target) {
			result.Kept = append(result.Kept, filepath.ToSlash(target))
			continue
		}
		if err := files.WriteInFolder(target, []byte(f.text)); err != nil {
			return result, err
		}
		result.Written = append(result.Written, filepath.ToSlash(target))
	}
	return result, nil
}

func plan(folder string, build declarations.Text) []file {
	main := builds.Written(build.Version, build.Main)
	tools := file{builds.ToolsFile, build.Tools, true}
	if build.Tools == "" {
		// A list that this same build wrote is better than none. Another build's would mislead.
		old, err := os.ReadFile(filepath.Join(folder, builds.MainFile))
		tools = file{builds.ToolsFile, noTools, err == nil && string(old) != main}
	}
	var entries []string
	mod, isInMod := modOf(folder)
	if isInMod {
		entries = entriesOf(mod)
	}
	planned := []file{tools, {builds.MainFile, main, true}, {name: mcpFile, text: noMCP}, {name: "tsconfig.json", text: folderConfig(entries)}}
	// In a folder that has other uses, this would hide the user's files from git.
	if held, _ := os.ReadDir(folder); isInMod || len(held) == 0 && filepath.Clean(folder) != "." {
		planned = append([]file{{name: ".gitignore", text: "*\n"}}, planned...)
	}
	if isInMod && !exists(filepath.Join(mod, "jsconfig.json")) {
		planned = append(planned, file{name: "../../tsconfig.json", text: modConfig})
	}
	return planned
}

// modOf is the mod for which Claude Code would write this very folder, if there is one.
func modOf(folder string) (mod string, isInMod bool) {
	mod = filepath.Join(folder, "../..")
	return mod, filepath.Join(mod, builds.TypesFolder) == filepath.Clean(folder) &&
		(exists(filepath.Join(mod, workspace.ManifestFile)) || exists(filepath.Join(mod, workspace.HooksFile)))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// refuseLinks keeps a link in a checkout from sending a write to some other file.
func refuseLinks(folder, name string) error {
	for ; name != "."; name = path.Dir(name) {
		target := filepath.Join(folder, name)
		if info, err := os.Lstat(target); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%s is a link, and what it leads to may be yours: remove the link, or name another folder with --out", target)
		}
	}
	return nil
}
