package mentions

import (
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
)

// A Stance is how a sentence means a name.
type Stance uint8

// The stances.
const (
	// Asserted names are offered for use.
	Asserted Stance = iota
	// Doubted ones may be things of the past: "the old X".
	Doubted
	// Disowned ones are said to be gone or wrong: "X was removed", "avoid X".
	Disowned
)

// StanceOn reads the words next to a name. Most names get no finding, so most are never asked about.
func (s *Sentence) StanceOn(name blocks.Span) Stance {
	before, after := s.Before(name.Start), s.After(name.End)
	if cue := cues.DisownedAfter.Find(after); cue != nil && !cues.AtRunTime.In(after[cue[1]:]) && !cues.StillWorks.In(after) {
		return Disowned
	}
	switch isOld := cues.OldBefore.In(before); {
	case cues.StillWorks.In(after):
		return Asserted
	case cues.DisownedBefore.In(before), cues.Negated.In(before) && (cues.EndsPhrase.In(after) || cues.ExistsAfter.In(after)), cues.DoesNotExist.In(after),
		cues.FormerColumn.In(s.Column(name.Start)), isOld && cues.PastTense.In(after):
		return Disowned
	case isOld, cues.UsedTo.In(before), cues.OfAMove.In(before):
		return Doubted
	}
	return Asserted
}
