// Package typo finds the name that a misspelt one was meant to be.
package typo

import (
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Nearest is the candidate that a name most likely stands for, or empty. The
// guess is sure if it would be safe to make without knowing that the name is wrong.
func Nearest(name string, candidates []string) (meant string, isSure bool) {
	lower := strings.ToLower(name)
	owner, word := SplitLast(lower)
	least := min(4, 2+len(word)/4)
	for _, candidate := range candidates {
		other := strings.ToLower(candidate)
		otherOwner, otherWord := SplitLast(other)
		distance := levenshtein.ComputeDistance(lower, other)
		isLonger := owner == otherOwner && len(otherWord) > 2 && strings.HasPrefix(word, otherWord)
		if isLonger {
			distance = min(distance, 2) // $.fs.readText for $.fs.read
		}
		if distance < least {
			meant, least = candidate, distance
			hasExtraWord := isLonger && len(name) > len(candidate) && unicode.IsUpper(rune(name[len(candidate)]))
			isSure = owner == otherOwner && (hasExtraWord || isSmallSlip(word, otherWord))
		}
	}
	return meant, isSure
}

// isSmallSlip allows one wrong letter, two in a long word, or two letters swapped.
func isSmallSlip(word, meant string) bool {
	for i := 1; i < len(word); i++ {
		if word[:i-1]+word[i:i+1]+word[i-1:i]+word[i+1:] == meant {
			return true
		}
	}
	// Among words of three letters, one letter makes another word: get, set.
	return max(len(word), len(meant)) > 3 && levenshtein.ComputeDistance(word, meant) <= 1+len(meant)/8
}

// SplitLast parts $.fs.read into "$.fs." and "read".
func SplitLast(name string) (owner, word string) {
	at := strings.LastIndexAny(name, ".:")
	return name[:at+1], name[at+1:]
}
