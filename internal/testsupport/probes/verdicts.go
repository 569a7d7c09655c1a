package probes

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"

	"moddrift/snapshots/loadrules"
	"moddrift/surface"
)

// Verdicts says who refused each probe, on each release that was asked.
type Verdicts map[string]map[string]loadrules.Refuser

//go:embed verdicts.tsv
var recorded string

// marks are the cells of verdicts.tsv.
var marks = map[loadrules.Refuser]string{loadrules.Loader: "L", loadrules.Validator: "V", loadrules.Nobody: "."}

const notAsked = "?"

// Recorded reads verdicts.tsv.
func Recorded() Verdicts {
	verdicts := Verdicts{}
	var versions []string
	for line := range strings.Lines(recorded) {
		cells := strings.Fields(line)
		if versions == nil {
			versions = cells
			continue
		}
		for i, cell := range cells {
			for refuser, mark := range marks {
				if cell == mark {
					verdicts.Set(cells[0], versions[i], refuser)
				}
			}
		}
	}
	return verdicts
}

// Set records one verdict.
func (v Verdicts) Set(probe, version string, refuser loadrules.Refuser) {
	if v[probe] == nil {
		v[probe] = map[string]loadrules.Refuser{}
	}
	v[probe][version] = refuser
}

// String is the text of verdicts.tsv. It leaves out probes that are gone.
func (v Verdicts) String() string {
	asked := map[string]loadrules.Refuser{}
	for _, byVersion := range v {
		maps.Copy(asked, byVersion)
	}
	versions := slices.SortedFunc(maps.Keys(asked), surface.CompareVersions)
	var lines []string
	for _, probe := range All() {
		cells := []string{probe.Name}
		for _, version := range versions {
			cells = append(cells, cmp.Or(marks[v[probe.Name][version]], notAsked))
		}
		lines = append(lines, strings.Join(cells, "\t")+"\n")
	}
	slices.Sort(lines)
	return "probe\t" + strings.Join(versions, "\t") + "\n" + strings.Join(lines, "")
}
