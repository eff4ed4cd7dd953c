package keytable

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// facts has a fact for each path that a release knows.
type facts map[string]fact

// Update asks a release that is newer than Last about every path. sdks are the releases from Last
// to it, in order. Their SDKs tell which release made each change.
func (h *History) Update(release client.Release, sdks []client.Release, log io.Writer) error {
	schema, err := release.SettingsSchema()
	if err != nil {
		return err
	}
	c := claims{}
	for path, changes := range h.changes { // First, so that known words keep their order.
		for _, each := range slices.Backward(changes) {
			c.add(path, each.fact)
		}
	}
	c.addSchema("", schema, false)
	now, err := h.askClient(release, c)
	if err != nil {
		return err
	}
	var changed []string
	for _, path := range slices.Sorted(maps.Keys(c)) {
		if !h.on(path, h.Last).equal(now[path]) {
			changed = append(changed, path)
		}
	}
	fmt.Fprintf(log, "%s reads %d paths; %d of them differ from before\n", release.Version, len(now), len(changed))
	if h.Last == 0 {
		for _, path := range changed {
			h.set(path, 0, now[path])
		}
	} else if err := h.date(changed, now, sdks, c.askSDK); err != nil {
		return err
	}
	h.Last = release.Version
	return nil
}

// askClient observes every path that the claims hold or that turns up below them.
func (h *History) askClient(release client.Release, c claims) (facts, error) {
	names, err := candidates(release)
	if err != nil {
		return nil, err
	}
	r, err := release.NewSettingsReader()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	now := facts{}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		if err := c.addBelow(r, path, now[path], names); err != nil {
			return nil, err
		}
		for _, key := range children(c, path) {
			child := join(path, key)
			if now[child], err = h.askPath(r, release.Version, c, child); err != nil {
				return nil, fmt.Errorf("%s: %w", child, err)
			}
			if now[child].exists() && !now[child].takes(typeAny) {
				queue = append(queue, child)
			}
		}
	}
	return now, nil
}

// addBelow adds what the schema leaves out directly below a path: some of the names, or a list's items.
func (c claims) addBelow(r reader, path string, f fact, names []string) error {
	hasFixedKeys := f.takes(typeMap) && f.Tag == "" && c[join(path, anyName)] == nil && !isOpaque(path)
	if path == "" || hasFixedKeys {
		if err := c.addUnlisted(r, path, names); err != nil {
			return err
		}
	}
	if !c[path].listed && f.takes(typeList) {
		c.add(join(path, anyItem), fact{})
	}
	return nil
}

func (h *History) askPath(r *client.SettingsReader, v catalog.Version, c claims, path string) (fact, error) {
	f, err := observe(r, c, path)
	_, key := split(path)
	// A key can be real with no value that is found bad. An unlisted one is known by being dropped.
	isReal := c[path].listed || h.on(path, h.Last).equal(unchecked) || len(h.changes[path]) == 0
	if !f.exists() && isName(key) && isReal {
		f = unchecked
	}
	c.add(path, f)
	h.unlisted[path] = !c[path].listed && isName(key)
	if err == nil && f.exists() && v >= catalog.ScopesShown && !strings.ContainsAny(path, anyItem+anyName) {
		h.ignoredIn[path], err = c.ignoredIn(r, path, f)
	}
	return f, err
}

func (c claims) askSDK(sdk client.Release, paths []string) (facts, error) {
	r, err := sdk.NewSDKReader()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	found := facts{}
	for _, path := range paths {
		if found[path], err = observe(r, c, path); err != nil {
			return nil, fmt.Errorf("%s, on the SDK of %s: %w", path, sdk.Version, err)
		}
	}
	return found, nil
}

// askSDK returns what the SDK of a release does with some paths.
type askSDK func(sdk client.Release, paths []string) (facts, error)

// date records the changed paths, each from the release that changed it. Where the SDKs at the
// two ends don't read a path as their clients do, nothing is known of the releases between. The
// path is then unchecked on those, so that we report no error that may be false.
func (h *History) date(changed []string, now facts, sdks []client.Release, ask askSDK) error {
	first, err := ask(sdks[0], changed)
	if err != nil {
		return err
	}
	last, err := ask(sdks[len(sdks)-1], changed)
	if err != nil {
		return err
	}
	var datable []string
	for _, path := range changed {
		if first[path].equal(h.on(path, h.Last)) && last[path].equal(now[path]) {
			datable = append(datable, path)
			continue
		}
		if len(sdks) > 2 {
			h.set(path, sdks[1].Version, unchecked)
		}
		h.set(path, sdks[len(sdks)-1].Version, now[path])
	}
	return h.bisect(datable, first, last, sdks, ask)
}

func (h *History) bisect(paths []string, first, last facts, sdks []client.Release, ask askSDK) error {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return first[path].equal(last[path]) })
	if len(sdks) == 2 || len(paths) == 0 {
		for _, path := range paths {
			h.set(path, sdks[1].Version, last[path])
		}
		return nil
	}
	half := len(sdks) / 2
	middle, err := ask(sdks[half], paths)
	if err != nil {
		return err
	}
	if err := h.bisect(paths, first, middle, sdks[:half+1], ask); err != nil {
		return err
	}
	return h.bisect(paths, middle, last, sdks[half:], ask)
}
