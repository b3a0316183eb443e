package rule

var ifCreated = Declare(Rule{
	ID:       "terraform/if-created",
	Severity: Info,
	Summary:  "A rule would fire if the resource is yet to be created.",
	Explanation: "Without state, source does not show whether a resource exists. What is wrong only at creation is " +
		"no fault of a running cluster, and changing it there can replace the cluster.",
})

// IfCreated is what to report in place of a finding that holds only for a new resource, when the resource may exist
// already. For a note that is nothing, so it returns nil.
func (f *Finding) IfCreated() *Finding {
	if f.Rule.Severity == Info {
		return nil
	}
	return ifCreated.Finding(f.Field, "If this is yet to be created, "+f.Rule.ID+" applies. "+f.Message,
		Say("Change nothing for this if it exists already."),
		Say("To know, give its state (`terraform state pull > state.json`), or --assume-new if it is new."))
}
