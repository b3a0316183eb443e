package e2e

// What users and kubelets do to Nodes.

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const suspendAnnotation = "node.machine.sapcloud.io/disable-health-timeout"

func nodeNamed(name string) *corev1.Node {
	return &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

func readyNode(name string) *corev1.Node {
	node := nodeNamed(name)
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	return node
}

func (l *landscape) annotate(t testing.TB, node string) {
	body := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:"true"}}}`, suspendAnnotation)
	testkit.Must(t, l.shoot.Patch(t.Context(), nodeNamed(node), client.RawPatch(types.MergePatchType, body)))
}

func (l *landscape) removeAnnotation(t testing.TB, node string) {
	body := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:null}}}`, suspendAnnotation)
	testkit.Must(t, l.shoot.Patch(t.Context(), nodeNamed(node), client.RawPatch(types.MergePatchType, body)))
}

// setCondition sets one condition of a Node, and leaves the others.
func (l *landscape) setCondition(t testing.TB, node string, kind corev1.NodeConditionType, status corev1.ConditionStatus) {
	body := fmt.Appendf(nil, `{"status":{"conditions":[{"type":%q,"status":%q}]}}`, kind, status)
	patch := client.RawPatch(types.StrategicMergePatchType, body)
	testkit.Must(t, l.shoot.Status().Patch(t.Context(), nodeNamed(node), patch))
}

func (l *landscape) powerOff(t testing.TB, node string) {
	l.setCondition(t, node, corev1.NodeReady, corev1.ConditionUnknown)
}
