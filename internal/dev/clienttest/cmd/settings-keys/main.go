// Command settings-keys writes the catalog's table of settings. With -client, it first asks that
// release about every key. Run it from the root of the repository; docs/dev/real-client.md says more.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/keytable"
)

const (
	historyPath = "internal/dev/clienttest/keytable/observed.jsonl"
	tablePath   = "internal/claude/catalog/settings_table.go"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "settings-keys:", err)
		os.Exit(1)
	}
}

func run() error {
	release := flag.String("client", "", "the `version` of Claude Code to ask, newer than the last that was")
	isolated := flag.Bool("isolated", false,
		"download nothing; the command passes this to itself inside the namespace, with the releases since the last")
	flag.Parse()
	saved, err := os.ReadFile(historyPath)
	if err != nil {
		return fmt.Errorf("run this from the root of the repository: %w", err)
	}
	history, err := keytable.ReadHistory(saved)
	if err != nil {
		return fmt.Errorf("%s: %w", historyPath, err)
	}
	if *release != "" {
		releases, err := parseReleases(append([]string{*release}, flag.Args()...))
		switch {
		case err != nil:
			return err
		case releases[0].Version <= history.Last:
			return fmt.Errorf("-client must be newer than %s, the last release that was asked", history.Last)
		case !*isolated:
			return prepareAndIsolate(releases[0], history.Last)
		}
		if err := history.Update(releases[0], releases[1:], os.Stdout); err != nil {
			return err
		}
		if err := os.WriteFile(historyPath, history.Bytes(), 0o644); err != nil {
			return err
		}
	}
	table, err := history.Table()
	if err != nil {
		return err
	}
	return os.WriteFile(tablePath, table, 0o644)
}

func parseReleases(versions []string) ([]client.Release, error) {
	cache, err := filepath.Abs(".cache/clients")
	var releases []client.Release
	for _, text := range versions {
		version, ok := catalog.ParseVersion(text)
		if !ok {
			return nil, fmt.Errorf("%q is not a version such as %s", text, catalog.Newest)
		}
		releases = append(releases, client.Release{Version: version, Cache: cache})
	}
	return releases, err
}

// prepareAndIsolate does what needs the network, then runs this program again without it.
func prepareAndIsolate(release client.Release, last catalog.Version) error {
	if err := release.Install(); err != nil {
		return err
	}
	if last == 0 {
		last = release.Version
	}
	sdks, err := release.Since(last)
	if err != nil {
		return err
	}
	args := []string{"-isolated", "-client", release.Version.String()}
	for _, sdk := range sdks {
		if err := sdk.InstallSDK(); err != nil {
			return err
		}
		args = append(args, sdk.Version.String())
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	inner, err := client.Isolated(self, args...)
	if err != nil {
		return err
	}
	inner.Stdout, inner.Stderr = os.Stdout, os.Stderr
	return inner.Run()
}
