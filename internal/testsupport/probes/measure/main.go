// Measure runs the probes on real builds, from the repository's root, on Linux.
//
// With no flag it brings the load rules' spans up to date with the history and with the probes.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/probes"
	"moddrift/snapshots"
	"moddrift/snapshots/loadrules"
)

const (
	spansFile    = "snapshots/loadrules/spans.tsv"
	verdictsFile = "internal/testsupport/probes/verdicts.tsv"
)

func main() {
	anew := flag.Bool("anew", false, "measure every rule again, and not only what the spans lack")
	record := flag.String("record", "", "record the verdicts that verdicts.tsv lacks for these `releases`, with commas between them")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*anew, *record); err != nil {
		log.Fatal(err)
	}
}

func run(anew bool, record string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	chain, err := snapshots.Shipped()
	if err != nil {
		return err
	}
	builds := &probes.Builds{Cache: filepath.Join(cache, "moddrift-probes")}
	defer builds.Close()
	survey := probes.Survey{Ask: builds.Ask}
	for _, release := range chain.History() {
		survey.Versions = append(survey.Versions, release.Version)
	}
	switch {
	case record != "":
		return recordVerdicts(ctx, survey, strings.Split(record, ","))
	case anew:
		return extendSpans(ctx, survey, &loadrules.Table{})
	}
	return extendSpans(ctx, survey, loadrules.Shipped())
}

func extendSpans(ctx context.Context, survey probes.Survey, table *loadrules.Table) error {
	newest := survey.Versions[len(survey.Versions)-1]
	isNew := table.Sampled != nil && !slices.Contains(table.Sampled, newest)
	if err := survey.Extend(ctx, table, probes.All()); err != nil {
		return err
	}
	if err := files.Write(spansFile, []byte(table.String())); err != nil || !isNew {
		return err
	}
	// A rule that nobody has written yet shows as a loadable probe that is refused.
	for _, probe := range probes.All() {
		if probe.Rule != probes.Loadable {
			continue
		}
		refuser, err := survey.Refuser(ctx, newest, probe)
		if err != nil {
			return err
		}
		if refuser != loadrules.Nobody {
			log.Printf("::warning::The %s of %s refuses %s, which may need a new rule.", refuser, newest, probe.Name)
		}
	}
	return nil
}

func recordVerdicts(ctx context.Context, survey probes.Survey, versions []string) error {
	verdicts := probes.Recorded()
	for _, version := range versions {
		for _, probe := range probes.All() {
			if verdicts[probe.Name][version] != "" {
				continue
			}
			refuser, err := survey.Refuser(ctx, version, probe)
			if err != nil {
				return err
			}
			verdicts.Set(probe.Name, version, refuser)
		}
	}
	return files.Write(verdictsFile, []byte(verdicts.String()))
}
