package host

import "runtime/debug"

// release is set by the linker in packaged builds.
var release string

// Version returns the version of the running program.
func Version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
