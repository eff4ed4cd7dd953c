package project

import "sync"

// memo keeps one answer for each question. Its zero value is ready, and it may be used concurrently.
type memo[K comparable, V any] struct {
	mutex   sync.Mutex
	answers map[K]*answer[V]
}

type answer[V any] struct {
	once  sync.Once
	value V
}

// get returns the answer for key. Only the first to ask works it out.
func (m *memo[K, V]) get(key K, workOut func() V) V {
	m.mutex.Lock()
	found := m.answers[key]
	if found == nil {
		if m.answers == nil {
			m.answers = map[K]*answer[V]{}
		}
		found = &answer[V]{}
		m.answers[key] = found
	}
	m.mutex.Unlock()

	found.once.Do(func() { found.value = workOut() })
	return found.value
}

// has reports whether anybody has asked about key.
func (m *memo[K, V]) has(key K) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.answers[key] != nil
}
