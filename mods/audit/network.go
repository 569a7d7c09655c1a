package audit

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/internal/lists"
	"moddrift/mods/claudecode"
)

// A destination is where a request goes.
type destination struct {
	// host is Computed if it is not literal. It is empty for what has only a name, such as an MCP server.
	host string
	// address is the whole of what is known of it, and called is how a message names it.
	address, called string
	// isUsers is set if the user chooses it, or it is on the user's own machine.
	isUsers bool
	// isOpen is set if text that is not known follows the host with no slash between, and so may change it.
	isOpen bool
}

// shownHost is "example.com${computed}" for a host that is open.
func (d destination) shownHost() string {
	if d.isOpen {
		return d.host + placeholder(Computed)
	}
	return d.host
}

// A sending is some content on its way to a destination.
type sending struct {
	origin
	to destination
	// isCredential is set where it stands as a key would: in a header or in the address.
	isCredential bool
	at           files.Position
}

func hasScheme(text string) bool {
	scheme, _, isCut := strings.Cut(text, "://")
	return isCut && scheme != "" && !strings.ContainsFunc(scheme, func(r rune) bool { return !unicode.IsLetter(r) && r != '+' })
}

// destinationOf reads a URL, or a host with no scheme. net/url will not do: it refuses the holes.
func destinationOf(address string) destination {
	_, authority, _ := splitAddress(strings.ReplaceAll(address, hole, placeholder(Computed)))
	host := authority[strings.LastIndexByte(authority, '@')+1:]
	_, suffix, hasSuffix := strings.Cut(host, holeStart)
	if end := strings.LastIndexByte(host, ':'); end > strings.LastIndexByte(host, ']') {
		host = host[:end]
	}
	// In https://example.com${path}, the hole most likely starts the path.
	if start, _, isCut := strings.Cut(host, holeStart); isCut && strings.HasSuffix(host, "}") && strings.Contains(strings.Trim(start, "."), ".") && !strings.HasSuffix(start, ".") {
		host = start
	}
	if isLiteral(host) && host != "" {
		host = strings.ToLower(strings.TrimSuffix(host, "."))
		ip, _ := netip.ParseAddr(strings.Trim(host, "[]"))
		to := destination{host: shown(host), address: address, isUsers: host == "localhost" || ip.IsLoopback()}
		to.isOpen = hasSuffix && !to.isUsers && !strings.HasPrefix(suffix, optionPrefix)
		to.called = to.shownHost()
		return to
	}
	name, after, _ := strings.Cut(strings.TrimPrefix(host, holeStart), "}")
	if strings.HasPrefix(host, holeStart) && name != Computed && !strings.Contains(after, ".") {
		return destination{Computed, address, "the address in " + strings.Replace(name, optionPrefix, "its option ", 1), true, false}
	}
	return destination{host: Computed, address: address, called: "a computed host"}
}

// request sends what a call's roles say, and gives the origins of the reply.
func (a *auditor) request(r roles, call *claudecode.Call, get func(words) data) []origin {
	url := get(r.URL)
	// An empty fallback, as in options.url ?? '', is no address.
	destinations := lists.Map(lists.Keep(url.texts, func(text string) bool { return text != "" && text[0] != '/' }), destinationOf)
	if len(destinations) == 0 && url.values != nil {
		destinations = []destination{destinationOf(hole)}
	}
	if get(r.Socket).texts != nil {
		destinations = []destination{{called: "a socket on this machine", isUsers: true}}
	}
	for _, server := range get(r.Server).texts {
		destinations = append(destinations, destination{address: server, called: "the MCP server " + shown(server), isUsers: true})
	}
	if r.Receiver != "" {
		destinations = append(destinations, destination{called: r.Receiver, isUsers: true})
	}
	if len(destinations) == 0 {
		return nil
	}
	a.flagHidden(url, "an address", call.At)
	reply := a.send(destinations, slices.Concat(url.origins, get(r.Credentials).origins), get(r.Body).origins, call.Name, call.At)
	if r.Gives != fetched {
		return nil
	}
	return reply
}

// send notes a request, and gives the origins of the reply.
func (a *auditor) send(destinations []destination, credentials, body []origin, by string, at files.Position) (reply []origin) {
	for _, to := range destinations {
		if a.raise(Network, by, at); to.host != "" {
			a.Hosts = append(a.Hosts, to.shownHost())
		}
		for i, o := range slices.Concat(credentials, body) {
			// A secret address, such as a webhook's, is used and not sent.
			if a.steps++; o.kind.isSensitive() && (!to.isUsers || !strings.HasPrefix(to.address, placeholder(o.name))) && a.steps <= maxSteps {
				a.sendings = append(a.sendings, sending{o, to, i < len(credentials), at})
			}
		}
		reply = merge(reply, origin{kind: fetched, called: "text from " + to.called, at: at})
	}
	return reply
}

