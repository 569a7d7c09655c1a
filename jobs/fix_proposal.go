package jobs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/notes/stated"
	"moddrift/repair"
	"moddrift/surface"
)

// A proposal is a repair that one of an attempt's findings asks for.
type proposal struct {
	drift.Repair
	key repairKey
	// finding is an index into the attempt's findings.
	finding int
}

// A repairKey names a repair by its place in the original text, which edits around it do not move.
type repairKey struct {
	file   string
	offset int
	kind   drift.RepairKind
	old    string
}

// repairsOf adds, to the judge's repairs, those of the findings that are made elsewhere.
func repairsOf(f drift.Finding) []drift.Repair {
	switch {
	case f.Edits != nil:
		return []drift.Repair{{Kind: drift.AsGiven, At: f.At}}
	case f.Rule == drift.MinimumTooLow:
		return []drift.Repair{{Kind: drift.RaiseStated, At: f.At, New: f.Replacement}}
	}
	return f.Repairs
}

// proposals leaves out the findings that are only on releases which the user did not ask about.
func (a *attempt) proposals() (proposals []proposal) {
	for i, f := range a.findings {
		if a.mendsOnlyTargets && !slices.ContainsFunc(f.Targets, func(label string) bool { return slices.Contains(a.labels, label) }) {
			continue
		}
		for _, r := range repairsOf(f) {
			if d, err := a.draftOf(r.At.Source); err == nil {
				proposals = append(proposals, proposal{r, repairKey{d.name, d.OriginOf(repair.Moved(r.At, d.present).Offset), r.Kind, r.Old}, i})
			}
		}
	}
	return proposals
}

// A speller turns the proposals of one round into splices. It parses each file once.
type speller struct {
	*attempt
	round []proposal
	code  map[int]*repair.Code
	docs  map[*files.Source]*repair.Doc
	// usable remembers whether each source can be edited.
	usable map[*files.Source]error
}

type splice struct {
	files.Splice
	draft *draft
}

func newSpeller(a *attempt, proposals []proposal) *speller {
	return &speller{a, proposals, map[int]*repair.Code{}, map[*files.Source]*repair.Doc{}, map[*files.Source]error{}}
}

func (s *speller) splicesOf(p proposal) (splices []splice, err error) {
	edits, err := s.editsOf(p)
	if err != nil {
		return nil, err
	}
	for _, edit := range edits {
		d, err := s.draftOf(edit.At.Source)
		if err == nil {
			err = s.checkUsable(edit.At.Source, d)
		}
		if err != nil {
			return nil, err
		}
		at := repair.Moved(edit.At, d.present)
		if len(edit.At.Source.Text) < len(d.present.Text) { // a doc is read with LF for CRLF
			edit.Text = strings.ReplaceAll(edit.Text, "\n", "\r\n")
		}
		splices = append(splices, splice{files.Splice{Start: at.Offset, End: at.End().Offset, Text: edit.Text}, d})
	}
	return splices, nil
}

func (s *speller) checkUsable(source *files.Source, d *draft) error {
	err, isKnown := s.usable[source]
	if isKnown {
		return err
	}
	if source.Text != d.present.Text && source.Text != strings.ReplaceAll(d.present.Text, "\r\n", "\n") {
		err = errors.New("it changed while it was being checked")
	} else {
		err = files.CheckWritable(d.file.Path())
	}
	if err != nil {
		err = fmt.Errorf("%s cannot be written: %w", source.Path, err)
	}
	s.usable[source] = err
	return err
}

func (s *speller) editsOf(p proposal) ([]drift.Edit, error) {
	f, subject := s.findings[p.finding], s.resultOf[p.finding]
	r := s.results[subject]
	switch {
	case p.Kind == drift.AsGiven:
		return f.Edits, nil
	case p.Kind == drift.RaiseStated:
		return repair.RaiseMinimum(p.At, p.New), nil
	case p.Kind == drift.RaiseEngines:
		edit, err := r.mod.Engines.Raised(p.New)
		return []drift.Edit{edit}, err
	case f.Rule == drift.Deprecated && p.Obstacle == "" && r.promisesEarlierThan(p.Since):
		return nil, errors.New("the new form needs " + p.Since + ", and a lower minimum is stated")
	case r.mod == nil:
		if s.docs[p.At.Source] == nil {
			s.docs[p.At.Source] = repair.NewDoc(p.At.Source)
		}
		return s.docs[p.At.Source].Edits(p.Repair)
	}
	if s.code[subject] == nil {
		own := lists.Keep(s.round, func(other proposal) bool { return s.resultOf[other.finding] == subject })
		s.code[subject] = repair.NewCode(func() []*files.Source { return s.read(r.sources) }, lists.Map(own, func(p proposal) drift.Repair { return p.Repair }))
	}
	return s.code[subject].Edits(p.Repair)
}

// read gives the present text of some files.
func (s *speller) read(wanted []workspace.File) (sources []*files.Source) {
	for _, file := range wanted {
		if d, err := s.draftOf(&files.Source{Path: file.Shown()}); err == nil {
			sources = append(sources, &files.Source{Path: file.Shown(), Text: d.present.Text})
		}
	}
	return sources
}

// promisesEarlierThan is true where minimums are stated, and all are below a version. What
// still works is not worth breaking that promise for.
func (r result) promisesEarlierThan(version string) (promises bool) {
	for _, statement := range r.versions {
		if statement.Kind == stated.Minimum && !statement.IsEvidence {
			if promises = true; surface.CompareVersions(statement.Version, version) >= 0 {
				return false
			}
		}
	}
	return promises
}
