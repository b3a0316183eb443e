package replicas

import "strings"

// role is an instance group's role, in the spelling that a manifest needs.
type role string

const (
	noRole           role = ""
	controlPlaneRole role = "ControlPlane"
	apiServerRole    role = "APIServer"
	nodeRole         role = "Node"
	bastionRole      role = "Bastion"

	oldControlPlaneSpelling = "Master"
)

var roleByLooseName = map[string]role{
	"controlplane": controlPlaneRole, "control-plane": controlPlaneRole, "master": controlPlaneRole,
	"apiserver": apiServerRole, "node": nodeRole, "bastion": bastionRole,
}

// readRole is as lenient as kOps is with its flags. A manifest must spell the role exactly.
func readRole(text string) role {
	switch exact := role(text); exact {
	case controlPlaneRole, apiServerRole, nodeRole, bastionRole:
		return exact
	default:
		return roleByLooseName[strings.TrimSuffix(strings.ToLower(text), "s")]
	}
}

// isAcceptedRole reports whether some API version of kOps accepts the spelling in a manifest.
func isAcceptedRole(text string) bool {
	return text == oldControlPlaneSpelling || text != "" && string(readRole(text)) == text
}
