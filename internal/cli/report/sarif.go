package report

import (
	"bufio"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

type object = map[string]any

var sarifLevels = map[pb.Severity]string{pb.Severity_SEVERITY_ERROR: "error", pb.Severity_SEVERITY_WARNING: "warning", pb.Severity_SEVERITY_INFO: "note"}

// printSARIF writes SARIF 2.1.0, with the rules that have results.
func printSARIF(w *bufio.Writer, r *Report) error {
	declared := map[string]*pb.Rule{}
	for _, rule := range r.Catalogue.GetRules() {
		declared[rule.GetId()] = rule
	}
	rules, results, indexes := []object{}, []object{}, map[string]int{}
	for _, f := range r.GetFindings() {
		if _, listed := indexes[f.GetRule()]; !listed {
			indexes[f.GetRule()], rules = len(rules), append(rules, sarifRule(f, declared[f.GetRule()]))
		}
		results = append(results, sarifResult(f, indexes[f.GetRule()]))
	}
	invocation := object{"executionSuccessful": r.Unseen() == ""}
	if unseen := r.Unseen(); unseen != "" {
		invocation["toolExecutionNotifications"] = []object{{"level": "error", "message": sarifText("The check is incomplete: " + unseen + ".")}}
	}
	text, err := marshal(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{
				"name": "plumbline", "version": r.Catalogue.GetVersion(), "informationUri": "https://github.com/plumbline-k8s/plumbline", "rules": rules,
			}},
			"columnKind":  "unicodeCodePoints",
			"invocations": []object{invocation},
			"results":     results,
		}},
	})
	if err != nil {
		return err
	}
	return writeJSON(w, text)
}

func sarifRule(f *pb.Finding, declared *pb.Rule) object {
	rule := object{"id": f.GetRule(), "defaultConfiguration": object{"level": sarifLevels[f.GetSeverity()]}}
	if declared != nil {
		rule["shortDescription"] = object{"text": declared.GetSummary()}
		rule["fullDescription"] = object{"text": declared.GetExplanation()}
		rule["help"] = object{"text": declared.GetExplanation()}
	}
	if sources := declared.GetSources(); len(sources) > 0 {
		rule["helpUri"] = sources[0]
	}
	return rule
}

func sarifResult(f *pb.Finding, ruleIndex int) object {
	result := object{
		"ruleId": f.GetRule(), "ruleIndex": ruleIndex, "level": sarifLevels[f.GetSeverity()],
		"message": sarifText(f.GetMessage() + " Remedy: " + f.GetRemedy()),
	}
	if at := f.GetLocation(); at.GetFile() != "" {
		physical := object{"artifactLocation": object{"uri": fileURI(at.GetFile())}}
		if at.GetLine() > 0 {
			physical["region"] = object{"startLine": at.GetLine(), "startColumn": max(at.GetColumn(), 1)}
		}
		result["locations"] = []object{{"physicalLocation": physical, "logicalLocations": []object{{"fullyQualifiedName": quote.Printable(at.GetSubject())}}}}
	}
	if reason := f.GetWaiverReason(); reason != "" {
		result["suppressions"] = []object{{"kind": "external", "justification": quote.Printable(reason)}}
	}
	return result
}

// In a SARIF message, [text](target) is a link and {0} a placeholder.
var (
	linkEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
	placeholder = regexp.MustCompile(`\{\d+\}`)
)

func sarifText(text string) object {
	if text = quote.Printable(text); strings.Contains(text, "](") {
		text = linkEscaper.Replace(text)
	}
	return object{"text": placeholder.ReplaceAllString(text, "{$0}")}
}

func fileURI(name string) string {
	if filepath.IsAbs(filepath.FromSlash(name)) {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(name, "/")}).String()
	}
	return strings.ReplaceAll((&url.URL{Path: strings.TrimPrefix(name, "./")}).EscapedPath(), ":", "%3A")
}
