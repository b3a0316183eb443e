// Package e2e tests the real binary, as processes on loopback.
package e2e
