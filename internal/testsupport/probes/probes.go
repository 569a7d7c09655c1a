// Package probes holds small mods that each try one form, and what real builds said of them.
//
// A probe is a folder in one of the archives here. It is named RULE.VARIANT for the
// load rule that it shows, or loads.VARIANT if the newest build takes it. A rule's
// first probe is the one whose verdicts become the rule's spans.
package probes

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
)

// Loadable stands in place of a rule.
const Loadable = "loads"

// A Probe is a mod.
type Probe struct {
	Name, Rule string
	Files      map[string]string
}

//go:embed *.txtar
var archives embed.FS

// All lists the probes, in the order that they are written in.
func All() (all []*Probe) {
	names, _ := fs.Glob(archives, "*.txtar")
	byName := map[string]*Probe{}
	for _, name := range names {
		data, _ := archives.ReadFile(name)
		for _, file := range txtar.Parse(data).Files {
			folder, inside, _ := strings.Cut(file.Name, "/")
			if byName[folder] == nil {
				rule, _, _ := strings.Cut(folder, ".")
				byName[folder] = &Probe{Name: folder, Rule: rule, Files: map[string]string{}}
				all = append(all, byName[folder])
			}
			byName[folder].Files[inside] = string(file.Data)
		}
	}
	return all
}

// padding opens a file that is too large to keep.
var padding = regexp.MustCompile(`^// padded to (\d+) bytes`)

// Write puts the probe in a folder, with the plain plugin.json and hooks.json if it has none.
func (p *Probe) Write(folder string) error {
	all := map[string]string{workspace.ManifestFile: `{"name": "probe", "version": "1.0.0"}`}
	for name := range p.Files {
		if strings.HasPrefix(name, "hooks/register.") {
			all[workspace.HooksFile] = fmt.Sprintf(`{"modules": ["./%s"]}`, path.Base(name))
		}
	}
	maps.Copy(all, p.Files)
	for name, text := range all {
		if match := padding.FindStringSubmatch(text); match != nil {
			size, _ := strconv.Atoi(match[1])
			text += strings.Repeat(" ", size-len(text))
		}
		if err := files.WriteInFolder(filepath.Join(folder, name), []byte(text)); err != nil {
			return err
		}
	}
	return nil
}
