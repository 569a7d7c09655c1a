//go:build real

package oracle

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/drift"
	"moddrift/internal/testsupport/realbuild"
	"moddrift/jobs"
	"moddrift/surface/declarations"
)

var (
	renames  = flag.Int("renames", 15, "how many renames to repair")
	byHalves = flag.Bool("halves", false, "rename only one declaration of each member, as the other mutations do")
)

// A repaired mutation is what the compiler says of a mod on either side of --fix.
type repaired struct {
	title         string
	before, after map[string]string
	// left has moddrift's own word on what it did not mend.
	left []string
	// contradiction says why no spelling of the mod can compile, if that was shown.
	contradiction string
	err           error
}

// isWorse is true where a line has an error that it did not have. No repair of a rename adds or removes a line.
func (r repaired) isWorse() bool {
	for place := range r.after {
		if r.before[place] == "" {
			return true
		}
	}
	return false
}

func TestRenamesAreRepaired(t *testing.T) {
	text := realbuild.Declarations(t, realbuild.Newest)
	subjects := subjectsOf(t, text)
	var results []repaired
	for seed := *firstSeed; seed < *firstSeed+*renames; seed++ { // one at a time, since the subjects' checkers are asked
		t.Run(fmt.Sprint(seed), func(t *testing.T) { results = append(results, repairRename(t, seed, text, subjects)) })
	}
	var broken, mended, worse, beyondRepair int
	for _, r := range results {
		must(t, r.err)
		switch broken += min(1, len(r.before)); {
		case r.isWorse():
			worse++
			t.Logf("WORSE %s: %v; before: %v", r.title, r.after, r.before)
		case r.contradiction != "":
			beyondRepair++
			t.Logf("BEYOND REPAIR %s: %s", r.title, r.contradiction)
		case len(r.after) > 0:
			t.Logf("LEFT %s: %v; %v", r.title, r.left, r.after)
		case len(r.before) > 0:
			mended++
		}
	}
	t.Logf("%d renames, of which %d gave a compiler error. Repaired: %d. Beyond repair: %d. Made worse: %d", len(results), broken, mended, beyondRepair, worse)
	if worse > 0 || mended*10 < (broken-beyondRepair)*9 || mended == 0 {
		t.Error("want at least 90% repaired, and none made worse")
	}
}

func repairRename(t *testing.T, seed int, text declarations.Text, subjects []subject) (r repaired) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	s, m := pick(random, subjects)
	for !strings.HasPrefix(m.kind, "rename") {
		s, m = pick(random, subjects)
	}
	renamed := map[*tsgo.Node]bool{m.target: true}
	if *byHalves || m.isHarmless { // a type has one declaration, and breaks only a mod that imports it
		text = s.mutated(text, m)
	} else {
		text = s.renamedThroughout(m.target, renamed)
	}
	r.title = fmt.Sprintf("seed %d, %s: %s", seed, s.name, m.word)
	checked, err := checkOn(t, text, s.name, jobs.PreviewEdits)
	if r.err = err; err != nil {
		return r
	}
	for _, f := range checked.Findings {
		if f.Severity > drift.Notice || f.Unfixed != "" {
			r.left = append(r.left, fmt.Sprintf("%s:%d: %s (%s)", f.At.Source.Path, f.At.Line(), f.Cause, f.Unfixed))
		}
	}
	edited, declared := maps.Clone(s.sources), compile(text, s.sources)
	for _, file := range checked.Fixes.Files {
		edited[file.Path] = file.After
	}
	r.before = declared.errors()
	if r.after = r.before; len(checked.Fixes.Files) > 0 {
		r.after = declared.with(edited).errors()
	}
	if len(r.after) > 0 {
		r.contradiction = s.contradictionIn(declared, m.word, renamed)
	}
	return r
}

// renamedThroughout renames a member as a release would. One member can have several declarations: in each arm
// of a union, in each surface's table, in the tables of inputs and of results. Types can name it too, as
// Pick does. After a rename of only one of these, often no spelling of the mod compiles.
// It adds the member's other declarations to renamed.
func (s subject) renamedThroughout(member *tsgo.Node, renamed map[*tsgo.Node]bool) declarations.Text {
	name := member.Name().Text()
	for count := 0; count < len(renamed); {
		count = len(renamed)
		for _, r := range s.references {
			if slices.ContainsFunc(r.declarations, func(d *tsgo.Node) bool { return renamed[d] }) {
				for _, declaration := range r.declarations {
					renamed[declaration] = true
				}
			}
		}
	}
	isRenamedIn := func(t *tsgo.Node) bool {
		return slices.ContainsFunc(s.checker.GetTypeFromTypeNode(t).Distributed(), func(arm *tsgo.Type) bool {
			field := s.checker.GetPropertyOfType(s.checker.GetApparentType(arm), name)
			return field != nil && slices.ContainsFunc(field.Declarations, func(d *tsgo.Node) bool { return renamed[d] })
		})
	}
	isOfMember := func(node *tsgo.Node) bool {
		around := node.Parent
		switch {
		case strings.Contains(name, "."): // an event
			return true
		case around.Kind != tsgo.KindLiteralType:
			isBeside := func(other *tsgo.Node) bool {
				return other.Parent.Parent == around.Parent.Parent && other.Parent.Parent.Kind == tsgo.KindUnionType
			}
			return around.Name() == node && slices.ContainsFunc(slices.Collect(maps.Keys(renamed)), func(d *tsgo.Node) bool { return d == around || isBeside(d) })
		}
		if around = around.Parent; around.Kind == tsgo.KindUnionType {
			around = around.Parent
		}
		return around.Kind == tsgo.KindIndexedAccessType && isRenamedIn(around.AsIndexedAccessTypeNode().ObjectType) ||
			around.Kind == tsgo.KindTypeReference && len(around.TypeArguments()) == 2 && isRenamedIn(around.TypeArguments()[0])
	}
	rewritten := func(file *tsgo.SourceFile) string {
		var text strings.Builder
		done := 0
		var visit func(node *tsgo.Node) bool
		visit = func(node *tsgo.Node) bool {
			if (node.Kind == tsgo.KindIdentifier || node.Kind == tsgo.KindStringLiteral) && node.Text() == name && isOfMember(node) {
				text.WriteString(file.Text()[done:tsgo.Start(file.Text(), node)] + "'" + name + "Renamed'")
				done = node.End()
			}
			return node.ForEachChild(visit)
		}
		visit(file.AsNode())
		return text.String() + file.Text()[done:]
	}
	return declarations.Text{Main: rewritten(s.main), Tools: rewritten(s.tools)}
}
