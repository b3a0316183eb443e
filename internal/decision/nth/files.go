package nth

// Findings that only a manifest can earn: a typed request cannot hold these mistakes.

import (
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// WrongType reports a key that holds another type than kOps reads. The arguments name types, never values.
func WrongType(key, wanted, found string) *rule.Finding {
	return wrongType.Finding("",
		`kOps will refuse this manifest with "cannot unmarshal": `+key+" must be "+wanted+", but is "+found+".",
		rule.Say("Write "+key+" as "+wanted+". Booleans and numbers take no quotes."))
}

// UnknownField reports a key of the block that kOps does not have.
func UnknownField(key string) *rule.Finding {
	fields := (*pb.NTHSpec)(nil).ProtoReflect().Descriptor().Fields()
	known := make([]string, fields.Len())
	for i := range known {
		known[i] = fields.Get(i).JSONName()
	}
	remedy := "Delete the key, or correct it to one that kOps has."
	name, _, hasColon := strings.Cut(key, ":")
	nearest := spelling.Nearest(name, known)
	switch {
	case hasColon:
		remedy = "Put a space after the colon: without one, YAML takes the value for part of the key."
	case nearest != "":
		remedy = "Rename it to " + nearest + " (letter case counts), or delete it."
	}
	return unknownField.Finding("",
		"kOps has no key "+quote.Key(key)+" in nodeTerminationHandler and will drop it without a word.",
		rule.Say(remedy))
}

// BlockMisspelt reports a key that is nearly nodeTerminationHandler.
func BlockMisspelt(key string) *rule.Finding {
	return unknownField.Finding("",
		"kOps has no key "+quote.Key(key)+" and will drop the whole block without a word.",
		rule.Say("Rename it to "+blockField+" (letter case counts)."))
}

// BlockMisplaced reports a v1alpha3 Cluster that has the block where v1alpha2 has it.
func BlockMisplaced() *rule.Finding {
	return blockMisplaced.Finding("",
		"kOps will ignore this whole block: a v1alpha3 Cluster has no spec.nodeTerminationHandler.",
		rule.Say("Move the block to spec.cloudProvider.aws.nodeTerminationHandler."))
}
