package jobs

import (
	"context"
	"slices"

	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/mods/audit"
)

// An AuditRequest says what to audit.
type AuditRequest struct {
	Places
	// Against is a folder or a git revision with the earlier versions, or empty.
	Against string
	// TrustsIgnores leaves out the flags that the mod's own comments accept.
	TrustsIgnores bool
	// KeepsFiles keeps the whole text around each place, and not just its lines.
	KeepsFiles bool
}

// An AuditResult is what Audit found.
type AuditResult struct {
	Outcome
	Mods    []ModAudit
	Against string
	// Remote are a marketplace's plugins that are not here to read.
	Remote []workspace.Remote
}

// A ModAudit is one plugin's.
type ModAudit struct {
	Path, Name, Version string
	*audit.Report
	// Start is the top of its manifest, or else of its hooks file.
	Start files.Position
	// Ignored counts the flags that were left out on request.
	Ignored int
	// Added is what its earlier version could not do. IsNew is set if it has none.
	Added []string
	IsNew bool

	// folder is absolute.
	folder string
}

// Audit says what each mod can do, and flags what a reviewer should read.
func Audit(ctx context.Context, request AuditRequest) (*AuditResult, error) {
	result, err := auditAll(ctx, request)
	if err != nil {
		return nil, err
	}
	if result.Against = request.Against; request.Against != "" {
		return result, compareAudits(ctx, request, result)
	}
	for _, mod := range result.Mods {
		result.Worst = max(result.Worst, mod.Worst())
	}
	return result, nil
}

func auditAll(ctx context.Context, request AuditRequest) (*AuditResult, error) {
	request.showsIgnored = true // a stranger wrote the .gitignore
	w, err := request.find()
	if err != nil {
		return nil, err
	}
	defer w.Close()
	found, err := eachPlugin(ctx, w, func(m *mods.Mod, isMod bool) (ModAudit, bool) {
		mod := ModAudit{Path: m.Path(), Name: m.Name, Version: m.Version, Report: audit.Plugin(m, m.Trace(false)), folder: m.Folder.Path()}
		if mod.Start.Source = m.Manifest; m.Manifest == nil {
			mod.Start.Source = &files.Source{Path: m.Folder.Join(workspace.HooksFile).Shown()}
			if m.IsScript() {
				mod.Start.Source.Path = m.Path()
			}
		}
		if all := len(mod.Flags); request.TrustsIgnores {
			mod.Flags = slices.DeleteFunc(mod.Flags, audit.Flag.IsIgnored)
			mod.Ignored = all - len(mod.Flags)
		}
		if !request.KeepsFiles {
			files.Excerpt(append(mod.Positions(), &mod.Start))
		}
		// A plugin with no module still counts, if it has anything else that runs.
		return mod, isMod || len(mod.Parts)+len(mod.Problems) > 0
	})
	infos := lists.Map(found, func(mod ModAudit) ModInfo { return ModInfo{mod.Path, mod.Name, mod.Problems} })
	return &AuditResult{Outcome: Outcome{Problems: problemsOf(w, infos)}, Mods: found, Remote: w.Remote}, err
}

// eachPlugin opens every plugin and lone script, and keeps the results that work wants kept.
func eachPlugin[Result any](ctx context.Context, w *workspace.Workspace, work func(m *mods.Mod, isMod bool) (Result, bool)) (results []Result, err error) {
	type opener = func() (*mods.Mod, bool)
	openers := slices.Concat(
		lists.Map(w.Plugins, func(plugin *workspace.Plugin) opener { return func() (*mods.Mod, bool) { return mods.OpenAny(plugin) } }),
		lists.Map(w.Scripts, func(script workspace.File) opener {
			return func() (*mods.Mod, bool) { return mods.OpenScript(script), true }
		}),
	)
	kept, err := inParallel(ctx, openers, func(open opener) []Result {
		if result, isKept := work(open()); isKept {
			return []Result{result}
		}
		return nil
	})
	return slices.Concat(kept...), err
}
