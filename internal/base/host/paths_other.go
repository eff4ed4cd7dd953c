//go:build !darwin

package host

// Only macOS needs the tables, which would slow each start of the status line.
func composeAccents(path string) string { return path }
