package client

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

const sdkPackage = "@anthropic-ai/claude-agent-sdk"

// InstallSDK downloads the release's SDK, if the cache lacks it.
func (r Release) InstallSDK() error {
	return r.unpack(sdkPackage+"@"+sdkVersion(r.Version), r.dir("sdk"))
}

// Since returns the releases from first to this one that have an SDK, in order. It asks npm.
func (r Release) Since(first catalog.Version) ([]Release, error) {
	out, err := Output(exec.Command("npm", "view", sdkPackage, "versions", "--json"))
	if err != nil {
		return nil, err
	}
	var published []string
	if err := json.Unmarshal([]byte(out), &published); err != nil {
		return nil, err
	}
	var releases []Release
	for v := first; v <= r.Version && v.IsRelease(); v++ {
		if slices.Contains(published, sdkVersion(v)) {
			releases = append(releases, Release{v, r.Cache})
		}
	}
	return releases, nil
}

// sdkVersion has its own major and minor numbers, and shares the last one with its client.
func sdkVersion(v catalog.Version) string { return sdkSeries + filepath.Ext(v.String()) }
