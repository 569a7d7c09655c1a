//go:build !linux && !darwin

package sandbox

import (
	"fmt"
	"os/exec"
)

func runIsolated(*exec.Cmd) error { return CheckIsolation() }

// CheckIsolation fails, with the remedy, where the network cannot be cut off.
func CheckIsolation() error {
	return fmt.Errorf("%w: moddrift can do that only on Linux and macOS. On Windows, run it in WSL 2", ErrNoIsolation)
}
