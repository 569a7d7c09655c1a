package reference

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/surface"
)

// A Line is one line of TypeScript.
type Line struct {
	Code string
	// Notes say what the code cannot: since when, on which surfaces, within which limits.
	Notes []string
	// Field is the field that the line declares, if any.
	Field *Field
	// Folded is the member that spells out what the line leaves closed, if anything.
	Folded string
}

// Comment is the notes as they follow the code, without the slashes.
func (l Line) Comment() string {
	if l.Folded == "" {
		return strings.Join(l.Notes, "; ")
	}
	return strings.Join(append(slices.Clip(l.Notes), "moddrift show "+ShellWord(l.Folded)), "; ")
}

// ShellWord quotes a member's name for a command line, if it needs that.
func ShellWord(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune(".:/-", r) || r == '$' }) {
		return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	}
	return name
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '$'
}

// lineWidth is where a list of values or a comment is wrapped.
const lineWidth = 100

type writer struct {
	lines []Line
	depth int
	// owner is the lifetime of what holds the part being written. A part says only how its own differs.
	owner Lifetime
	// owners has, for each name that has been written, the widest lifetime among what holds it.
	owners map[string]Lifetime
	// isOneLine keeps everything on one line, without notes.
	isOneLine bool
	// levels is how many names deep the definitions are written in place of their names.
	levels      int
	definitions []Definition
}

// TypeScript writes the member's declaration, and then each shape that it names.
func (e *Entry) TypeScript() []Line {
	if e.Shape == nil {
		return nil
	}
	// A name may be used after its definition too, so the first pass only learns where each is.
	w := &writer{owners: map[string]Lifetime{}}
	w.entry(e)
	w.lines = nil
	w.entry(e)
	for i := range w.lines {
		w.lines[i].Code = strings.TrimRight(w.lines[i].Code, " ")
	}
	return w.lines
}

// mostFolded is how many folded types get a line each.
const mostFolded = 6

func (w *writer) entry(e *Entry) {
	whole := Lifetime{Since: e.floor, RemovedIn: e.Facts.Lifetime.RemovedIn}
	w.owner = whole
	w.declaration(e)
	isElsewhere := func(d Definition) bool { return d.IsImported && d.Shape.Folded != "" }
	elsewhere, wasShort := lists.Keep(e.Definitions, isElsewhere), false
	for _, d := range e.Definitions {
		if isElsewhere(d) && len(elsewhere) > mostFolded {
			continue
		}
		w.owner = cmp.Or(w.owners[d.Name], whole)
		start := len(w.lines)
		w.line("type " + d.Name + " = ")
		w.shape(d.Shape)
		isShort := len(w.lines) == start+1
		if !isShort || !wasShort {
			w.lines = slices.Insert(w.lines, start, Line{})
		}
		wasShort = isShort
	}
	if len(elsewhere) > mostFolded {
		w.line("")
		w.wrapped("//", "//", "moddrift show NAME spells out each of these: "+strings.Join(lists.Map(elsewhere, func(d Definition) string { return d.Name }), ", "))
	}
}

// name writes that of a definition, whose parts need no date that all its uses imply.
func (w *writer) name(name string) {
	if i := slices.IndexFunc(w.definitions, func(d Definition) bool { return d.Name == name }); i >= 0 && w.levels > 0 && w.definitions[i].Shape.Folded == "" {
		w.levels--
		w.shape(w.definitions[i].Shape)
		w.levels++
		return
	}
	w.text(name)
	widest, isKnown := w.owners[name]
	if !isKnown {
		widest = w.owner
	}
	if widest.Since != w.owner.Since && surface.CompareVersions(w.owner.Since, widest.Since) < 0 {
		widest.Since = w.owner.Since
	}
	if widest.RemovedIn != w.owner.RemovedIn {
		widest.RemovedIn = ""
	}
	if w.owners != nil {
		w.owners[name] = widest
	}
}

