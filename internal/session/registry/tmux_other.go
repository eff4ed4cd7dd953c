//go:build !linux

package registry

// TmuxSocket returns the socket of the tmux server that the client runs in, or "" when that is unknown.
func (Record) TmuxSocket() string { return "" }
