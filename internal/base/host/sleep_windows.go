package host

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Slept returns how long the machine has slept since it started.
func Slept() time.Duration {
	const tick = 100 * time.Nanosecond
	var awake uint64
	query := windows.NewLazySystemDLL("kernel32.dll").NewProc("QueryUnbiasedInterruptTime")
	answered, _, _ := query.Call(uintptr(unsafe.Pointer(&awake)))
	if answered == 0 {
		return 0
	}
	return windows.DurationSinceBoot() - time.Duration(awake)*tick
}
