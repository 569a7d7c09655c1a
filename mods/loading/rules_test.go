package loading

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestDocsListEachRule(t *testing.T) {
	page, err := os.ReadFile("../../docs/loading.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range Rules {
		if row := fmt.Sprintf("| `%s` | %s |", rule.ID, rule.Summary); !strings.Contains(string(page), row) {
			t.Errorf("docs/loading.md lacks the row:\n%s", row)
		}
	}
}
