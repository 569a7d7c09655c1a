package lookup

import (
	"slices"
	"sync"

	"moddrift/internal/parallel"
	"moddrift/surface"
)

// Most paths start alike, as ui.render:e does, and lead to the same place on many
// releases. So each is followed once for each run of releases that agree on it.
var followed parallel.Memo[string, *outcomes]

type outcomes struct {
	mutex sync.Mutex
	list  []*outcome
}

// An outcome is where a path led, and the view that says on which releases it leads there.
type outcome struct {
	view  View
	place Place
}

// Resolve follows a path, as running code would. The place's lists are shared, and not to be changed.
func (v *View) Resolve(path *surface.Path) Place {
	if v.agreeing.History == nil {
		return v.follow(path)
	}
	known := followed.Get(path.Key(), func() *outcomes { return &outcomes{} })
	found := known.on(v.of)
	if found == nil {
		found = &outcome{view: viewOf(v.of)}
		place := found.view.follow(path)
		place.Arms, place.Members, place.types = slices.Clip(place.Arms), slices.Clip(place.Members), slices.Clip(place.types)
		found.place = place
		known.add(found)
	}
	v.agreeing = v.agreeing.Overlap(found.view.agreeing)
	return found.place
}

func (o *outcomes) on(release *surface.Surface) *outcome {
	o.mutex.Lock()
	list := o.list
	o.mutex.Unlock()
	at := release.Place()
	for _, known := range slices.Backward(list) {
		if known.view.agreeing.Covers(at) && known.view.of.ToolList == release.ToolList {
			return known
		}
	}
	return nil
}

func (o *outcomes) add(found *outcome) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.list = append(o.list, found)
}
