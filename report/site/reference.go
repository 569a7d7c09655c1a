package site

import (
	"slices"
	"strings"

	"moddrift/drift/reference"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/report"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// An article is what show prints for a member.
type article struct {
	// At is the release that it describes: the last one with the member.
	At int `json:"at"`
	// Lines and Example are indexes of lines.
	Lines   []int `json:"lines"`
	Example []int `json:"example,omitempty"`
	// Fields has, for each line that declares a listed member, the line's place in Lines and then the member.
	Fields []int `json:"fields,omitempty"`
	// Remarks are show's sentences on its surfaces and its limits.
	Remarks string `json:"remarks,omitzero"`
}

// A line is one line of TypeScript.
type line struct {
	Code string `json:"code"`
	Note string `json:"note,omitzero"`
	// Folded is the member that spells out what the line leaves closed.
	Folded string `json:"folded,omitzero"`
}

// lastWith is the index of the last release that has a member, or -1.
func lastWith(history surface.History, path *surface.Path) int {
	return lookup.Since(history, func(v *lookup.View) bool { return !v.Has(path) }) - 1
}

// addArticles gives one to each top-level member, and to each part that another article leaves folded.
func (x *memberIndex) addArticles(history surface.History) []line {
	type written struct {
		at             int
		remarks        []string
		lines, example []reference.Line
	}
	var lines pool[line]
	var wanted []int
	isWanted, linesOf := map[int]bool{}, map[int][]reference.Line{}
	want := func(i int) {
		if !isWanted[i] {
			isWanted[i], wanted = true, append(wanted, i)
		}
	}
	for i, m := range x.members {
		if m.Section != "" {
			want(i)
		}
	}
	for len(wanted) > 0 {
		batch := wanted
		wanted = nil
		for n, w := range parallel.Map(batch, func(i int) written {
			book := &reference.Book{History: history, At: lastWith(history, x.paths[i])}
			entry := book.Describe(x.paths[i])
			return written{book.At, entry.Remarks(), entry.TypeScript(), entry.Example()}
		}) {
			number := func(l reference.Line) int {
				if path, err := surface.ParseMember(l.Folded); err == nil && !isInsideType(path) && lookup.On(history[w.at]).Has(path) {
					want(x.add(path))
				}
				return lines.add(line{report.Plain(l.Code), report.Plain(strings.Join(l.Notes, "; ")), report.Plain(l.Folded)})
			}
			written := &article{At: w.at, Lines: lists.Map(w.lines, number), Example: lists.Map(w.example, number), Remarks: report.Plain(strings.Join(w.remarks, " "))}
			x.members[batch[n]].Article, linesOf[batch[n]] = written, w.lines
		}
	}
	for i, own := range linesOf {
		for at, l := range own {
			if l.Field == nil {
				continue
			}
			if field, isListed := x.names.indexes[report.Plain(l.Field.Member)]; isListed {
				x.members[i].Article.Fields = append(x.members[i].Article.Fields, at, field)
			}
		}
	}
	return lines.values
}

// isInsideType is true under a type of the main module. Those repeat the events and methods, hundreds of times over.
func isInsideType(path *surface.Path) bool {
	return path.Op != surface.Root && strings.HasPrefix(path.Start().Name, surface.Module+":")
}

// addReplacements says what to use in place of each member that is deprecated, or that went while its owner stayed.
func (x *memberIndex) addReplacements(history surface.History, lives [][]run) {
	book := &reference.Book{History: history, At: len(history) - 1}
	for i := range x.members {
		life := lives[x.members[i].Life]
		last := 0
		for n, state := range life {
			if state.Presence == lookup.Present {
				last = n
			}
		}
		isRemoved := last+1 < len(life) && life[last+1].Presence == lookup.Absent
		if !isRemoved && !life[len(life)-1].IsDeprecated {
			continue
		}
		x.members[i].Replacement = report.Plain(book.Head(x.paths[i]).ReplacementName())
	}
}

// surfacesWith lists the surfaces that have an element, and is empty for any other member.
func surfacesWith(v *lookup.View, path *surface.Path) string {
	if sectionOf(path) != surface.Elements {
		return ""
	}
	return report.Plain(strings.Join(slices.DeleteFunc(slices.Clone(v.Names(surface.Elements)), func(name string) bool {
		return !v.Has(surface.ElementsPath.Select(surface.SurfaceField, surface.Quote(name)).Dot(path.Name))
	}), ", "))
}
