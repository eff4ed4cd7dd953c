package host

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// InParallel calls do with each number below count, on all cores when there is enough to share.
func InParallel(count int, do func(i int)) {
	const perWorker = 16
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count/perWorker) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
