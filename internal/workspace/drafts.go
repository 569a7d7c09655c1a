package workspace

import (
	"sync"
	"sync/atomic"
)

// drafts hold the bytes that some files would have after an edit, by their real names, so
// that the edit can be checked before anything is written.
type drafts struct {
	isInUse atomic.Bool
	byName  sync.Map
}

// SetDraft makes every read of the file, by any name, give some bytes. Nil ends that.
func (f File) SetDraft(data []byte) {
	target, _ := f.Real()
	if d := &f.Tree.drafts; data == nil {
		d.byName.Delete(target.Name)
	} else {
		d.isInUse.Store(true)
		d.byName.Store(target.Name, data)
	}
}

func (d *drafts) of(f File) (data []byte, isDrafted bool) {
	if !d.isInUse.Load() {
		return nil, false
	}
	target, _ := f.Real()
	stored, _ := d.byName.Load(target.Name)
	data, isDrafted = stored.([]byte)
	return data, isDrafted
}
