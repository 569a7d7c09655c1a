package judge

import (
	"slices"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/surface"
)

// links ties each place that reads a field of the mod's own objects to the fields that it reads, and back.
type links struct {
	to     map[files.Position][]files.Position
	isRead map[files.Position]bool
}

func linksOf(reads []surface.OwnRead) links {
	l := links{map[files.Position][]files.Position{}, map[files.Position]bool{}}
	seen := map[surface.OwnRead]bool{}
	for _, read := range reads {
		if !seen[read] {
			seen[read], l.isRead[read.At] = true, true
			l.to[read.At], l.to[read.Field] = append(l.to[read.At], read.Field), append(l.to[read.Field], read.At)
		}
	}
	return l
}

// ownPlaces lists the other places that a rename must reach, or says why the repair cannot be made.
// In the first line, both take the new name. In the second, the mod's own object would need it too.
//
//	const pane = { id: 'log' }; $.ui.open(pane); $.ui.log(pane.id)
//	const label = (x) => x.id; label(e.props); label({ id: 'mine' })
func (m *mender) ownPlaces(r drift.Repair, mended *surface.Use, target int) (with []files.Position, obstacle string) {
	if m.links.to == nil && m.OwnReads != nil {
		m.links = linksOf(m.OwnReads())
	}
	places, isListed := []files.Position{r.At}, map[files.Position]bool{r.At: true}
	for i := 0; i < len(places); i++ {
		for _, at := range m.links.to[places[i]] {
			if !isListed[at] {
				places, isListed[at] = append(places, at), true
			}
		}
	}
	for _, at := range places[1:] {
		isHandedOver := slices.ContainsFunc(m.usesAt(at), func(use *surface.Use) bool {
			return use.At == at && use.Action != surface.Read && use.Named() == use.Path && m.claimOf(use).on(target).outcome == drift.Misfits
		})
		switch {
		case r.Kind == drift.DropField || !r.Recipe.IsPlainRename():
			return nil, "the mod reads this field itself"
		case !m.links.isRead[at] && !isHandedOver, m.servesAnother(at, mended, target):
			return nil, "the same code also serves the mod's own objects"
		}
	}
	return places[1:], ""
}