func (w *writer) declaration(e *Entry) {
	name := e.ShortName()
	switch {
	case w.isOneLine:
	case e.Kind == Element:
		w.line("const { " + name + " } = " + surface.ResolveMethod + "(e)")
	case e.Kind == Import:
		w.line("import { " + name + " } from '" + strings.TrimSuffix(e.Path.Name, ":"+name) + "'")
	}
	switch functions := functionsOf(e.Shape); {
	case e.parameters != nil && e.Shape.Fields != nil:
		w.hook(e)
	case e.Kind == Tool && !w.isOneLine && e.Shape.Fields != nil:
		w.line("// Under the matcher { " + surface.ToolField + ": " + string(surface.Quote(name)) + " }, a tool call's e also has the fields of its " + surface.ToolInput + ".")
		w.line(key(name) + ": ")
		w.shape(e.Shape)
	case e.Kind == Type || e.Path.Op != surface.Field && e.Path.Op != surface.Root:
		w.line("type " + name + " = ")
		w.shape(e.Shape)
	case functions != nil && !e.IsOptional:
		for _, function := range functions {
			w.overloads(name, function.Calls)
		}
	default:
		w.line(name + optionalMark(e.IsOptional) + ": ")
		w.shape(e.Shape)
	}
}

// functionsOf lists a shape's arms, if they are all plain functions.
func functionsOf(s *Shape) []*Shape {
	arms := []*Shape{s}
	if s.Kind == surface.Union {
		arms = s.Arms
	}
	if lists.All(arms, func(arm *Shape) bool { return arm.Kind == surface.Function && arm.Fields == nil && arm.Calls != nil }) {
		return arms
	}
	return nil
}

func (w *writer) hook(e *Entry) {
	part := func(before, name string) {
		w.text(before)
		if i := slices.IndexFunc(e.Shape.Fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
			field := e.Shape.Fields[i]
			w.note(name, field.Facts.Lifetime.notes(w.owner))
			w.within(field.Facts.Lifetime, func() { w.shape(field.Shape) })
		}
	}
	w.line("on(" + string(surface.Quote(e.Path.Start().Name)) + ", ")
	if e.Kind == Site {
		w.text("{ " + surface.SiteField + ": " + string(surface.Quote(e.ShortName())) + " }, ")
	}
	streams := slices.ContainsFunc(e.Shape.Fields, func(f *Field) bool { return f.Name == surface.EventChunk })
	if streams {
		w.text("async function* ")
	}
	separator := "("
	for _, parameter := range e.parameters {
		switch w.text(separator); parameter.Name {
		case surface.EngineParameter.Name:
			w.text("$")
		case surface.InputParameter.Name:
			part("e: ", surface.EventInput)
		case surface.NextParameter.Name:
			w.text("next")
		default:
			w.text("_")
		}
		separator = ", "
	}
	if streams {
		part("): AsyncGenerator<", surface.EventChunk)
		part(", ", surface.EventResult)
		w.text("> { … })")
	} else {
		part(") => ", surface.EventResult)
		w.text(")")
	}
}

func (w *writer) last() *Line { return &w.lines[len(w.lines)-1] }

func (w *writer) line(code string) {
	w.lines = append(w.lines, Line{Code: strings.Repeat("  ", w.depth) + code})
}

func (w *writer) text(code string) { w.last().Code += code }

// note adds notes on one part of the line. Parts with the same notes share them: "'a', 'b' since 2.1.300".
func (w *writer) note(about string, notes []string) {
	if notes == nil || w.isOneLine {
		return
	}
	line, said := w.last(), " "+strings.Join(notes, ", ")
	for i, earlier := range line.Notes {
		if parts, isSame := strings.CutSuffix(earlier, said); isSame && about != "" {
			line.Notes[i] = parts + ", " + about + said
			return
		}
	}
	line.Notes = append(line.Notes, strings.TrimSpace(about+said))
}

// within writes a part, whose own parts then say only how they differ from it.
func (w *writer) within(life Lifetime, write func()) {
	outer := w.owner
	if life.Since != "" {
		if w.owner.RemovedIn = life.RemovedIn; surface.CompareVersions(life.Since, outer.Since) > 0 {
			w.owner.Since = life.Since
		}
	}
	write()
	w.owner = outer
}

// oneLine spells a shape without its notes.
func oneLine(s *Shape) string {
	w := &writer{lines: []Line{{}}, isOneLine: true}
	w.shape(s)
	return w.last().Code
}

// fits reports whether a shape is small, and has nothing to note.
func (w *writer) fits(s *Shape) bool {
	fields, hasNotes := 0, false
	var visit func(*Shape)
	visit = func(part *Shape) {
		fields += len(part.Fields)
		hasNotes = hasNotes || part.Conflicts != nil || part.Folded != "" || part != s && part.Lifetime.notes(w.owner) != nil ||
			slices.ContainsFunc(part.Fields, func(f *Field) bool { return f.Facts.Comment != "" || f.Facts.notes(w.owner) != nil })
		part.eachPart(visit)
	}
	visit(s)
	return !hasNotes && fields <= 3 && len(oneLine(s)) <= lineWidth*2/3
}

