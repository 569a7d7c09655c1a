package jobs

import (
	"context"
	"errors"
	"fmt"
	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/parallel"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/notes"
	"moddrift/notes/stated"
	"moddrift/releases"
	"moddrift/surface"
	"slices"
)

// A checker is a request with its builds resolved and its files found.
type checker struct {
	CheckRequest
	workspace *workspace.Workspace
	judge     *judge.Judge
	// published is every known release. The judge's history has the named builds too.
	published surface.History
	// The targets, in three forms.
	builds  []releases.Build
	targets []*surface.Release
	labels  []string
	// namedFrom is nil unless the request has a From.
	namedFrom *surface.Release
	fromBuild releases.Build
	// holdsToEngines also checks each mod on every release that its engines range admits.
	holdsToEngines bool
	rewordings     *parallel.Memo[rewordingKey, *drift.Finding]
}

// A result is what was found in one mod or doc.
type result struct {
	subject  Subject
	findings []drift.Finding
	// reviewed are the rewordings that were set aside.
	reviewed []Rewording
	problems []workspace.Problem
	// file is the doc, or the mod's folder, and versions are those that it states.
	file     workspace.File
	versions []fileStatement
	// mentioned are the events and methods that a doc names.
	mentioned []surface.Key
	// namesAPI is set for a doc in which there was something to check.
	namesAPI bool
	// span is a mod's range. It is worked out only if its README promises too much.
	span judge.Span
	// mod is nil for a doc, and sources are the scripts that were read for it.
	mod     *mods.Mod
	sources []workspace.File
}

func newChecker(ctx context.Context, catalog *releases.Catalog, request CheckRequest) (*checker, error) {
	c := &checker{CheckRequest: request, rewordings: &parallel.Memo[rewordingKey, *drift.Finding]{}}
	if err := c.resolveBuilds(ctx, catalog); err != nil {
		return nil, err
	}
	c.published = catalog.History() // with any that had to be fetched
	history := c.published
	if c.namedFrom != nil {
		history = history.With(c.namedFrom)
	}
	for _, target := range c.targets {
		history = history.With(target)
	}
	c.judge = judge.New(history)
	c.judge.SkipsReviewed = !c.CountsRewordings && !c.ShowsDocs && !c.ListsReviewed
	var err error
	c.workspace, err = c.find()
	return c, err
}

func (c *checker) resolveBuilds(ctx context.Context, catalog *releases.Catalog) (failure error) {
	add := func(build releases.Build, err error) {
		if failure = errors.Join(failure, err); err == nil && !slices.Contains(c.targets, build.Release) {
			c.builds, c.targets, c.labels = append(c.builds, build), append(c.targets, build.Release), append(c.labels, build.Label())
		}
	}
	if len(c.To) == 0 {
		add(catalog.Default(ctx))
	}
	for _, name := range c.To {
		add(catalog.Resolve(ctx, name))
	}
	if failure == nil && c.From == "" && c.IsInstalled {
		c.countFromInstalled(ctx, catalog)
	}
	if failure != nil || c.From == "" {
		return failure
	}
	from, err := catalog.Resolve(ctx, c.From)
	c.namedFrom, c.fromBuild = from.Release, from
	return err
}

// checkAll checks the mods, then the docs, since a README is held to its mod.
func (c *checker) checkAll(ctx context.Context) (results []result, problems []workspace.Problem, err error) {
	if results, err = eachMod(ctx, c.workspace, !c.IsInstalled, func(m analysed) result { return c.letGo(c.checkMod(m)) }); err != nil {
		return nil, nil, err
	}
	spans := map[workspace.File]judge.Span{}
	for _, r := range results {
		spans[r.file] = r.span
	}
	reader := notes.NewChecker(c.judge, c.targets)
	docs, err := inParallel(ctx, c.workspace.Docs, func(file workspace.File) result { return c.letGo(c.checkDoc(reader, file, spans[file.Folder()])) })
	results, problems = append(results, docs...), c.workspace.Problems
	var found []string
	for _, r := range results {
		found, problems = append(found, r.subject.Path), append(problems, r.problems...)
	}
	return results, append(problems, nothingUnder(c.workspace, found, "mod or Markdown file")...), err
}

// modFrom is from, for a mod. One that states no version was written no earlier than its own minimum.
func (c *checker) modFrom(m analysed, versions []fileStatement) (*surface.Release, string) {
	statement, isStated := stated.Best(c.withEngines(m.Promise(), versions))
	from, reason := c.from(statement, isStated)
	if !isStated && c.namedFrom == nil {
		if earliest := c.judge.Earliest(m.subject(m.Uses, judge.Mod), from); earliest != from {
			return earliest, "the first release with all that it uses, as it names none"
		}
	}
	return from, reason
}

// from picks the release that an author last saw, and says why that one.
func (c *checker) from(statement stated.Statement, isStated bool) (*surface.Release, string) {
	switch {
	case c.namedFrom != nil && c.From == "":
		return c.namedFrom, "the installed release"
	case c.namedFrom != nil:
		return c.namedFrom, "--from"
	case !isStated:
		return c.published.AtOrBefore(surface.Launch), "the launch release, as it names none"
	case statement.Kind == stated.Tested:
		return c.published.AtOrBefore(statement.Version), fmt.Sprintf("tested on, %s:%d", statement.At.Source.Path, statement.At.Line())
	}
	return c.published.AtOrBefore(statement.Version), fmt.Sprintf("its minimum, %s:%d", statement.At.Source.Path, statement.At.Line())
}
