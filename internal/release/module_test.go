package release_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// The releases of the EKS module change only remedies, and no request can name one. So these stand in for the cases
// of a releases.yaml.

const (
	autoModeOn = `"kubernetesNetworkConfig": {"elasticLoadBalancing": {"enabled": true}},
		"storageConfig": {"blockStorage": {"enabled": true}}, "computeConfig": {"enabled": true}`
	removesBlocks = `{"name": "a", "providerVersion": "6.15.0", "current": {` + autoModeOn + `}, "desired": {}}`
	addsOffBlock  = `{"name": "a", "providerVersion": "6.15.0", "current": {}, "desired": {"computeConfig": {}}}`
	dropsOffBlock = `{"name": "a", "providerVersion": "6.14.0", "current": {"computeConfig": {}}, "desired": {}}`
)

var eksModuleRemedies = []struct {
	request  string
	words    string
	saysAt   []string
	silentAt []string
}{
	{removesBlocks, "takes release 20.31.6", []string{"20.30.99"}, []string{"20.31.0"}},
	{removesBlocks, "set cluster_compute_config", []string{"20.99.99"}, []string{"21.0.0"}},
	{removesBlocks, "cannot write the three flags false", []string{"21.2.99"}, []string{"21.3.0"}},
	{addsOffBlock, "takes release 21.3.2", []string{"21.3.0", "21.3.1"}, []string{"21.2.99", "21.3.2"}},
	{dropsOffBlock, "see its upgrade guide", []string{"20.99.99"}, []string{"21.0.0"}},
}

// eksModuleMismatches lists the rows of eksModuleRemedies that do not hold.
func eksModuleMismatches(t *testing.T) []string {
	var mismatches []string
	for _, row := range eksModuleRemedies {
		request := &pb.PlanEKSComputeConfigUpdateRequest{}
		testkit.Must(t, protojson.Unmarshal([]byte(row.request), request))
		for _, module := range slices.Concat(row.saysAt, row.silentAt) {
			_, findings, err := eks.Decide(request, eks.Facts{IsAsWritten: true, Module: release.MustParse(module)})
			testkit.Must(t, err)
			if len(findings) != 1 {
				t.Fatalf("%s gives %v", row.request, findings.Protos())
			}
			remedy := findings[0].Remedy.String()
			if strings.Contains(remedy, row.words) != slices.Contains(row.saysAt, module) {
				mismatches = append(mismatches, fmt.Sprintf("%q at %s: %s", row.words, module, remedy))
			}
		}
	}
	return mismatches
}

func TestRemediesFitTheReleaseOfTheEKSModule(t *testing.T) {
	for _, mismatch := range eksModuleMismatches(t) {
		t.Error(mismatch)
	}
}
