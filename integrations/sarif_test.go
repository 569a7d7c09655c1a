//go:build real && integrations

package integrations

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func TestSARIFFitsItsSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(os.Getenv("MODDRIFT_TEST_TOOLS"), "sarif.json"))
	if err != nil {
		t.Fatal(err)
	}
	user := newUser(t).withProgram()
	user.writeMod(t, "odd/a: %zz [é]\n#?\x1b")
	writeFile(t, filepath.Join(user.folder, "unreadable/hooks/hooks.json"), "{")
	writeFile(t, filepath.Join(user.folder, "empty/hooks/hooks.json"), `{"modules": ["./a.js"]}`)
	writeFile(t, filepath.Join(user.folder, "empty/hooks/a.js"), "export function register() {}")
	for _, run := range []struct {
		path, part string
		code       int
	}{
		{"empty", `"results": []`, 0}, {"odd", "%25zz", 1}, {"unreadable", `"executionSuccessful": false`, 2},
		{filepath.Join(source, "testdata/mods"), "relatedLocations", 1},
	} {
		user.expect(t, run.code, `moddrift check "$1" --to 2.1.288 --to 2.1.358 --report sarif=out.sarif`, run.path)
		log := readFile(t, user.folder, "out.sarif")
		requireParts(t, log, run.part)
		validate := func(text string) error {
			document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
			if err != nil {
				t.Fatal(err)
			}
			return schema.Validate(document)
		}
		if err := validate(log); err != nil {
			t.Errorf("%s: %v", run.path, err)
		}
		if validate(strings.Replace(log, "columnKind", "columnKnid", 1)) == nil {
			t.Error("the schema accepts a misspelt name")
		}
	}
}
