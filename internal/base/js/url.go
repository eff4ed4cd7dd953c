package js

import (
	"slices"
	"strconv"
	"strings"
)

// IsURL reports whether JavaScript's URL constructor takes text. A full parser would slow each
// start of cc-statusline, and net/url differs: JavaScript takes ${HOST} as a host, though not as
// a port. A host outside ASCII, and the digits of an IPv6 address, are taken unseen.
func IsURL(text string) bool {
	text = strings.TrimFunc(Trim(text), func(r rune) bool { return r <= ' ' })
	scheme, rest, found := strings.Cut(strings.ToLower(strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(text)), ":")
	if !found || strings.IndexAny(scheme, letters) != 0 || strings.Trim(scheme, letters+"0123456789+-.") != "" {
		return false
	}
	special := slices.Contains([]string{"http", "https", "ws", "wss", "ftp"}, scheme)
	if special || scheme == "file" {
		rest = strings.ReplaceAll(rest, `\`, "/")
	}
	authority, hasHost := strings.CutPrefix(rest, "//")
	if special {
		authority = strings.TrimLeft(rest, "/")
	} else if !hasHost {
		return true
	}
	if end := strings.IndexAny(authority, "/?#"); end >= 0 {
		authority = authority[:end]
	}
	if scheme == "file" {
		isDrive := len(authority) == 2 && strings.IndexAny(authority, letters) == 0 && strings.ContainsAny(authority[1:], ":|")
		return authority == "" || isDrive || isHost(authority, true)
	}
	host, port := authority[strings.LastIndexByte(authority, '@')+1:], ""
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host, port = host[:colon], host[colon+1:]
	}
	if _, err := strconv.ParseUint("0"+port, 10, 16); err != nil {
		return false
	}
	return isHost(host, special) || (authority == "" && !special)
}

const letters = "abcdefghijklmnopqrstuvwxyz"

func isHost(host string, special bool) bool {
	if inner, bracketed := strings.CutPrefix(host, "["); bracketed {
		address, closed := strings.CutSuffix(inner, "]")
		return closed && strings.Count(address, ":") > 1 && strings.Trim(address, "0123456789abcdef:.") == ""
	}
	if special {
		host = strings.ToLower(unescape(host))
	}
	forbidden := func(r rune) bool {
		return strings.ContainsRune("\x00 #/:<>?@[\\]^|", r) || (special && (r < ' ' || r == '%' || r == 0x7f))
	}
	return host != "" && !strings.ContainsFunc(host, forbidden) && (!special || isNameOrIPv4(host))
}

func unescape(text string) string {
	var out []byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if n, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(n), i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}

// isNameOrIPv4 is false for a host that ends in a number and is no address.
func isNameOrIPv4(host string) bool {
	parts := strings.Split(strings.TrimSuffix(host, "."), ".")
	last := parts[len(parts)-1]
	hex, isHex := strings.CutPrefix(last, "0x")
	endsInNumber := (last != "" && strings.Trim(last, "0123456789") == "") || (isHex && strings.Trim(hex, "0123456789abcdef") == "")
	if !endsInNumber || len(parts) > 4 {
		return !endsInNumber
	}
	for i, part := range parts {
		bits, base := 8, 10
		if i == len(parts)-1 {
			bits = 8 * (4 - i)
		}
		if digits, found := strings.CutPrefix(part, "0x"); found {
			part, base = "0"+digits, 16
		} else if strings.HasPrefix(part, "0") {
			base = 8
		}
		if _, err := strconv.ParseUint(part, base, bits); err != nil {
			return false
		}
	}
	return true
}
