package main

import (
	"errors"
	"time"
)

var errCrash = errors.New("the controller crashed")

// simulation stands in for the API servers.
type simulation struct {
	annotated, off bool
	phase, record  string
	updated        time.Time
	// The controller crashes just before this write, counted from 1; 0 is never.
	crashAtWrite, writes int
}

type object = map[string]any

func (s *simulation) Machine() (any, []any, error) {
	annotations := object{}
	if s.record != "" {
		annotations["plumbline/suspended-since"] = s.record
	}
	return object{
		"kind":     "Machine",
		"metadata": object{"name": "worker-z1-a", "annotations": annotations},
		"status":   object{"currentStatus": object{"phase": s.phase, "lastUpdateTime": s.updated}},
	}, nil, nil
}

func (s *simulation) Node() (any, bool, error) {
	annotations, ready := object{}, "True"
	if s.annotated {
		annotations["node.machine.sapcloud.io/disable-health-timeout"] = "true"
	}
	if s.off {
		ready = "Unknown"
	}
	return object{
		"kind":     "Node",
		"metadata": object{"name": "node-a", "annotations": annotations},
		"status":   object{"conditions": []object{{"type": "Ready", "status": ready}}},
	}, true, nil
}

func (s *simulation) write(change func()) error {
	s.writes++
	if s.writes == s.crashAtWrite {
		return errCrash
	}
	change()
	return nil
}

func (s *simulation) SetRecord(value string) error { return s.write(func() { s.record = value }) }

func (s *simulation) SetStatus(phase string, lastUpdateTime time.Time) error {
	return s.write(func() { s.phase, s.updated = phase, lastUpdateTime })
}

func (s *simulation) Delete() error { return s.write(func() { s.phase = "Terminating" }) }
