// Package lists has what the standard slices package lacks. Nothing here changes its argument.
package lists

import (
	"cmp"
	"slices"
)

// Keep lists the items that pass a test. It is nil if none does.
func Keep[List ~[]Item, Item any](list List, test func(Item) bool) (kept List) {
	for _, item := range list {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Map converts each item. It is never nil, so that it is a list in JSON.
func Map[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// All reports whether every item passes a test.
func All[Item any](list []Item, test func(Item) bool) bool {
	return !slices.ContainsFunc(list, func(item Item) bool { return !test(item) })
}

// Union lists, in order, each item that is in any of the lists.
func Union[Item cmp.Ordered](lists ...[]Item) []Item {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}
