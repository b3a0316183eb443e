// Package page serves the web page: static files that call the public JSON routes, and hold no data of the server's.
package page

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
)

//go:embed static
var static embed.FS

// policy lets the page load only itself and talk only to its server, and refuses any text as HTML.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// contentTypes spares a look at the system's table, in which Windows may call a script plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml", ".yaml": "text/plain; charset=utf-8",
}

// Routes returns a handler for each path: the page at /, and its files under /page/.
func Routes() map[string]http.Handler {
	routes := map[string]http.Handler{}
	entries, _ := fs.ReadDir(static, "static") // it is embedded
	for _, entry := range entries {
		route := "/page/" + entry.Name()
		if entry.Name() == "index.html" {
			route = "/"
		}
		routes[route] = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", contentTypes[path.Ext(entry.Name())])
			w.Header().Set("Content-Security-Policy", policy)
			w.Header().Set("X-Content-Type-Options", "nosniff")
			w.Header().Set("Referrer-Policy", "no-referrer")
			// This also keeps a browser from saving what was typed, for its Back button.
			w.Header().Set("Cache-Control", "no-store")
			http.ServeFileFS(w, r, static, "static/"+entry.Name())
		})
	}
	return routes
}
