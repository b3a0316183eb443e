// Package proc reads what Linux says of a process, and holds what else the two commands share.
package proc

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Must ends the command on an error. It panics, so that deferred calls stop the servers.
func Must(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// Value is Must for a call that also returns something.
func Value[T any](value T, err error) T {
	Must(err)
	return value
}

// CPU is the process's user and system time so far.
func CPU(pid int) time.Duration {
	const tick = 10 * time.Millisecond // USER_HZ
	_, afterName, _ := strings.Cut(string(Value(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))), ") ")
	fields := strings.Fields(afterName)
	return time.Duration(Value(strconv.Atoi(fields[11]))+Value(strconv.Atoi(fields[12]))) * tick
}

// PeakMB is the process's highest resident memory so far.
func PeakMB(pid int) float64 {
	return Number(string(Value(os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)))), "VmHWM:") * 1024 / 1e6
}

// Number is the first number after a label.
func Number(text, label string) float64 {
	_, rest, found := strings.Cut(text, label)
	if !found {
		log.Panicf("no %q in %s", label, text)
	}
	return Value(strconv.ParseFloat(strings.Fields(rest)[0], 64))
}

// Quantile sorts the values and picks one.
func Quantile(values []float64, q float64) float64 {
	slices.Sort(values)
	return values[int(q*float64(len(values)-1))]
}

// client uses no proxy: load goes only to loopback.
var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 32}}

// Fetch makes a request, a POST if there is a body. Headers are pairs of a name and a value.
func Fetch(ctx context.Context, url string, body []byte, headers ...string) (int, []byte, error) {
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	req := Value(http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := client.Do(req)
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = resp.Body.Close() }()
	reply, err := io.ReadAll(resp.Body)
	return resp.StatusCode, reply, err
}
