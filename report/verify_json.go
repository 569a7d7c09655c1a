package report

import (
	"slices"

	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/releases/sandbox"
)

type jsonRun struct {
	Mod        string            `json:"mod"`
	Name       string            `json:"name"`
	Version    string            `json:"version"`
	Reason     string            `json:"reason"`
	Validate   sandbox.Outcome   `json:"validate"`
	Load       sandbox.Outcome   `json:"load"`
	Tests      sandbox.Outcome   `json:"tests"`
	Messages   map[string]string `json:"messages"`
	IsComplete bool              `json:"complete"`
}

type jsonTurn struct {
	Mod        string           `json:"mod"`
	Steps      []string         `json:"steps"`
	After      string           `json:"after"`
	Version    string           `json:"version"`
	Becomes    sandbox.Outcome  `json:"becomes"`
	Untried    int              `json:"untried"`
	Changes    []jsonTurnChange `json:"changes"`
	Advisories []jsonAdvisory   `json:"advisories"`
}

type jsonTurnChange struct {
	jsonChange
	UsedAt *jsonPosition `json:"usedAt"`
}

func verifyJSON(out *Writer, v *jobs.VerifyResult) error {
	var runs []jsonRun
	var turns []jsonTurn
	for _, mod := range v.Mods {
		for _, run := range mod.Runs {
			runs = append(runs, runJSON(mod, run))
		}
		for _, turn := range mod.Turns {
			turns = append(turns, jsonTurn{
				mod.Path, lists.Map(turn.Steps, jobs.Step.String), turn.After, turn.Version, turn.Becomes, turn.Untried, lists.Map(turn.Changes, turnChangeJSON),
				advisoriesJSON(turn.Advisories),
			})
		}
	}
	return writeJSON(out, struct {
		Schema   int           `json:"schema"`
		Runs     []jsonRun     `json:"runs"`
		Turns    []jsonTurn    `json:"turns"`
		Problems []jsonProblem `json:"problems"`
	}{schema, runs, turns, problemsJSON(v.Problems)})
}

func runJSON(mod jobs.VerifiedMod, run jobs.Run) jsonRun {
	messages := map[string]string{}
	for _, step := range jobs.Steps {
		if message := run.Results[step].Message; message != "" {
			messages[step.String()] = message
		}
	}
	return jsonRun{
		Mod: mod.Path, Name: mod.Name, Version: versionOf(run), Reason: run.Reason, Messages: messages,
		Validate: run.Results[jobs.ValidateStep].Outcome, Load: run.Results[jobs.LoadStep].Outcome, Tests: run.Results[jobs.TestsStep].Outcome,
		IsComplete: !slices.ContainsFunc(run.Results[:], func(result jobs.StepResult) bool { return result.IsUnfinished }),
	}
}

func turnChangeJSON(change jobs.TurnChange) jsonTurnChange {
	converted := jsonTurnChange{jsonChange: changesJSON([]*compare.Change{change.Change}, nil)[0]}
	if change.UsedAt != nil {
		converted.UsedAt = new(positionJSON(*change.UsedAt))
	}
	return converted
}
