package public

// The hints that a module which is neither read nor modelled makes a cluster or a pool.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var (
	separators = regexp.MustCompile(`[^a-z0-9]+`)
	// clusterWord takes a name whose words are joined by hyphens.
	clusterWord = regexp.MustCompile(`(^|[^a-z])(eks|gke|kubernetes-engine|node-?(group|pool)s?)([^a-z]|$)`)
	// accessoryWord names what is put on a cluster that exists, or beside it.
	accessoryWord = regexp.MustCompile(`(^|-)(add-?ons?|teams?|identity|iam|irsa|csi|helm|aks|azure|azurerm)(-|$)`)
	// otherService names a package whose submodule "cluster" is not one of Kubernetes.
	otherService = regexp.MustCompile(
		`(^|-)(ecs|rds|aurora|redis|elasticache|memorydb|msk|kafka|emr|redshift|docdb|dataproc|consul|vault|nomad)(-|$)`)

	// broadWords are in the names of many other modules too, such as rds-cluster and kubernetes-namespace. So they count
	// only beside each other and the fillers.
	broadWords = []string{"cluster", "clusters", "kubernetes", "k8s"}
	fillers    = []string{
		"terraform", "tf", "module", "modules", "aws", "gcp", "google", "private", "regional", "managed", "platform",
		"infra", "base",
	}

	// clusterInputs are those that only a module which makes a cluster or a pool has. cluster_name and cluster_version
	// are not among them, since add-ons take those too.
	clusterInputs = []string{
		"node_groups", "managed_node_groups", "eks_managed_node_groups", "node_pools", "cluster_endpoint_public_access",
		"cluster_endpoint_private_access", "cluster_enabled_log_types", "master_ipv4_cidr_block",
		"master_authorized_networks", "ip_range_pods", "remove_default_node_pool",
	}
)

// SuggestsCluster reports whether a call of any other module has the source or an input of one that makes a cluster.
func SuggestsCluster(source string, call *hclsyntax.Block) bool {
	address := ParseSource(source)
	if address.table() != nil {
		return false
	}
	isGiven := func(name string) bool { return call.Body.Attributes[name] != nil }
	return address.isNamedAsCluster() || slices.ContainsFunc(clusterInputs, isGiven)
}

// isNamedAsCluster goes by the subfolder if there is one, since its package may hold modules of any kind.
func (s Source) isNamedAsCluster() bool {
	if s.submodule != "" {
		isOfOtherService := otherService.MatchString(hyphenated(s.packagePath))
		return hasClusterWord(s.submodule) || hasOnlyBroadWords(s.submodule) && !isOfOtherService
	}
	// What follows the owner is a repository's name, or a registry's name and provider.
	name := s.packagePath[strings.Index(s.packagePath, "/")+1:]
	return hasClusterWord(s.packagePath) || hasOnlyBroadWords(name)
}

func hyphenated(name string) string { return separators.ReplaceAllString(strings.ToLower(name), "-") }

func hasClusterWord(name string) bool {
	return clusterWord.MatchString(hyphenated(name)) && !accessoryWord.MatchString(hyphenated(name))
}

func hasOnlyBroadWords(name string) bool {
	words := strings.Split(hyphenated(name), "-")
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, word) })
	isOther := func(word string) bool { return !slices.Contains(broadWords, word) }
	return len(words) > 0 && !slices.ContainsFunc(words, isOther)
}
