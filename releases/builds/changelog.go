package builds

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"moddrift/internal/lazy"
)

// maxChangelog is several times the longest that a build has held, in bytes.
const maxChangelog = 2 << 20

var (
	utf16            = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	changelogSection = lazy.Regexp(`(?m)^## (\d+\.\d+\.\d+)\n((?:\n|- .*\n?)*)`)
)

// Changelog returns the entries that the build has for the few releases before its own, by version.
// They are one UTF-16 string of its bytecode, which nothing marks the end of, so the
// last entry of the oldest release may trail off into other text.
func (e *Executable) Changelog() map[string][]string {
	heading, _ := utf16.NewEncoder().Bytes([]byte("## "))
	entries := map[string][]string{}
	window := make([]byte, 2*maxChangelog)
	for offset := int64(0); offset < e.payload.Size() && len(entries) == 0; offset += maxChangelog {
		n, _ := e.payload.ReadAt(window, offset)
		for rest := window[:n]; len(entries) == 0; rest = rest[len(heading):] {
			at := bytes.Index(rest, heading)
			if at < 0 || n-len(rest)+at >= maxChangelog {
				break
			}
			rest = rest[at:]
			if start, _ := utf16.NewDecoder().Bytes(rest[:min(len(rest), 64)]); !changelogSection().Match(start) {
				continue
			}
			text, _ := utf16.NewDecoder().Bytes(rest)
			for _, section := range changelogSection().FindAllSubmatch(text, -1) {
				entries[string(section[1])] = strings.FieldsFunc(string(section[2]), func(r rune) bool { return r == '\n' })
			}
		}
	}
	return entries
}
