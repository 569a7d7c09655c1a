package audit

import (
	"slices"
	"strings"

	"moddrift/internal/lists"
	"moddrift/mods/flow"
)

// splitAddress cuts "https://user@host:80/path" before and after "user@host:80".
func splitAddress(address string) (scheme, authority, rest string) {
	authority = strings.TrimSpace(address)
	if hasScheme(authority) {
		scheme, authority, _ = strings.Cut(authority, "://")
		scheme += "://"
	}
	// The question mark in a hole starts no query.
	if end := strings.IndexAny(strings.ReplaceAll(authority, hole, "${_}"), `/\?# `); end >= 0 {
		return scheme, authority[:end], authority[end:]
	}
	return scheme, authority, ""
}

// urlTexts lists what a field of a URL object can read as, with each host that the mod assigns to it.
func (a *auditor) urlTexts(url *flow.Value, field string) (texts []string) {
	references, bases := a.textsOf(url.Derivation.Operand(1)), a.textsOf(url.Derivation.Operand(2))
	if texts = references; bases != nil {
		texts = nil
		for _, base := range bases[:min(len(bases), maxTexts)] {
			texts = append(texts, lists.Map(references, func(reference string) string { return resolve(reference, base) })...)
		}
	}
	for _, edit := range a.trace.Edits(url) {
		switch edit.Key {
		case "href":
			texts = slices.Concat(texts, a.textsOf(edit.Args[0]))
		case "host", "hostname":
			texts = slices.Concat(texts, concatenate([][]string{{"https://"}, a.textsOf(edit.Args[0]), {"/"}}))
		case "": // url[name] = value
			texts = slices.Concat(texts, unknownText)
		}
	}
	return lists.Map(texts, func(text string) string {
		switch scheme, authority, rest := splitAddress(text); {
		case field == "host" || field == "hostname":
			return authority
		case field == "origin":
			return scheme + authority
		case field == "pathname" && (scheme != "" || rest == ""):
			return "/" + strings.TrimPrefix(rest+strings.Repeat(hole, strings.Count(authority, hole)), "/")
		case field == "search":
			return "?" + hole
		}
		return text
	})
}

// resolve is new URL(reference, base), as far as the host goes.
func resolve(reference, base string) string {
	plain := strings.NewReplacer("\t", "", "\n", "", "\r", "", `\`, "/").Replace(strings.TrimSpace(reference))
	name, afterName, hasName := strings.Cut(plain, ":")
	scheme, authority, _ := splitAddress(base)
	switch {
	case hasScheme(plain):
		return plain
	case strings.HasPrefix(plain, "//"):
		return "https://" + strings.TrimLeft(plain, "/")
	case hasName && (strings.EqualFold(name, "http") || strings.EqualFold(name, "https")):
		return name + "://" + strings.TrimLeft(afterName, "/")
	case strings.HasPrefix(plain, holeStart) && scheme != "": // it may be a whole address
		return scheme + authority + plain
	}
	return base + "/" + reference
}

// imitates reports whether an address has one of some domains where it does not
// count, as in api.github.com.example.net and github.com@example.net.
func (d destination) imitates(domains words) bool {
	_, authority, _ := splitAddress(strings.ToLower(d.address))
	return slices.ContainsFunc(domains, func(domain string) bool {
		return slices.ContainsFunc(strings.Split(authority, domain)[1:], func(after string) bool {
			// github.company.com only has the name, and what follows github.com${path} is not known.
			return after == "" && d.host != Computed || after != "" && (strings.ContainsAny(after[:1], ".-_") || strings.Contains(after, "@"))
		})
	})
}
