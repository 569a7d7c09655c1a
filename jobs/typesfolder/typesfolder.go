// Package typesfolder lays out a build's declarations as Claude Code does
// beside a mod that it loads.
package typesfolder

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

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
	// IsJavaScript is set if the folder is that of a mod whose entry is JavaScript.
	IsJavaScript bool
}

type file struct {
	name, text string
	// replaces knows the earlier texts that may be replaced. It is nil if none may.
	replaces func(old string) bool
	// isNeeded makes any other text an error. Otherwise that is kept.
	isNeeded bool
}

// Write fills a folder. It replaces only what moddrift or Claude Code wrote, and
// writes nothing if something else is in the way of the declarations.
func Write(folder string, build declarations.Text) (result Result, err error) {
	for _, name := range []string{builds.MainFile, builds.ToolsFile, mcpFile} {
		if err := refuseLinks(folder, name); err != nil {
			return result, err
		}
	}
	var entries []string
	if mod, isInMod := modOf(folder); isInMod {
		entries = entriesOf(mod)
	}
	result.IsJavaScript = hasJavaScript(entries)
	var due []file
	for _, f := range plan(folder, build, entries) {
		f.name = filepath.Join(folder, f.name)
		if f.isNeeded {
			if err := files.CheckOutput(f.name, func(old string) bool { return old == f.text || f.replaces(old) }); err != nil {
				return result, err
			}
		} else if exists(f.name) && (f.replaces == nil || files.CheckOutput(f.name, f.replaces) != nil) {
			result.Kept = append(result.Kept, filepath.ToSlash(f.name))
			continue
		}
		due = append(due, f)
	}
	for _, f := range due {
		if err := files.WriteInFolder(f.name, []byte(f.text)); err != nil {
			return result, err
		}
		result.Written = append(result.Written, filepath.ToSlash(f.name))
	}
	return result, nil
}

func plan(folder string, build declarations.Text, entries []string) []file {
	main := builds.Written(build.Version, build.Main)
	tools := file{builds.ToolsFile, cmp.Or(build.Tools, noTools), isTools, true}
	if build.Tools == "" {
		// A list that this same build wrote is better than none. Another build's would mislead.
		if old, err := os.ReadFile(filepath.Join(folder, builds.MainFile)); err != nil || string(old) == main {
			tools.replaces, tools.isNeeded = nil, false
		}
	}
	config := file{name: "tsconfig.json", text: folderConfig(entries)}
	outerConfig := file{name: "../../tsconfig.json", text: modConfig}
	if hasJavaScript(entries) {
		// Both get the options: the mod may have a tsconfig.json of its own, and Claude Code may write the folder's again.
		config.replaces, outerConfig.replaces = sameJSON(config.text), sameJSON(modConfig)
		config.text, outerConfig.text = strings.Replace(config.text, `"strict": true,`, `"strict": true, `+javaScriptOptions+",", 1), javaScriptModConfig
	}
	planned := []file{tools, {builds.MainFile, main, isDeclarations, true}, {name: mcpFile, text: noMCP}, config}
	mod, isInMod := modOf(folder)
	// In a folder that has other uses, this would hide the user's files from git.
	if held, _ := os.ReadDir(folder); isInMod || len(held) == 0 && filepath.Clean(folder) != "." {
		planned = append([]file{{name: ".gitignore", text: "*\n"}}, planned...)
	}
	if isInMod && !exists(filepath.Join(mod, "jsconfig.json")) {
		planned = append(planned, outerConfig)
	}
	return planned
}

// isDeclarations reads a copy that has no version line, to tell it from a stub written by hand.
func isDeclarations(text string) bool {
	if builds.WrittenBy(text) != "" {
		return true
	}
	_, err := declarations.Read(declarations.Text{Main: text})
	return err == nil
}

// isTools goes by the comment that opens a build's list, which names the interface in brackets.
func isTools(text string) bool {
	return slices.Equal(strings.Fields(text), strings.Fields(noTools)) || builds.WrittenBy(text) != "" ||
		regexp.MustCompile(`^(//.*\n)*//.*\(BuiltinToolInputs\)`).MatchString(text)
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
