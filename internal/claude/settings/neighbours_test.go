package settings_test

import (
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// As on 2.1.358. On 2.1.352, none of these loads.
func TestAListThatIsFedPathsMayBeOnePath(t *testing.T) {
	older, _ := catalog.ParseVersion("2.1.352")
	for keys, loads := range map[string]bool{
		`"denyRead": "/b"`: false,
		`"denyRead": "/b", "ask": [{"path": ["/a"], "yesLasts": "session"}]`: true,
		`"denyRead": "/b", "ask": "/a"`:                                      true,
		`"denyRead": null, "deny": ["/a"]`:                                   true,
		`"denyRead": 3, "deny": ["/a"]`:                                      false,
		`"denyRead": "/b", "deny": []`:                                       false,
		`"denyRead": "/b", "ask": [{"path": [3]}]`:                           false,
		`"denyRead": "/b", "allow": ["/a"]`:                                  false,
		`"denyRead": "/b", "deny": [{"path": "/a", "access": "write"}]`:      false,
		`"denyWrite": "/b", "deny": [{"path": "/a", "access": "write"}]`:     true,
		`"allowWrite": "/b", "allow": ["/a", 3]`:                             true,
		`"allowWrite": "/b", "allow": "/a"`:                                  false,
		`"allowWrite": "/b", "allow": [{"path": "/a", "access": "write"}]`:   false,
		`"allowWrite": "/b", "allow": [{"path": ["/a", 3]}]`:                 false,
		`"allowWrite": "/b", "allow": [{"path": "/a", "reason": "r"}]`:       false,
		`"allowWrite": "/b", "allow": [["/a"]]`:                              true,
		`"allowRead": "/b", "allow": ["/a"]`:                                 false,
	} {
		text := `{"sandbox": {"filesystem": {` + keys + `}}}`
		if settings.Parse(text, catalog.Newest).Loads != loads {
			t.Errorf("%s: loading should be %v", keys, loads)
		}
		if settings.Parse(text, older).Loads {
			t.Errorf("%s loads on %v", keys, older)
		}
	}
}

func TestAnotherNameForAKeyIsNotReadBesideIt(t *testing.T) {
	for text, loads := range map[string]bool{
		`{"allowedMarketplaces": 3}`:                                  false,
		`{"allowedMarketplaces": 3, "strictKnownMarketplaces": null}`: false,
		`{"allowedMarketplaces": 3, "strictKnownMarketplaces": []}`:   true,
	} {
		if settings.Parse(text, catalog.Newest).Loads != loads {
			t.Errorf("%s: loading should be %v", text, loads)
		}
	}
}
