package files

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Splice puts text in place of a span of a file's decoded text.
type Splice struct {
	Start, End int
	Text       string
}

// Spliced makes splices, which are in order and do not overlap, in a file's bytes. The new text is
// encoded as the file is. Every other byte stays, be it a byte order mark or no valid character.
func Spliced(data []byte, splices []Splice) ([]byte, error) {
	encoder := unicode.UTF8.NewEncoder()
	if bytes.HasPrefix(data, []byte("\xff\xfe")) {
		encoder = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder()
	} else if bytes.HasPrefix(data, []byte("\xfe\xff")) {
		encoder = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder()
	}
	decoder, offset := newDecoder(), 0
	var failure error
	// A decoder stops when its buffer is full, and says how many bytes that took.
	takeUpTo := func(end int) (taken []byte) {
		filled, count, err := decoder.Transform(make([]byte, end-offset), data, true)
		if filled != end-offset || err != nil && !errors.Is(err, transform.ErrShortDst) {
			failure = errors.New("an edit does not fall between two of its characters")
		}
		taken, data, offset = data[:count], data[count:], end
		return taken
	}
	var changed []byte
	for _, splice := range splices {
		changed = append(changed, takeUpTo(splice.Start)...)
		takeUpTo(splice.End)
		text, err := encoder.Bytes([]byte(splice.Text))
		if err != nil {
			return nil, err
		}
		changed = append(changed, text...)
	}
	return append(changed, data...), failure
}
