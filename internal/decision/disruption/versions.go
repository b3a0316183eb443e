package disruption

// Versions of Kubernetes, as the platforms write them.

import (
	"regexp"
	"slices"
	"strconv"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

var kubernetesVersion = regexp.MustCompile(`^v?1\.(\d{1,3})($|[.-])`)

// minorOf returns the 32 of "1.32" or "1.32.4-gke.1415000". It reports false for any other text, such as "latest".
func minorOf(version string) (int, bool) {
	match := kubernetesVersion.FindStringSubmatch(version)
	if match == nil {
		return 0, false
	}
	minor, err := strconv.Atoi(match[1])
	return minor, err == nil
}

// minorsBetween is negative if the second version is the older. It reports false unless both are versions.
func minorsBetween(from, to string) (int, bool) {
	first, isFirstKnown := minorOf(from)
	second, isSecondKnown := minorOf(to)
	return second - first, isFirstKnown && isSecondKnown
}

// minorName is the opposite of minorOf.
func minorName(minor int) string { return "1." + strconv.Itoa(minor) }

// minorAfter names the minor version that lies some steps from a version.
func minorAfter(version string, steps int) string {
	minor, _ := minorOf(version)
	return minorName(minor + steps)
}

// ControlPlaneVersion returns the version that a cluster in state has after its change; empty if that is not known.
// uncompared are further paths that are unknown.
func ControlPlaneVersion(cluster *pb.PlanDisruptionRequest, uncompared []string) string {
	runningArgument := eksVersion
	writtenArgument := eksVersion
	if cluster.GetKind() == gkeCluster.name {
		runningArgument = gkeRunningVersion
		writtenArgument = gkeFloor
	}
	running := scalarText(cluster.GetBefore().GetFields()[runningArgument])
	written := scalarText(cluster.GetAfter().GetFields()[writtenArgument])
	rise, isKnown := minorsBetween(running, written)
	switch {
	case slices.Contains(slices.Concat(uncompared, cluster.GetUnknown()), writtenArgument), written != "" && !isKnown:
		return ""
	case written != "" && (rise > 0 || cluster.GetKind() == eksCluster.name):
		return written
	default:
		return running
	}
}
