package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// lineHashes gives each line the fingerprint that GitHub's upload-sarif action
// would, since that action warns of every one that differs from its own. It is a
// polynomial hash of the next hundred UTF-16 units that are not blanks, and a
// count of the lines so far with the same hash.
func lineHashes(text string) []string {
	const window, base, endOfFile = 100, 37, 0xffff
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(text)
	units := append(utf16.Encode([]rune(text)), endOfFile)
	padded := slices.Concat(units, make([]uint16, window))
	var hashes []string
	seen := map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[start : start+window] {
			hash = hash*base + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}
