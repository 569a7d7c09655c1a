package report

import (
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/jobs"
	"moddrift/mods/audit"
)

type jsonFlag struct {
	Rule     string         `json:"rule"`
	Severity string         `json:"severity"`
	At       jsonSpan       `json:",embed"`
	Message  string         `json:"message"`
	Related  []jsonPosition `json:"related"`
	Ignore   string         `json:"ignore,omitzero"`
}

type jsonPlace struct {
	Text string       `json:"text"`
	At   jsonPosition `json:",embed"`
}

type jsonSpending struct {
	Call    string       `json:"call"`
	Trigger string       `json:"trigger"`
	At      jsonPosition `json:",embed"`
}

type jsonPart struct {
	Kind audit.PartKind `json:"kind"`
	Name string         `json:"name"`
	Runs string         `json:"runs"`
	At   jsonPosition   `json:",embed"`
}

type jsonAudit struct {
	Path        string         `json:"path"`
	Name        string         `json:"name"`
	Version     string         `json:"version"`
	Reach       string         `json:"reach"`
	ReachedBy   *jsonPlace     `json:"reachedBy,omitzero"`
	Unrated     []string       `json:"unrated"`
	Sees        []string       `json:"sees"`
	Rewrites    []string       `json:"rewrites"`
	Approves    []string       `json:"approves"`
	Denies      []string       `json:"denies"`
	Spends      []jsonSpending `json:"spends"`
	Hosts       []string       `json:"hosts"`
	Programs    []string       `json:"programs"`
	Paths       []string       `json:"paths"`
	Environment []string       `json:"environment"`
	Parts       []jsonPart     `json:"parts"`
	Flags       []jsonFlag     `json:"flags"`
	Ignored     int            `json:"ignored"`
	Added       []string       `json:"added"`
	IsNew       bool           `json:"new,omitzero"`
	IsPartial   bool           `json:"partial"`
	Gaps        []jsonPlace    `json:"unfollowed"`
	IsComplete  bool           `json:"complete"`
}

func placeJSON(p audit.Place) jsonPlace { return jsonPlace{p.Text, positionJSON(p.At)} }

func flagJSON(f audit.Flag) jsonFlag {
	converted := jsonFlag{f.Rule.ID, audit.SeverityName(f.Severity), spanJSON(f.At), f.Message, lists.Map(f.Related, positionJSON), ""}
	if f.Ignore != nil {
		converted.Ignore = ignoreText(f)
	}
	return converted
}

func modAuditJSON(m jobs.ModAudit) jsonAudit {
	converted := jsonAudit{
		Path: m.Path, Name: m.Name, Version: m.Version, Reach: m.Level(), Unrated: m.Unrated,
		Sees: objects(m.Report, audit.Sees), Rewrites: objects(m.Report, audit.Rewrites),
		Approves: objects(m.Report, audit.Approves), Denies: objects(m.Report, audit.Denies),
		Spends: lists.Map(m.Spends, func(s audit.Spending) jsonSpending { return jsonSpending{s.Call, s.Trigger, positionJSON(s.At)} }),
		Hosts:  m.Hosts, Programs: m.Programs, Paths: m.Paths, Environment: m.Variables,
		Parts: lists.Map(m.Parts, func(p audit.Part) jsonPart { return jsonPart{p.Kind, p.Name, p.Runs, positionJSON(p.At)} }),
		Flags: lists.Map(m.Flags, flagJSON), Ignored: m.Ignored, Added: m.Added, IsNew: m.IsNew,
		IsPartial: m.IsPartial(), Gaps: lists.Map(m.Gaps, placeJSON), IsComplete: len(m.Problems) == 0,
	}
	if m.ReachedBy.At.Source != nil {
		converted.ReachedBy = new(placeJSON(m.ReachedBy))
	}
	return converted
}

func auditJSON(out *Writer, a *Audit) error {
	return writeJSON(out, struct {
		Schema   int                `json:"schema"`
		Against  string             `json:"against,omitzero"`
		Mods     []jsonAudit        `json:"mods"`
		Problems []jsonProblem      `json:"problems"`
		Remote   []workspace.Remote `json:"notChecked"`
	}{schema, a.Against, lists.Map(a.Mods, modAuditJSON), problemsJSON(a.Problems), a.Remote})
}
