package replicas

// What Check needs for groups that it cannot put into one request.

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// CheckRole returns a finding if no API version of kOps accepts the role as it is spelled, and else nil.
func CheckRole(groupName, roleText string) *rule.Finding {
	if isAcceptedRole(roleText) {
		return nil
	}
	return invalidRole("", groupName, roleText)
}

func invalidRole(field, groupName, roleText string) *rule.Finding {
	meant := readRole(roleText)
	remedy := rule.Say("Write role: ControlPlane, APIServer, Node or Bastion.")
	if meant != noRole {
		remedy = rule.Say("Write role: "+string(meant)+".").Sets(rule.AtFault, string(meant))
	}
	return roleInvalid.Finding(field,
		"kOps will refuse group "+quote.Value(groupName)+": "+quote.Value(roleText)+
			" is not a role that it accepts in a manifest.", remedy)
}

// CheckV1alpha3Role returns a finding if the role has the spelling that only v1alpha2 accepts, and else nil.
func CheckV1alpha3Role(groupName, roleText string) *rule.Finding {
	if roleText != oldControlPlaneSpelling {
		return nil
	}
	return roleInvalid.Finding("",
		"kOps will refuse group "+quote.Value(groupName)+": the role Master exists only in v1alpha2.",
		rule.Say("Write role: ControlPlane."))
}

// CheckPartialCluster returns a finding if a filter is to be judged on groups that came without
// their Cluster's etcd members, and else nil.
func CheckPartialCluster(flags *pb.KopsUpdateFilter) *rule.Finding {
	if f := readFilter(flags); f.active() {
		return groupsMissing.Finding("",
			"These groups came without a Cluster that lists its etcd members, so other groups may be missing, "+
				"and with them what "+f.flag()+
				" would do to them.",
			rule.Say(passAllGroups))
	}
	return nil
}

// IsControlPlane reports whether a group with this role counts as control plane.
func IsControlPlane(roleText string) bool {
	return readRole(roleText) == controlPlaneRole
}
