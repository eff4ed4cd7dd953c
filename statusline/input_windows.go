package statusline

import "io"

// hasInput reports whether a Read is sure not to wait. Windows has no cheap way to tell.
func hasInput(io.Reader) bool { return false }
