package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/jobs"
)

// leadsWithTable is true where a reader wants to know first which mods to read on about.
func (c *Check) leadsWithTable() bool {
	mods := len(c.subjectsOf(jobs.ModKind))
	return mods > 1 || mods == 1 && c.IsInstalled
}

func (out *Writer) modTable(c *Check) {
	if mods := c.subjectsOf(jobs.ModKind); len(mods) > 0 {
		out.table(c.modRows(mods))
		out.line()
	}
}

// modRows has a heading, and a row for each subject.
func (c *Check) modRows(subjects []jobs.Subject) [][]string {
	if c.IsInstalled {
		return c.updateRows(subjects)
	}
	rows := [][]string{{"Mod", "Result", "Errors", "Warnings", "Notices", "Notices since"}}
	for _, s := range subjects {
		rows = append(rows, slices.Concat([]string{c.nameOf(s), resultOf(s)}, counts(s.Tally), []string{c.sinceOf(s)}))
	}
	return rows
}

func counts(t drift.Tally) []string {
	return lists.Map([]int{t.Errors, t.Warnings, t.Notices}, strconv.Itoa)
}

// updateRows shows each installed mod now, if the installed release is known, and on each target.
func (c *Check) updateRows(mods []jobs.Subject) [][]string {
	heading, isNowKnown := []string{"Mod"}, mods[0].Updates[0].Before != ""
	if isNowKnown {
		heading = append(heading, "On "+mods[0].From)
	}
	for _, update := range mods[0].Updates {
		heading = append(heading, "After updating to "+update.To)
	}
	rows := [][]string{append(heading, "Errors", "Warnings", "Notices", "Loaded as")}
	for _, mod := range mods {
		row := []string{c.nameOf(mod)}
		if isNowKnown {
			row = append(row, stateWords(mod.Updates[0].Before))
		}
		rows = append(rows, slices.Concat(row, lists.Map(mod.Updates, changeWords), counts(mod.Tally), []string{mod.ID}))
	}
	return rows
}

func stateWords(state jobs.State) string {
	if state == jobs.Runs {
		return "no break found"
	}
	return strings.ReplaceAll(string(state), "-", " ")
}

func changeWords(update jobs.Update) string {
	if update.Before == "" && update.Change == jobs.Breaks {
		return "breaks"
	}
	return map[jobs.Change]string{
		jobs.Breaks: "broken by this update", jobs.AlreadyBroken: "already broken", jobs.BreaksFurther: "already broken, and more breaks",
		jobs.Fixed: "fixed by this update", jobs.TurnedOff: "turned off by its engines", jobs.AlreadyOff: "already off", jobs.TurnedOn: "turned on again",
		jobs.BehavesDifferently: "changed in behaviour", jobs.MayDiffer: "may behave differently", jobs.NewWarnings: "needs a look",
		jobs.NotChecked: "not checked", jobs.NoChange: "no break found",
	}[update.Change]
}

// leadingRows is how many mods lead a page, whose size is limited, so that their errors still fit below.
const leadingRows = 50

// tableSection has the mods, and the docs with something to say. Of many, it has the worst.
func (c *Check) tableSection() section {
	subjects := lists.Keep(c.Subjects, func(s jobs.Subject) bool { return s.Kind == jobs.ModKind || s.Worst() > 0 || !s.IsComplete })
	if len(subjects) == 0 {
		return section{}
	}
	var table section
	if more := len(subjects) - leadingRows; more > 0 && c.leadsWithTable() {
		rank := func(s jobs.Subject) drift.Severity {
			if !s.IsComplete {
				return max(s.Worst(), drift.Warning)
			}
			return s.Worst()
		}
		slices.SortStableFunc(subjects, func(a, b jobs.Subject) int { return cmp.Compare(rank(b), rank(a)) })
		subjects, table.closing = subjects[:leadingRows], "\nAnd "+strconv.Itoa(more)+" more, none of them worse than these.\n"
	}
	rows := c.modRows(subjects)
	if !c.IsInstalled {
		rows[0][0] = "Mod or doc"
	}
	table.opening = "\n" + markdownRow(rows[0]) + "\n|"
	for _, heading := range rows[0] {
		if slices.Contains([]string{"Errors", "Warnings", "Notices"}, heading) {
			table.opening += "--:|"
		} else {
			table.opening += "---|"
		}
	}
	table.opening += "\n"
	table.items = lists.Map(rows[1:], func(row []string) string { return markdownRow(row) + "\n" })
	return table
}
