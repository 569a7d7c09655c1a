package files

import (
	"strings"
	"testing"
)

func TestPositionsCountAsEditorsDo(t *testing.T) {
	source := &Source{Text: "one\r\ntwo\r" + strings.Repeat("é", 2000) + "😀x\nlast"}
	at := Position{Source: source, Offset: strings.Index(source.Text, "x")}
	if _, after := at.Around(); at.Line() != 3 || at.Column() != 2003 || after != "x" {
		t.Errorf("got %d:%d before %q", at.Line(), at.Column(), after)
	}
}
