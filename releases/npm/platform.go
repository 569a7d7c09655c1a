package npm

import (
	"path/filepath"
	"runtime"
	"strings"
)

// ThisPlatform is how the name of the package whose build runs here ends, such as "darwin-arm64".
func ThisPlatform() string {
	platform := strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(runtime.GOOS + "-" + runtime.GOARCH)
	musl, _ := filepath.Glob("/lib/ld-musl-*")
	glibc, _ := filepath.Glob("/lib*/ld-linux-*")
	if len(musl) > 0 && len(glibc) == 0 {
		return platform + "-musl"
	}
	return platform
}
