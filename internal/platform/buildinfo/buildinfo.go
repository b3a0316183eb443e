// Package buildinfo knows the version of this build.
package buildinfo

import (
	"runtime/debug"
	"sync"
)

const module = "github.com/plumbline-k8s/plumbline"

// stamped is set by the linker in release archives and the image.
var stamped string

// Version is the stamped version, else the one that the Go toolchain recorded, else "devel".
var Version = sync.OnceValue(func() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return "devel"
})
