package stated

import "strings"

// A Number is a version in a text that could be one of Claude Code's.
type Number struct {
	Version string
	Start   int
}

// End is the offset just after the number.
func (n Number) End() int { return n.Start + len(n.Version) }

// major starts every version that has mods.
const major = "2."

// Numbers finds the versions in a text. It runs on all source, so it is a byte scan.
func Numbers(text string) []Number {
	var numbers []Number
	for from := 0; ; {
		found := strings.Index(text[from:], major)
		if found < 0 {
			return numbers
		}
		start := from + found
		from = start + len(major)
		minorEnd := skipDigits(text, from)
		if minorEnd == from || !strings.HasPrefix(text[minorEnd:], ".") || continuesNumber(text[:start]) {
			continue
		}
		end := skipDigits(text, minorEnd+1)
		isLonger := strings.HasPrefix(text[end:], ".") && skipDigits(text, end+1) > end+1
		if from = end; end > minorEnd+1 && !isLonger {
			numbers = append(numbers, Number{text[start:end], start})
		}
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func skipDigits(text string, from int) int {
	for from < len(text) && isDigit(text[from]) {
		from++
	}
	return from
}

// continuesNumber tells 12.1.3 and 1.2.1.3 from a badge's %202.1.3.
func continuesNumber(before string) bool {
	n := len(before)
	if n >= 3 && before[n-3] == '%' {
		return false
	}
	return n > 0 && isDigit(before[n-1]) || n > 1 && before[n-1] == '.' && isDigit(before[n-2])
}
