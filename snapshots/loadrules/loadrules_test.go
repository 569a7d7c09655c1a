package loadrules

import "testing"

const sample = header + "sampled\t2.1.10\nsampled\t2.1.30\nrule\t2.1.10\tloader\nrule\t2.1.20\tnobody\nrule\t2.1.30\tvalidator\n"

func TestLookUp(t *testing.T) {
	table, err := Parse(sample)
	if err != nil || table.String() != sample {
		t.Fatalf("the table does not survive reading and writing: %v\n%v", err, table)
	}
	for _, want := range []struct {
		version string
		refuser Refuser
		basis   Basis
	}{
		{"2.1.10", Loader, Measured}, {"2.1.19", Loader, Interpolated}, {"2.1.20", Nobody, Interpolated},
		{"2.1.30", Validator, Measured}, {"2.1.100", Validator, Inherited}, {"", Validator, Inherited},
	} {
		basis, _ := table.Basis(want.version)
		if refuser := table.Refuser("rule", want.version); refuser != want.refuser || basis != want.basis {
			t.Errorf("%q: got %s and %s, want %s and %s", want.version, refuser, basis, want.refuser, want.basis)
		}
	}
	if _, err := Parse("rule\t2.1.10\tsomeone\n"); err == nil {
		t.Error("an unknown refuser was read")
	}
}
