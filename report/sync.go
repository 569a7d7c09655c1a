package report

import (
	"moddrift/drift"
	"moddrift/jobs"
)

// SyncFormats are the formats of sync.
var SyncFormats = Formats[*jobs.SyncResult]{"text": syncText, "json": syncJSON}

func syncText(out *Writer, s *jobs.SyncResult) error {
	out.line("Added ", drift.Count(len(s.Added), "release"), ". The history has every release that npm lists.")
	return nil
}

func syncJSON(out *Writer, s *jobs.SyncResult) error {
	return writeJSON(out, struct {
		Schema int      `json:"schema"`
		Added  []string `json:"added"`
	}{schema, s.Added})
}
