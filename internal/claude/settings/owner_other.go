//go:build !unix

package settings

import "io/fs"

// ownedByUser is false, since the client tells owners apart only by a user ID.
func ownedByUser(fs.FileInfo) bool { return false }
