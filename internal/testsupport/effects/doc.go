// Package effects measures what a real build does with each kind of misfit, and
// writes snapshots/effects.tsv. It is one test, with the build tag "real"; the
// mod in testdata makes the misfits from the build's snapshot and tries them.
package effects
