package nth

// Steps that several remedies share.

import (
	"strconv"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const exampleURL = "https://example.com"

func set(key string, value bool) rule.Step {
	return rule.Say("Set "+key+": "+strconv.FormatBool(value)+".").Sets(blockField+"."+key, value)
}

func deleteKey(key string) rule.Step {
	return rule.Say("Delete " + key + ".").Deletes(blockField + "." + key)
}

// selectIMDS takes the start of its sentence, up to and with the verb.
func selectIMDS(start string) rule.Step {
	const key = "enableSQSTerminationDraining"
	return rule.Say(start+" IMDS mode with "+key+": false.").Sets(blockField+"."+key, false)
}
