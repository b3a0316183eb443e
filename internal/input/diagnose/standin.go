package diagnose

// Text that stands where a tool's objects should be: kubectl's output for people, Git's pointer, or an error.

import "regexp"

// These are in internal/text/marks too, or no client would send such a file.
var (
	objectsName = regexp.MustCompile(`(^|[/\\._-])([nN]ode|[mM]achine|[sS]hoot|[cC]luster|[iI]nstance[_-]?[gG]roup|ig)` +
		`([_-]?[dD]eployment)?(s|[_-]?[lL]ist)?([._-][^/\\]*)?\.\w+$`)
	// kubectlText is a table with or without its heading, a list of names, or a description.
	kubectlText = regexp.MustCompile(`\A\s*((NAMESPACE[ \t]+)?NAME[ \t]+[A-Z]{2}|[\w.-]+ +(Not)?Ready[ ,]|` +
		`(node|machine|shoot)[\w.]*/[\w.-]+\r?\n|Name: +\S+\r?\n(Roles|Namespace): )`)
	nodeTable = regexp.MustCompile(`\A\s*NAME +STATUS +ROLES `)
)

var (
	stateName = regexp.MustCompile(`(^|[/\\._-])(tf)?state([._-][^/\\]*)?\.json$|\.tfstate$`)
	// terraformError allows for the frame and the colours round one.
	terraformError = regexp.MustCompile(`\A(\s|[╷│]|\x1b\[[0-9;]*m)*(Error: |No state file was found)`)
)

var (
	textForPeople = &Diagnosis{
		Problem: "it holds a table or other text that kubectl or kops prints for people, and not the objects",
		Remedy:  "Run `kubectl get` or `kops get` again, and add `-o yaml`.",
	}
	lfsPointer = &Diagnosis{
		Problem: "it is a Git LFS pointer, and not the file that it stands for",
		Remedy:  "Run `git lfs pull` before the check. In GitHub Actions, set `lfs: true` on the checkout step.",
	}
	errorText  = &Diagnosis{Problem: "it holds the text of an error", Remedy: checkTheCommand}
	failedPull = &Diagnosis{
		Problem: "it is named like Terraform's state, but holds other text, such as an error's",
		Remedy:  "Run `terraform state pull > state.json` again, and check that it succeeds.",
	}
)

func isLFSPointer(text []byte) bool { return startsWith(text, "version https://git-lfs") }

// standIn explains kubectl's text or Git's pointer; nil for any other text.
func standIn(text []byte) *Diagnosis {
	switch {
	case isLFSPointer(text):
		return lfsPointer
	case kubectlText.Match(text):
		return textForPeople
	default:
		return nil
	}
}

// StandsInForObjects reports whether a file holds such a text, and its name or its heading shows objects that we read.
func StandsInForObjects(name string, text []byte) bool {
	return nodeTable.Match(text) || objectsName.MatchString(name) && standIn(text) != nil
}

// isFailedPull reports whether a file is named like state, and has nothing of it.
func isFailedPull(name string, text []byte) bool {
	isJSON := startsWith(text, "{") || startsWith(text, "[")
	return stateName.MatchString(name) && !isJSON && !Mentions(text, `"terraform_version"`, `"lineage"`)
}
