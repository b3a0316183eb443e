package server

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestEveryRouteThatAnswersGETAnswersHEAD(t *testing.T) {
	s := start(t, Config{})
	for _, path := range []string{
		"/v1/rules", "/v1/rules?prefix=eks/", "/v1/rules?prefx=a",
		"/healthz", "/readyz", "/metrics", "/openapi.json", "/", "/page/main.js",
	} {
		req, err := http.NewRequestWithContext(t.Context(), http.MethodHead, "http://"+s.httpAddr+path, nil)
		testkit.Must(t, err)
		head, err := http.DefaultClient.Do(req)
		testkit.Must(t, err)
		testkit.Must(t, head.Body.Close())
		get := s.get(t, path)
		if head.StatusCode != get.status || head.Header.Get("Content-Type") != get.header.Get("Content-Type") {
			t.Errorf("%s: HEAD gets %d %v, and GET %d %v", path, head.StatusCode, head.Header, get.status, get.header)
		}
		if allowed := s.send(t, http.MethodDelete, path, nil).header.Get("Allow"); allowed != "GET, HEAD" {
			t.Errorf("%s allows %q", path, allowed)
		}
	}
}

func TestTypesAndCodingsOnEveryRoute(t *testing.T) {
	s := start(t, Config{})
	routes := []string{"/v1/rules:search"}
	for _, route := range testkit.Routes {
		routes = append(routes, route)
	}
	for _, route := range routes {
		post := func(body io.Reader, headers ...string) httpReply {
			return s.send(t, http.MethodPost, route, body, headers...)
		}
		want := post(strings.NewReader("{}"))
		for _, contentType := range []string{
			"application/json", "Application/JSON; charset=utf-8", "application/merge-patch+json",
			"application/x-www-form-urlencoded", "text/plain;charset=UTF-8", "application/octet-stream",
		} {
			if got := post(strings.NewReader("{}"), "Content-Type", contentType); !bytes.Equal(got.body, want.body) {
				t.Errorf("%s as %s: %d %.200s", route, contentType, got.status, got.body)
			}
		}
		for _, coding := range []string{"gzip", "X-GZIP", "identity, gzip"} {
			if got := post(gzipped(t, []byte("{}")), "Content-Encoding", coding); !bytes.Equal(got.body, want.body) {
				t.Errorf("%s in %s: %d %.200s", route, coding, got.status, got.body)
			}
		}

		refusedTypes := []string{"application/xml", "application/yaml", "application/grpc", "multipart/mixed; boundary=a", secret}
		accepted := "application/json, multipart/form-data"
		if route != testkit.Routes["Check"] && route != testkit.Routes["PlanUpgrade"] {
			refusedTypes = append(refusedTypes, "multipart/form-data; boundary=a")
			accepted = "application/json"
		}
		for _, contentType := range refusedTypes {
			got := post(strings.NewReader("{}"), "Content-Type", contentType)
			if got.status != http.StatusUnsupportedMediaType || got.header.Get("Accept") != accepted ||
				strings.Contains(got.Message, secret) {
				t.Errorf("%s as %s: %d %v %s", route, contentType, got.status, got.header, got.body)
			}
		}
		for _, coding := range []string{"br", "deflate", "gzip, gzip"} {
			got := post(strings.NewReader("{}"), "Content-Encoding", coding)
			if got.status != http.StatusUnsupportedMediaType || got.header.Get("Accept-Encoding") != "gzip" {
				t.Errorf("%s in %s: %d %v", route, coding, got.status, got.header)
			}
		}
	}
}
