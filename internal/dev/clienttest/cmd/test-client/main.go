// Command test-client holds our model of Claude Code against a real release. Run it from the
// root of the repository; docs/dev/real-client.md says what it does.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

func main() {
	err := run()
	// A run in the namespace has printed its own error.
	if inner, ok := err.(*exec.ExitError); ok { //nolint:errorlint // A wrapped one is from npm or go.
		os.Exit(inner.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "test-client:", err)
		os.Exit(1)
	}
}

func run() error {
	opts := clienttest.Options{Tables: "testdata/conformance", Out: os.Stdout}
	release := flag.String("client", catalog.Newest.String(), "the `version` of Claude Code")
	only := flag.String("only", strings.Join(clienttest.PartNames(), ","), "the `parts` to run")
	isolated := flag.Bool("isolated", false,
		"download and build nothing; the command passes this to itself inside the namespace")
	flag.Uint64Var(&opts.Seed, "seed", uint64(time.Now().Unix()), "the seed of the generated files and of the sample")
	flag.IntVar(&opts.Files, "files", 2000, "how many files to generate")
	flag.IntVar(&opts.Thresholds, "thresholds", 8, "how many thresholds to sample")
	flag.Parse()

	version, ok := catalog.ParseVersion(*release)
	if !ok {
		return fmt.Errorf("-client %q is not a version such as %s", *release, catalog.Newest)
	}
	if opts.Files < 1 || opts.Thresholds < 1 || flag.NArg() > 0 {
		return errors.New("-files and -thresholds must be 1 or more, and there are no arguments but flags")
	}
	opts.Parts = strings.Split(*only, ",")
	for _, part := range opts.Parts {
		if !slices.Contains(clienttest.PartNames(), part) {
			return fmt.Errorf("-only %q is not one of %s", part, strings.Join(clienttest.PartNames(), ", "))
		}
	}
	if _, err := os.Stat(opts.Tables); err != nil {
		return fmt.Errorf("run this from the root of the repository: %w", err)
	}
	cache, err := filepath.Abs(".cache/clients")
	if err != nil {
		return err
	}
	opts.Release = client.Release{Version: version, Cache: cache}
	opts.Programs = filepath.Join(cache, "bin")
	if *isolated {
		return clienttest.Run(opts)
	}
	return prepareAndIsolate(opts)
}

// prepareAndIsolate does what needs the network, then runs this program again without it.
func prepareAndIsolate(opts clienttest.Options) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	inner, err := client.Contained(self, append([]string{"-isolated"}, os.Args[1:]...)...)
	if err != nil {
		return err
	}
	if err := opts.Release.Install(); err != nil {
		return err
	}
	if slices.ContainsFunc(opts.Parts, clienttest.NeedsPrograms) {
		build := exec.Command("go", "build", "-o", opts.Programs+"/", "./cmd/...")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if _, err := client.Output(build); err != nil {
			return err
		}
	}
	inner.Stdout, inner.Stderr = os.Stdout, os.Stderr
	return inner.Run()
}
