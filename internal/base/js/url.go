package js

import "github.com/nlnwa/whatwg-url/url"

// IsURL reports whether JavaScript's URL constructor takes text, once that is trimmed. net/url
// differs: JavaScript takes ${HOST} as a host, though not as a port.
func IsURL(text string) bool {
	_, err := url.Parse(Trim(text))
	return err == nil
}