func (w *writer) shape(s *Shape) {
	switch {
	case s.Folded != "":
		w.folded(s)
	case s.Literal.IsPattern():
		w.text(strings.ReplaceAll(string(s.Literal), "*", "${string}"))
	case s.Literal != "":
		w.text(string(s.Literal))
	case s.Kind == surface.Never && s.Arms != nil:
		w.text("never")
		w.note("no value suits every release:", []string{strings.Join(lists.Map(s.Arms, func(arm *Shape) string {
			return strings.Join(append([]string{label(arm)}, arm.Lifetime.notes(w.owner)...), " ")
		}), ", ")})
	case s.Name != "":
		w.name(s.Name)
	case s.Kind == surface.Union:
		w.union(s.Arms)
	case s.Kind == surface.Array && s.Item.Kind != surface.Union && s.Item.Kind != surface.Function && (s.Item.Kind != surface.Ref || w.levels == 0):
		w.shape(s.Item)
		w.text("[]")
	case s.Item != nil:
		w.container(s)
	case s.Kind == surface.Function && len(s.Calls) == 1 && s.Fields == nil:
		w.call(s.Calls[0], " => ")
	case s.Kind == surface.Object || s.Calls != nil:
		w.object(s)
	case s.Kind == surface.Generic:
		w.text("T")
	case s.Kind.IsOpaque():
		w.text("unknown")
	default:
		w.text(string(s.Kind))
	}
}

func label(s *Shape) string {
	switch {
	case s.Literal != "":
		return string(s.Literal)
	case s.Name != "":
		return s.Name
	}
	return string(s.Kind)
}

// foldedWidth is how much of a line the names in a folded object may take.
const foldedWidth = 70

func (w *writer) folded(s *Shape) {
	names := strings.Join(s.FoldedNames, ", ")
	if len(names) > foldedWidth {
		names = names[:max(0, strings.LastIndex(names[:foldedWidth], " "))] + " …"
	}
	if w.last().Folded != "" && !w.isOneLine { // each pointer needs a line of its own
		w.line("  ")
	}
	w.text("{ /* " + strings.TrimSpace(names+strings.Repeat("…", rank(names == ""))) + " */ }")
	w.last().Folded = s.Folded
}

func (w *writer) container(s *Shape) {
	w.text(map[surface.Kind]string{surface.Array: "Array<", surface.Promise: "Promise<", surface.Stream: "AsyncGenerator<"}[s.Kind])
	if w.shape(s.Item); s.Result != nil {
		w.text(", ")
		w.shape(s.Result)
	}
	if w.text(">"); s.Fields != nil {
		w.text(" & ")
		w.object(&Shape{Fields: s.Fields})
	}
}

func (w *writer) union(arms []*Shape) {
	isObject := func(arm *Shape) bool { return arm.Kind == surface.Object }
	// Each form gets its own lines, so that no field seems to go with another form's.
	isStacked := !w.isOneLine && (len(lists.Keep(arms, isObject)) > 1 || slices.ContainsFunc(arms, func(arm *Shape) bool { return isObject(arm) && !w.fits(arm) }))
	w.depth++
	for i, arm := range arms {
		switch {
		case isStacked || i > 0 && !w.isOneLine && len(w.last().Code)+len(label(arm)) > lineWidth:
			w.line("| ")
		case i > 0:
			w.text(" | ")
		}
		if notes := arm.Lifetime.notes(w.owner); isStacked {
			w.note("", notes)
		} else {
			w.note(label(arm), notes)
		}
		w.depth += 2*rank(isStacked) - 1
		w.within(arm.Lifetime, func() {
			if arm.Kind == surface.Function {
				w.text("(")
				defer w.text(")")
			}
			w.shape(arm)
		})
		w.depth -= 2*rank(isStacked) - 1
	}
	w.depth--
}

func (w *writer) object(s *Shape) {
	switch {
	case s.Fields == nil && s.Calls == nil && s.Conflicts == nil && s.Index != nil:
		w.text("Record<string, ")
		w.shape(s.Index)
		w.text(">")
	case s.Fields == nil && s.Calls == nil && s.Conflicts == nil:
		w.text("{}")
	case w.isOneLine || s.Calls == nil && w.fits(s):
		w.inlineMembers(s)
	default:
		w.text("{")
		w.depth++
		w.members(s)
		w.depth--
		w.line("}")
	}
	if s.Shared != nil {
		w.text(" & ")
		w.shape(s.Shared)
	}
}

