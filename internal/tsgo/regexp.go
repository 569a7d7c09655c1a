package tsgo

import (
	"github.com/microsoft/typescript-go/internal/diagnostics"
	"github.com/microsoft/typescript-go/internal/scanner"
)

// IsBrokenRegExp reports whether no JavaScript engine takes a literal such as /(a/.
// TypeScript also objects to forms that engines do take, and those are left out.
func IsBrokenRegExp(literal string) (isBroken bool) {
	s := scanner.NewScanner()
	s.SetText(literal)
	s.SetOnError(func(message *diagnostics.Message, _, _ int, args ...any) {
		switch message {
		case diagnostics.X_0_expected, diagnostics.Unexpected_0_Did_you_mean_to_escape_it_with_backslash:
			isBroken = isBroken || args[0] == ")"
		case diagnostics.Unknown_regular_expression_flag, diagnostics.Duplicate_regular_expression_flag, diagnostics.Numbers_out_of_order_in_quantifier:
			isBroken = true
		}
	})
	s.Scan()
	s.ReScanSlashToken(true)
	return isBroken
}
