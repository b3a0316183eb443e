package rule

var ifCreated = Declare(Rule{
	ID:       "terraform/if-created",
	Severity: Info,
	Summary:  "A rule would fire if the resource is yet to be created.",
	Explanation: "Without state, source does not show whether a resource exists. What is wrong only at creation is no fault of a running cluster, " +
		"and changing it there can replace the cluster.",
})

// IfCreated is for the findings about creating something that may exist already. It keeps those that hold either way.
// Of the others it leaves out the notes, and reports the warnings and errors as terraform/if-created.
func (f Findings) IfCreated(holdsIfExisting func(*Finding) bool) Findings {
	var kept Findings
	for _, finding := range f {
		switch {
		case holdsIfExisting(finding):
			kept = append(kept, finding)
		case finding.Rule.Severity != Info:
			kept.Add(ifCreated, finding.Field,
				"If this is yet to be created, "+finding.Rule.ID+" applies. "+finding.Message,
				Say("Change nothing for this if it exists already."),
				Say("To know, give its state (`terraform state pull > state.json`), or --assume-new if it is new."))
		}
	}
	return kept
}