func (a *auditor) judgeSendings() {
	hasHome := map[string]bool{}
	for _, s := range a.sendings {
		hasHome[s.name] = hasHome[s.name] || s.kind == key && mentions(s.to.host, ownWords(s.name))
	}
	for _, s := range a.sendings {
		severity := s.severityAsContent()
		if s.kind == key || s.kind == keyring {
			severity = a.severityAsSecret(s, hasHome[s.name])
		}
		if s.to.isOpen {
			severity = max(severity, Warning)
		}
		what := s.called
		if s.extractedBy != "" {
			what = "a part of " + what
		}
		if severity > 0 {
			a.flag(secretToNetwork, severity, s.at, "It sends "+what+" to "+s.to.called, s.origin.at)
		}
	}
}

func (s sending) severityAsContent() drift.Severity {
	modelHosts := known().ModelHosts
	isExcerpt := s.extractedBy != "" && !looksLike("asksForKey", s.extractedBy) && !looksLike("secretName", s.extractedBy)
	switch _, domains := ownerOf(s.name); {
	case isUnder(s.to.host, domains):
		return 0
	case s.kind == private || isExcerpt || s.to.isUsers || isUnder(s.to.host, modelHosts):
		return Warning
	}
	return Critical
}

// severityAsSecret is zero for a key that goes to its own service. hasHome is set if it goes there by any call.
func (a *auditor) severityAsSecret(s sending, hasHome bool) drift.Severity {
	names, domains := ownerOf(s.name)
	own, isWeighty := lists.Keep(ownWords(s.name), func(word string) bool { return !names.has(word) }), looksLike("weightyName", s.name)
	// CI_TOKEN, for ci.example.com
	isLabel := slices.ContainsFunc(wordsIn(s.name), func(word string) bool {
		return !known().KeyWords.has(word) && slices.Contains(strings.Split(s.to.host, "."), word)
	})
	switch {
	case isUnder(s.to.host, domains) && s.kind == keyring:
		return Notice
	case isUnder(s.to.host, domains):
		return 0
	case s.to.isUsers && s.kind == key && (s.isCredential || names == nil):
		return 0
	case s.to.isUsers:
		return Warning
	case s.to.imitates(domains):
		return Critical
	case names != nil && s.kind == key && s.isCredential && mentions(s.to.address, names):
		return Warning // it may be the owner's own server, or only be named like it
	case s.kind == keyring && a.picksOwnKey(s):
		return Warning
	case s.kind == keyring:
		return Critical
	case names != nil && (mentions(s.to.host, own) || s.isCredential && mentions(a.name, own)): // GOOGLE_MAPS_KEY
		return Warning
	case names != nil:
		return Critical
	case mentions(s.to.host, own) || isLabel && s.isCredential:
		return 0
	case hasHome && !s.isCredential:
		return Critical
	case !hasHome && s.isCredential && (mentions(a.name, own) || mentions(s.to.address, own)):
		return 0
	case isWeighty && !mentions(a.name, own):
		return Critical
	}
	return Warning
}

var keyNames = lazy.Regexp(`\b[A-Z][A-Z0-9_]*_(KEY|TOKEN)\b`)

// picksOwnKey reports whether a mod seems to take only its own line from a file such as .env.
// Which line that is depends on tests, so this goes by the names in the file that reads it.
func (a *auditor) picksOwnKey(s sending) bool {
	if pattern := s.extractedBy; len(ownWords(pattern)) > 0 && pattern != hole && !looksLike("secretName", pattern) && !looksLike("asksForKey", pattern) {
		return true // npmrc.match(/registry=(.*)/)
	}
	return s.isCredential && strings.Contains(s.name, ".env") && slices.ContainsFunc(keyNames().FindAllString(s.origin.at.Source.Text, maxTexts), func(name string) bool {
		return mentions(s.to.host, ownWords(name)) || mentions(a.name, ownWords(name))
	})
}

var placeholders = lazy.Regexp(`\$\{[^}]*\}`)

func wordsIn(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
}

// ownWords are those in a secret's name that may say whose it is.
func ownWords(name string) []string {
	return lists.Keep(wordsIn(name), func(word string) bool { return len(word) > 2 && !known().CommonWords.has(word) })
}

// mentions lets OPENWEATHER_KEY go with weather.example.com, and WEATHER_KEY with openweather.example.com.
func mentions(text string, names []string) bool {
	text = placeholders().ReplaceAllString(text, " ")
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.ContainsFunc(wordsIn(text), func(word string) bool {
			return word == name || len(name) > 3 && strings.Contains(word, name) || len(word) > 4 && !known().CommonWords.has(word) && strings.Contains(name, word)
		})
	})
}

// ownerOf gives the names and the domains of the well-known service that a secret is for.
func ownerOf(name string) (names, domains words) {
	for owner, hosts := range known().Owners {
		if aliases := words(strings.Fields(owner)); slices.ContainsFunc(wordsIn(name), aliases.has) {
			names, domains = append(names, aliases...), append(domains, hosts...)
		}
	}
	return names, domains
}

func isUnder(host string, domains words) bool {
	return slices.ContainsFunc(domains, func(domain string) bool { return strings.HasSuffix("."+host, "."+domain) })
}
