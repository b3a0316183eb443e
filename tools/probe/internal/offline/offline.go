// Package offline keeps Terraform and its providers from every network.
package offline

import (
	"fmt"
	"net/http"
	"net/http/httptest"
)

// ExitError means that the copy of the program in the namespace failed, and has printed why.
type ExitError struct {
	Code int
}

func (e ExitError) Error() string {
	return fmt.Sprintf("the probe exited with %d", e.Code)
}

// RefusingProxy starts a proxy on loopback that answers 403 to everything. The Google provider asks whose token it
// has. It retries a failed connection for minutes, but gives up at once when it is refused.
func RefusingProxy() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
	}))
}
