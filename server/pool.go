package server

import (
	"sync"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

var errMemoryInUse = busy(limit.MemoryBudgetFlag, "other large calls are using the server's memory budget")

// pool is the part of the memory budget for requests as they arrive, or that for replies until they are written.
// Nothing ever waits for it.
type pool struct {
	mu   sync.Mutex
	free int64
}

// holding is what one caller has of a pool.
type holding struct {
	pool *pool
	size int64 // only the holding's owner reads or changes it
}

// resize sets the holding's size. It refuses to grow unless keepFree is left for others. Callers leave as much as they
// hold, so the pool never runs dry, and those who hold most are refused first.
func (h *holding) resize(size, keepFree int64) error {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	left := h.pool.free + h.size - size
	if size > h.size && left < keepFree {
		return errMemoryInUse
	}
	h.pool.free = left
	h.size = size
	return nil
}

// shrink gives back some of the holding.
func (h *holding) shrink(by int64) {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	h.pool.free += by
	h.size -= by
}

func (h *holding) release() { h.shrink(h.size) }
