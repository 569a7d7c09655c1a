package surface

import "strings"

// IsGlob reports whether an event pattern can select several events.
func IsGlob(pattern string) bool {
	return strings.HasSuffix(pattern, "*") || strings.HasPrefix(pattern, "!")
}

// Selects reports whether a pattern, as on takes it, selects an event.
func Selects(pattern, event string) bool {
	if negated, isNegation := strings.CutPrefix(pattern, "!"); isNegation {
		return !Selects(negated, event)
	}
	prefix, isGlob := strings.CutSuffix(pattern, "*")
	return pattern == event || isGlob && (prefix == "" || strings.HasSuffix(prefix, ".")) && strings.HasPrefix(event, prefix)
}
