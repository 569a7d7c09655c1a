package report

import (
	"strings"

	"moddrift/internal/lists"
	"moddrift/releases"
	"moddrift/snapshots/loadrules"
)

// evidence is what a check knew of one target. A break that none of it shows is not found.
type evidence struct {
	Target string `json:"target"`
	// Declarations is always true, since a build without them is no target.
	Declarations bool            `json:"declarations"`
	LoadRules    loadrules.Basis `json:"loadRules"`
	// LoadRulesFrom is the release whose rules a later one inherits.
	LoadRulesFrom string `json:"loadRulesFrom,omitzero"`
	// IsReviewed is set if advisories cover every release up to the target. Unreviewed are the known ones that they do not.
	IsReviewed bool     `json:"reviewed"`
	Unreviewed []string `json:"unreviewed"`
}

func (c *Check) evidenceOf(target releases.Build) evidence {
	basis, newest := loadrules.Shipped().Basis(target.Version)
	found := evidence{Target: target.Label(), Declarations: true, LoadRules: basis}
	found.Unreviewed = c.unreviewedUpTo(target.Version)
	found.IsReviewed = len(found.Unreviewed) == 0
	if basis == loadrules.Inherited {
		found.LoadRulesFrom = newest
	}
	return found
}

func (c *Check) evidenceText() string {
	each := lists.Map(c.Targets, func(target releases.Build) string {
		switch e := c.evidenceOf(target); e.LoadRules {
		case loadrules.Measured:
			return "measured on " + e.Target
		case loadrules.Interpolated:
			return "measured on either side of " + e.Target
		default:
			return "taken from " + e.LoadRulesFrom + " for " + e.Target
		}
	})
	return "Evidence: declarations, and load rules " + strings.Join(each, " and ") + ". " + c.reviewText()
}
