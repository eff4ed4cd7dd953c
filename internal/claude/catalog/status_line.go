package catalog

// StatusLineProgram is the name of our status-line program.
const StatusLineProgram = "cc-statusline"

// Values of its refreshInterval, in seconds.
const (
	UsualInterval   = 10 // What the installer writes.
	LongestInterval = 60 // Any longer, and the minutes shown are wrong.
)
