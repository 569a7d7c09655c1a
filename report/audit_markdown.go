package report

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/jobs"
	"moddrift/mods/audit"
)

func auditMarkdown(out *Writer, a *Audit) error {
	row := func(cells []string) string {
		return "| " + strings.Join(lists.Map(cells, markdownText), " | ") + " |\n"
	}
	rows := a.overview()
	var added, flags, details []string
	for _, mod := range a.worstFirst() {
		name := markdownCode(brief([]string{mod.Name}))
		for _, text := range mod.Added {
			added = append(added, "- "+name+": "+markdownText(text)+"\n")
		}
		for _, f := range mod.Flags {
			flags = append(flags, markdownFlag(name, f))
		}
		details = append(details, markdownDetail(name, mod))
	}
	unread := slices.Concat(
		lists.Map(a.Problems, markdownProblem),
		lists.Map(a.Remote, func(r workspace.Remote) string {
			return markdownProblem(workspace.Problem{Path: r.Path, Message: "the code of " + r.Name + " is elsewhere"})
		}))
	table := section{opening: "\n" + row(rows[0]) + strings.Repeat("|---", len(rows[0])) + "|\n", items: lists.Map(rows[1:], row)}
	// The table must leave room for what it sums up.
	const longestTable = 100
	if len(table.items) > longestTable {
		table.closing, table.items = "\nThe table leaves out "+drift.Count(len(table.items)-longestTable, "mod")+".\n", table.items[:longestTable]
	}
	heading := "## moddrift audit: " + a.verdict() + "\n\n" + markdownText(a.summary()) + " " + auditCaveat + "\n"
	_, err := out.WriteString(fitSections(heading, "audit", commentSize, []section{
		table,
		{opening: "\n### Not audited\n\n", items: unread},
		{opening: "\n### Added since " + markdownText(a.Against) + "\n\n", items: added},
		{opening: "\n### Flags\n\n", items: flags},
		folded("What each mod can do", details),
	}))
	return err
}

func (a *Audit) verdict() string {
	some := func(test func(jobs.ModAudit) bool) bool { return slices.ContainsFunc(a.Mods, test) }
	switch {
	case some(func(mod jobs.ModAudit) bool { return len(mod.Added) > 0 }):
		return "the new version can do more"
	case len(a.Problems) > 0:
		return "not complete"
	case a.Against != "":
		return "no addition found"
	}
	return flagCounts(slices.Concat(lists.Map(a.Mods, func(mod jobs.ModAudit) []audit.Flag { return mod.Flags })...), "no flag found")
}

func markdownFlag(name string, f audit.Flag) string {
	before, after := clip(f.At)
	item := "- **" + audit.SeverityName(f.Severity) + "** in " + name + " at " + markdownCode(where(f.At)) + ": " + markdownText(f.Message) + " (" + f.Rule.ID + ")\\\n  " + markdownCode(before+after)
	for _, at := range f.Related {
		item += "\n  - see " + markdownCode(where(at))
	}
	if f.Ignore != nil {
		item += "\n  - the mod's own comment says: " + markdownText(ignoreText(f))
	}
	return item + "\n"
}

func markdownDetail(name string, mod jobs.ModAudit) string {
	item := "- " + name + " (" + markdownCode(mod.Path) + ")\n"
	for _, f := range factsOf(mod) {
		item += "  - " + f.label + ": " + markdownText(listOr(f.items, "")) + "\n"
	}
	for _, gap := range gapsOf(mod) {
		item += "  - partial: " + markdownText(gap) + "\n"
	}
	return item
}
