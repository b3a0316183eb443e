package server

import "sync"

// pool is memory for bytes in transit: requests as they arrive, or replies until they are written. Nothing ever waits for it.
type pool struct {
	mu   sync.Mutex
	free int64
}

// holding is what one caller has of a pool.
type holding struct {
	pool *pool
	size int64 // guarded by the pool's mu
}

// resize grows only if keepFree is left for others. Callers leave as much as they hold, so the pool never runs dry: whoever
// hoards is refused before those who need less.
func (h *holding) resize(size, keepFree int64) bool {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	left := h.pool.free + h.size - size
	if size > h.size && left < keepFree {
		return false
	}
	h.pool.free, h.size = left, size
	return true
}

func (h *holding) release() { h.resize(0, 0) }
