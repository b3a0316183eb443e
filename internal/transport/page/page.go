// Package page serves the web page: static files that call the public JSON routes.
package page

import (
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"

	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

//go:embed static
var static embed.FS

// policy lets the page load only itself and talk only to its server, and refuses any text as HTML.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// contentTypes spares a look at the system's table, in which Windows may call a script plain text.
// A file of any other type is not served.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
}

// Server is what the page must know before its first call. Anybody who reaches the HTTP port can read it.
type Server struct {
	// GRPCPort is the port that the gRPC listener is bound to.
	GRPCPort int `json:"grpcPort"`
	// MaxRequestSize is in bytes.
	MaxRequestSize int64 `json:"maxRequestSize"`
	// HasTLS is true if both ports speak TLS. The page's own address does not show that behind a proxy.
	HasTLS bool `json:"hasTLS"`
	// NeedsToken and NeedsCertificate say which credentials a call must have.
	NeedsToken       bool `json:"needsToken"`
	NeedsCertificate bool `json:"needsCertificate"`
	// HasCertificate is true if the browser that asks has shown a certificate that the server trusts.
	HasCertificate bool `json:"hasCertificate"`
}

// Routes returns a handler for each path: the page at /, and its files under /page/.
// The function describes the server to the browser that makes a request.
func Routes(describe func(*http.Request) Server) map[string]http.Handler {
	routes := map[string]http.Handler{}
	entries, _ := fs.ReadDir(static, "static") // it is embedded
	for _, entry := range entries {
		name := entry.Name()
		if contentTypes[path.Ext(name)] == "" {
			continue
		}
		route := "/page/" + name
		if name == "index.html" {
			route = "/"
		}
		routes[route] = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			setHeaders(w.Header(), name)
			http.ServeFileFS(w, r, static, "static/"+name)
		})
	}
	routes["/page/"+servedModule] = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w.Header(), servedModule)
		writeServedModule(w, describe(r))
	})
	return routes
}

func setHeaders(header http.Header, name string) {
	header.Set("Content-Type", contentTypes[path.Ext(name)])
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	// Another site could otherwise load the script that describes this server.
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	// This also keeps a browser from saving what was typed, for its Back button.
	header.Set("Cache-Control", "no-store")
}

// servedModule is the one script that is no file. static/served.d.ts has its types.
const servedModule = "served.js"

// writeServedModule gives the page the server's own table of marks, so that the two cannot disagree on which files
// matter.
func writeServedModule(w io.Writer, server Server) {
	// Both hold only strings, numbers and booleans, which always encode.
	serverJSON, _ := json.Marshal(server)
	tableJSON, _ := json.Marshal(marks.Shared)
	fmt.Fprintf(w, "export const server = %s;\nexport const table = %s;\n", serverJSON, tableJSON)
}
