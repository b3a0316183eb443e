package controller

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

const (
	probePeriod  = 5 * time.Second
	probeTimeout = 5 * time.Second
)

// shoot is the controller's view of the shoot's Nodes. It has an informer of its own, because the manager starts
// nothing until its caches are filled, and renewals must begin even if the shoot is down.
type shoot struct {
	nodes    typedcorev1.NodeInterface
	informer cache.SharedIndexInformer
	// isVisible is whether the informer has listed the Nodes, and the last probe got an answer.
	isVisible atomic.Bool
}

func newShoot(config *rest.Config) (*shoot, error) {
	clients, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	informer := coreinformers.NewNodeInformer(clients, 0, nil)
	if err := informer.SetTransform(trimNode); err != nil {
		return nil, err
	}
	return &shoot{nodes: clients.CoreV1().Nodes(), informer: informer}, nil
}

// Start watches the Nodes and probes the API server until the context ends. The informer alone cannot tell a quiet
// shoot from one that is cut off.
func (s *shoot) Start(ctx context.Context) error {
	go s.informer.RunWithContext(ctx)
	for {
		s.updateVisibility(ctx)
		pause := probePeriod
		if !s.isVisible.Load() {
			pause = soon
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
	}
}

// updateVisibility logs only changes. The informer logs each of its own failures.
func (s *shoot) updateVisibility(ctx context.Context) {
	err := s.probe(ctx)
	if ctx.Err() != nil {
		return
	}
	isVisible := err == nil && s.informer.HasSynced()
	wasVisible := s.isVisible.Swap(isVisible)
	switch {
	case isVisible && !wasVisible:
		shootVisible.Set(1)
		log.FromContext(ctx).Info("the shoot is in sight")
	case wasVisible && !isVisible:
		shootVisible.Set(0)
		log.FromContext(ctx).Error(err, "the shoot is out of sight; renewals go on, but no suspension starts or ends")
	}
}

// probe asks the API server for any one Node.
func (s *shoot) probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	_, err := s.nodes.List(ctx, metav1.ListOptions{Limit: 1})
	return err
}

// checkVisible is the shoot's part of /readyz.
func (s *shoot) checkVisible(*http.Request) error {
	if !s.isVisible.Load() {
		return errors.New("the shoot is out of sight")
	}
	return nil
}

// lastSeenNode returns a Node as the informer last saw it, or nil if it knows of none. The Node must not be changed.
func (s *shoot) lastSeenNode(name string) *corev1.Node {
	object, exists, err := s.informer.GetStore().GetByKey(name)
	if err != nil || !exists {
		return nil
	}
	return object.(*corev1.Node)
}

// liveNode returns a Node as the API server has it now, or nil if there is none.
func (s *shoot) liveNode(ctx context.Context, name string) (*corev1.Node, error) {
	if name == "" {
		return nil, nil
	}
	node, err := s.nodes.Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("looking up Node %s: %w", name, err)
	}
	return node, nil
}
