package report

import "moddrift/drift"

// SyncFormats are the formats of sync.
var SyncFormats = Formats[*Sync]{"text": syncText, "json": syncJSON}

// Sync is what sync added.
type Sync struct {
	Added []string
}

func syncText(out *Writer, s *Sync) error {
	out.line("Added ", drift.Count(len(s.Added), "release"), ". The history has every release that npm lists.")
	return nil
}

func syncJSON(out *Writer, s *Sync) error {
	return writeJSON(out, struct {
		Schema int      `json:"schema"`
		Added  []string `json:"added"`
	}{schema, s.Added})
}
