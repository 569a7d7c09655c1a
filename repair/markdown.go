package repair

import (
	"cmp"
	"errors"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/mods/flow"
)

// A Doc is a Markdown file. Its samples are edited as code is, and in its prose only names change.
type Doc struct {
	source  *files.Source
	samples []*sample
}

type sample struct {
	start, end int
	// code has spaces where the doc has the marks of a quote or a list, so that offsets agree.
	code     string
	language string
	parsed   *script
}

// NewDoc takes the source that the doc's findings point into.
func NewDoc(source *files.Source) *Doc {
	d, data := &Doc{source: source}, []byte(source.Text)
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(data)), func(node ast.Node, isEntering bool) (ast.WalkStatus, error) {
		fenced, isFenced := node.(*ast.FencedCodeBlock)
		if !isEntering || !isFenced && node.Kind() != ast.KindCodeBlock || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		s := &sample{start: node.Lines().At(0).Start}
		var code strings.Builder
		for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
			code.WriteString(strings.Repeat(" ", line.Start-s.start-code.Len()) + source.Text[line.Start:line.Stop])
		}
		if s.code, s.end = code.String(), s.start+code.Len(); isFenced {
			s.language = strings.ToLower(string(fenced.Language(data)))
		}
		d.samples = append(d.samples, s)
		return ast.WalkContinue, nil
	}) // the walker gives no error
	return d
}

// Edits makes a repair in the doc.
func (d *Doc) Edits(r drift.Repair) ([]drift.Edit, error) {
	if r.Obstacle != "" || r.KeepsOld {
		return nil, errors.New(cmp.Or(r.Obstacle, "it must hold for releases before and after "+r.Since))
	}
	for _, s := range d.samples {
		if s.start > r.At.Offset || r.At.Offset >= s.end {
			continue
		}
		if s.parsed == nil {
			name := "/sample.tsx"
			if s.language == "ts" || s.language == "typescript" {
				name = "/sample.ts"
			}
			file, err := flow.ParseLoosely(name, &files.Source{Path: d.source.Path, Text: s.code})
			if err != nil {
				return nil, err
			}
			s.parsed = &script{File: file, in: d.source, offset: s.start}
		}
		edits, err := s.parsed.edits(r)
		// A sample may be a few fields with no braces round them, or no code at all.
		if !errors.Is(err, errUnknownForm) || s.parsed.isVariable(r) {
			return edits, err
		}
	}
	return renameWord(r)
}

// isVariable is true where a sample that parses has the old name as an expression of its own.
func (s *script) isVariable(r drift.Repair) bool {
	node := s.nodeAt(r.At.Offset - s.offset)
	return len(s.Tree.Diagnostics()) == 0 && says(node, r.Old) && node.Parent.Kind != tsgo.KindLabeledStatement
}

// tellsOfChange finds the words of a line that may be about the old name itself.
var tellsOfChange = lazy.Regexp(`(?i)\b(?:was|were|old(?:er)?|former(?:ly)?|previous(?:ly)?|legacy|renamed|replaced|removed|deprecated|no longer|used to)\b`)

// renameWord changes a name in prose, where the finding covers all of it or its last word.
// A line gets one finding for a member, so the same spelling changes all along it.
func renameWord(r drift.Repair) (edits []drift.Edit, err error) {
	if r.Kind == drift.DropField || r.Kind == drift.AddAwait || !r.Recipe.IsPlainRename() {
		return nil, errors.New("more than a name has changed, so the text needs rewording")
	}
	before, after := r.At.Around()
	line, lineStart := before+after, r.At.Offset-len(before)
	at := wordAt(line, r.Old, max(0, len(before)-len(r.Old)+1))
	if at < 0 || at >= len(before)+max(1, r.At.Length) {
		return nil, errUnknownForm
	}
	// What leads up to the name: the "`$." of `$.fs.read`, or the "`e." of `e.text`.
	leadOf := func(at int) string {
		start := len(strings.TrimRightFunc(line[:at], func(r rune) bool { return r == '.' || r == '`' || tsgo.IsIdentifierPart(r) }))
		return line[start:at]
	}
	lead := leadOf(at)
	if lead != "" && wordAt(line, lead+r.New, 0) >= 0 || wordAt(line, "`"+r.New, 0) >= 0 || tellsOfChange().MatchString(line) {
		return nil, errors.New("the line may be about the change itself")
	}
	for other := wordAt(line, r.Old, 0); other >= 0; other = wordAt(line, r.Old, other+len(r.Old)) {
		if other == at || lead != "" && leadOf(other) == lead || strings.Contains(lead, "$") && strings.Trim(leadOf(other), "`") == strings.Trim(lead, "`") {
			edits = append(edits, drift.Edit{At: files.Position{Source: r.At.Source, Offset: lineStart + other, Length: len(r.Old)}, Text: r.New})
		}
	}
	return edits, nil
}

// wordAt finds a name from some offset on, where it is not part of a longer one, or gives -1.
func wordAt(line, name string, from int) int {
	isPart := func(i int) bool {
		return i >= 0 && i < len(line) && tsgo.IsIdentifierPart(rune(line[i])) && line[i] < 0x80
	}
	for {
		found := strings.Index(line[from:], name)
		if found < 0 {
			return -1
		}
		at := from + found
		if from = at + len(name); !isPart(at-1) && !isPart(from) {
			return at
		}
	}
}

// RaiseMinimum puts a version in place of the one that a doc states. A badge has it in its text and in its address.
func RaiseMinimum(at files.Position, version string) (edits []drift.Edit) {
	before, after := at.Around()
	start, end := len(before), len(before)+at.Length
	if image := strings.LastIndex(before, "!["); image >= 0 && !strings.Contains(before[image:], ")") && strings.Contains(after, ")") {
		start, end = image, len(before)+strings.Index(after, ")")
	}
	line := (before + after)[:end]
	for {
		found := strings.Index(line[start:], at.Text())
		if found < 0 {
			return edits
		}
		place := files.Position{Source: at.Source, Offset: at.Offset - len(before) + start + found, Length: at.Length}
		edits, start = append(edits, drift.Edit{At: place, Text: version}), start+found+at.Length
	}
}
