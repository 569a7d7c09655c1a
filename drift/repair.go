package drift

import (
	"moddrift/internal/files"
	"moddrift/snapshots/advisories"
)

// A Repair says what would surely mend one place. The judge works it out from the releases,
// and knows no syntax: package repair spells it as edits.
type Repair struct {
	Kind RepairKind
	At   files.Position
	// With are the places in the mod's own code that must take the new name too.
	With []files.Position
	// Old and New are names or values. A method's are "noun.method".
	Old, New string
	// Types are the exported types in which the field is renamed. IsName is set for a value that names an event, a site or a tool.
	Types  []string
	IsName bool
	// Recipe is what else changes, beside a name.
	Recipe advisories.Recipe
	// Since is the first release on which the repaired code works.
	Since string
	// KeepsOld is set where the code must go on working on a release from before Since.
	KeepsOld bool
	// Obstacle says why the repair cannot be made, if the judge already knows.
	Obstacle string
}

// A RepairKind is one sort of repair.
type RepairKind uint8

// The kinds of repair, in the order in which they are made.
const (
	// RaiseEngines makes New the lowest release that the manifest admits, and RaiseStated the minimum that a doc gives.
	RaiseEngines RepairKind = iota
	RaiseStated
	RenameField
	RenameMethod
	// RenameValue changes a string that names an event, a render site, a tool or a case.
	RenameValue
	DropField
	AddAwait
	// AsGiven stands for the edits that a finding came with.
	AsGiven
)

// An Edit puts text in place of what a position covers.
type Edit struct {
	At   files.Position
	Text string
}
