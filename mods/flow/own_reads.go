package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// OwnReads are the reads of the program's own properties. A property that is read
// cannot be renamed or removed by itself.
type OwnReads []ownRead

type ownRead struct {
	file     *File
	node     *tsgo.Node
	property *Property
}

func (a *Analysis) noteOwnRead(p *Property, node *tsgo.Node) {
	// The copies of one property that several calls made come one after another.
	if last := len(a.ownReads) - 1; p.Role == Computed || last >= 0 && a.ownReads[last].node == node && a.ownReads[last].property.Node == p.Node {
		return
	}
	a.ownReads = append(a.ownReads, ownRead{a.File, node, p})
}

// Places works out the positions, which only a repair needs.
func (reads OwnReads) Places() (places []surface.OwnRead) {
	for _, read := range reads {
		// A host may wrap the program's values in an object that stands for its own, and was made at some call.
		isWritten := read.property.Node != nil && read.property.Node.Kind != tsgo.KindCallExpression
		if isWritten && tsgo.GetSourceFileOfNode(read.node) == read.file.Tree {
			places = append(places, surface.OwnRead{At: read.file.Position(read.node), Field: read.property.At})
		}
	}
	return places
}
