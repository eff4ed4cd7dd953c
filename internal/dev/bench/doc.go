// Package bench measures the built programs against baselines taken in the same run.
// docs/performance.md has the figures.
package bench