func (w *writer) inlineMembers(s *Shape) {
	wasOneLine, separator := w.isOneLine, "{ "
	w.isOneLine = true
	start := func(head string) {
		w.text(separator + head)
		separator = "; "
	}
	for _, call := range s.Calls {
		start("")
		w.call(call, ": ")
	}
	for _, field := range s.Fields {
		start(key(field.Name) + optionalMark(field.IsOptional) + ": ")
		w.shape(field.Shape)
	}
	if s.Index != nil {
		start("[key: string]: ")
		w.shape(s.Index)
	}
	w.text(" }")
	w.isOneLine = wasOneLine
}

func (w *writer) members(s *Shape) {
	w.overloads("", s.Calls)
	for _, field := range s.Fields {
		w.comment(field.Facts.Comment)
		first, notes := len(w.lines), field.Facts.notes(w.owner)
		w.within(field.Facts.Lifetime, func() {
			if name := key(field.Name) + optionalMark(field.IsOptional); field.Shape.Kind == surface.Function && functionsOf(field.Shape) != nil {
				w.overloads(name, field.Shape.Calls)
			} else {
				w.line(name + ": ")
				w.shape(field.Shape)
			}
		})
		w.lines[first].Field, w.lines[first].Notes = field, append(notes, w.lines[first].Notes...)
	}
	if s.Index != nil {
		w.line("[key: string]: ")
		w.shape(s.Index)
	}
	for _, field := range s.Conflicts {
		w.line("// " + key(field.Name) + " is required on only some of these releases (" + strings.Join(field.Facts.Lifetime.notes(w.owner), "; ") + ")")
	}
}

func (w *writer) comment(text string) {
	if text != "" {
		w.wrapped("/**", " *", strings.ReplaceAll(text, "*/", `*\/`)+" */")
	}
}

func (w *writer) wrapped(firstMark, laterMark, text string) {
	w.line(firstMark)
	for word := range strings.FieldsSeq(text) {
		if len(w.last().Code)+len(word) > lineWidth {
			w.line(laterMark)
		}
		w.text(" " + word)
	}
}

func (w *writer) overloads(name string, calls []Call) {
	for _, call := range calls {
		w.line(name)
		w.note("this overload", call.Lifetime.notes(w.owner))
		w.within(call.Lifetime, func() { w.call(call, ": ") })
	}
}

func (w *writer) call(call Call, beforeResult string) {
	w.text("(")
	for i, parameter := range call.Parameters {
		if i > 0 {
			w.text(", ")
		}
		w.note(parameter.Name, parameter.Facts.notes(w.owner))
		shape := parameter.Shape
		if parameter.IsRest {
			w.text("...")
			shape = &Shape{Kind: surface.Array, Item: shape}
		}
		w.text(parameter.Name + optionalMark(parameter.IsOptional && !parameter.IsRest) + ": ")
		w.within(parameter.Facts.Lifetime, func() { w.shape(shape) })
	}
	w.text(")" + beforeResult)
	w.shape(call.Result)
}

func optionalMark(isOptional bool) string { return strings.Repeat("?", rank(isOptional)) }

func key(name string) string {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !isWordRune(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// notes say how a lifetime differs from that of what holds it.
func (l Lifetime) notes(owner Lifetime) (notes []string) {
	if l.Since != "" && !l.OrEarlier && l.Since != owner.Since && surface.CompareVersions(l.Since, owner.Since) > 0 {
		notes = append(notes, "since "+l.Since)
	}
	if l.RemovedIn != "" && l.RemovedIn != owner.RemovedIn {
		notes = append(notes, "removed in "+l.RemovedIn)
	}
	return notes
}

func (f Facts) notes(owner Lifetime) []string {
	notes := f.Lifetime.notes(owner)
	if f.Surfaces != nil {
		notes = append(notes, "only on "+drift.List(lists.Map(f.Surfaces, func(on OnSurface) string { return on.Name }), "and"))
	}
	if f.DeprecatedIn != "" {
		notes = append(notes, strings.TrimSuffix("deprecated in "+f.DeprecatedIn+", use "+f.Replacement, ", use ")+f.replacementCaveat())
	}
	if f.Limits != nil {
		notes = append(notes, "limit: "+strings.Join(lists.Map(f.Limits, surface.Limit.String), ", "))
	}
	return notes
}
