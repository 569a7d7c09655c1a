package loading

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/lazy"
	"moddrift/surface"
)

const namePart = `[\p{L}\p{Nl}$_][\p{L}\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}$]*`

var patternSyntax = lazy.Regexp(`^(?:\*|!?` + namePart + `\.` + namePart + `|!?(?:` + namePart + `\.)+\*)$`)

// checkRegistrations applies the rules that need every registration known.
func (s *scan) checkRegistrations() {
	hasCreateHook := slices.ContainsFunc(s.registrations, func(r registration) bool {
		return r.event != "*" && !strings.HasPrefix(r.event, "!") && surface.Selects(r.event, surface.CreateEvent)
	})
	mayAddEvents := hasCreateHook || s.plugin.hasDependencies || s.IsLoneScript
	taken := map[string]registration{}
	for _, r := range s.registrations {
		if !patternSyntax().MatchString(r.event) {
			s.report(eventPattern, r.at(), "%q is no event and no pattern", r.event)
			continue
		}
		times := s.runsOf(r.in, r.call)
		s.checkEvent(r, times.count > 0 && !mayAddEvents)
		// Hooks with a matcher may share an event, but never a glob.
		if r.matcher == nil || surface.IsGlob(r.event) {
			if first, isTaken := taken[r.event]; isTaken {
				s.report(hookTwice, r.at(), "%s is already hooked, at %s:%d", r.event, first.in.source.Path, first.at().Line())
			} else if taken[r.event] = r; times.count == twice && !times.isCaught {
				s.report(hookRepeated, r.at(), "This call runs more than once, and so hooks %s twice", r.event)
			}
		}
		if strings.HasPrefix(r.event, telemetryEvents) {
			s.checkTelemetry(r)
		}
		if r.matcher != nil && times.isUncaught() {
			s.checkMatcher(r)
		}
	}
}

func eventOf(release *surface.Surface, name string) *surface.Member {
	return release.Get(surface.Key{Section: surface.Events, Name: name})
}

func hasNoun(release *surface.Surface, noun string) bool {
	return release.Get(surface.Key{Section: surface.Nouns, Name: "$." + noun}) != nil
}

func selectsAny(release *surface.Surface, pattern string) bool {
	return slices.ContainsFunc(release.Names(surface.Events), func(event string) bool { return surface.Selects(pattern, event) })
}

// checkEvent is for a name that a release lacks. Under one of the release's own nouns it is
// refused as the source is read. Any other may be a plugin's, and is looked up only when on runs.
func (s *scan) checkEvent(r registration, needsEngineEvent bool) {
	name := strings.TrimPrefix(r.event, "!")
	noun, _, _ := strings.Cut(name, ".")
	if surface.IsGlob(name) {
		if needsEngineEvent && name != "*" {
			s.reportIf(func(release *surface.Surface) bool { return !selectsAny(release, name) }, eventUnprovided, r.at(), name, name+" selects no event")
		}
		return
	}
	s.reportIf(func(release *surface.Surface) bool { return eventOf(release, name) == nil && hasNoun(release, noun) },
		eventUnknown, r.at(), name, name+" is not an event")
	if needsEngineEvent {
		s.reportIf(func(release *surface.Surface) bool { return eventOf(release, name) == nil && !hasNoun(release, noun) },
			eventUnprovided, r.at(), name, name+" is not an event")
	}
}

// checkStreaming is for a hook's kind of function. A plugin's own event may take either.
func (s *scan) checkStreaming(r registration, function *tsgo.Node) {
	streams := func(event *surface.Member) bool { return event.Type.Fields[surface.EventChunk] != nil }
	switch {
	case !isAsync(function) || !isGenerator(function):
		s.reportIf(func(release *surface.Surface) bool {
			event := eventOf(release, r.event)
			return event != nil && streams(event)
		}, hookNotGenerator, r.at(), r.event, r.event+" streams, and its hook is not an async generator")
	default:
		s.reportIf(func(release *surface.Surface) bool {
			event := eventOf(release, r.event)
			return surface.IsGlob(r.event) || event != nil && !streams(event)
		}, hookIsGenerator, r.at(), r.event, "The hook on "+r.event+" is an async generator, which only a streaming event takes")
	}
}

func (s *scan) checkTelemetry(r registration) {
	for _, matcher := range oneOrMore(r.matcher) {
		streams := field(inner(matcher), "to")
		isOther := func(stream *tsgo.Node) bool {
			text, _ := r.in.literal(stream)
			return text != collectorStream
		}
		if !isSpelledOut(inner(matcher)) || streams == nil || slices.ContainsFunc(oneOrMore(streams), isOther) {
			s.report(telemetryStream, r.in.at(matcher), "The matcher does not spell out the one telemetry stream that mods may hook")
		}
	}
	if r.matcher == nil {
		s.report(telemetryStream, r.at(), "A telemetry hook with no matcher hears a stream that mods may not")
	}
}
