// Package oracle holds the tests that measure moddrift against other judges:
// the type checker, and Claude Code's own validator. It has no code of its own.
package oracle
