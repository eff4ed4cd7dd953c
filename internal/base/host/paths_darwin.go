package host

import "golang.org/x/text/unicode/norm"

func composeAccents(path string) string { return norm.NFC.String(path) }
