package drift

import (
	"cmp"
	"slices"
	"strings"
)

// A Tally counts findings by severity.
type Tally struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notices  int `json:"notices"`
}

// TallyOf counts findings.
func TallyOf(findings []Finding) Tally {
	var counts [Error + 1]int
	for _, finding := range findings {
		counts[finding.Severity]++
	}
	return Tally{counts[Error], counts[Warning], counts[Notice]}
}

func (t Tally) String() string {
	return Count(t.Errors, "error") + ", " + Count(t.Warnings, "warning") + ", " + Count(t.Notices, "notice")
}

// Worst is the highest severity that was counted, or zero.
func (t Tally) Worst() Severity {
	switch {
	case t.Errors > 0:
		return Error
	case t.Warnings > 0:
		return Warning
	case t.Notices > 0:
		return Notice
	}
	return 0
}

// Sorted puts errors and warnings first, by position, and then notices, with the
// most reworded comment first. What a file that two mods share gives twice, it keeps once.
func Sorted(findings []Finding) []Finding {
	order := func(a, b Finding) int {
		if (a.Severity == Notice) != (b.Severity == Notice) {
			return int(b.Severity) - int(a.Severity)
		}
		if a.Severity == Notice && a.Words != b.Words {
			return b.Words - a.Words
		}
		if order := cmp.Or(a.At.Compare(b.At), int(b.Severity)-int(a.Severity)); order != 0 {
			return order
		}
		return strings.Compare(a.Message(), b.Message())
	}
	slices.SortStableFunc(findings, order)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return order(a, b) == 0 && slices.Equal(a.Targets, b.Targets) })
}
