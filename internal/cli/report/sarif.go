package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// The parts of SARIF 2.1.0 that are written.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Runs    []sarifRun `json:"runs"`
		Version string     `json:"version"`
	}
	sarifRun struct {
		ColumnKind  string            `json:"columnKind"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
		Tool        struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
	}
	sarifDriver struct {
		InformationURI string      `json:"informationUri"`
		Name           string      `json:"name"`
		Rules          []sarifRule `json:"rules"`
		Version        string      `json:"version"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string       `json:"level"`
		Message sarifMessage `json:"message"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifRule struct {
		DefaultConfiguration struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
		FullDescription  sarifMessage `json:"fullDescription,omitzero"`
		Help             sarifMessage `json:"help,omitzero"`
		HelpURI          string       `json:"helpUri,omitempty"`
		ID               string       `json:"id"`
		ShortDescription sarifMessage `json:"shortDescription,omitzero"`
	}
	sarifResult struct {
		BaselineState       string            `json:"baselineState,omitempty"`
		Level               string            `json:"level"`
		Locations           []sarifLocation   `json:"locations,omitempty"`
		Message             sarifMessage      `json:"message"`
		RuleID              string            `json:"ruleId"`
		RuleIndex           int               `json:"ruleIndex"`
		Fingerprints        map[string]string `json:"fingerprints,omitempty"`
		PartialFingerprints map[string]string `json:"partialFingerprints"`
		Fixes               []sarifFix        `json:"fixes,omitempty"`
	}
	sarifLocation struct {
		Logical  []sarifLogicalLocation `json:"logicalLocations,omitempty"`
		Physical sarifPhysicalLocation  `json:"physicalLocation"`
	}
	sarifLogicalLocation struct {
		Name string `json:"fullyQualifiedName"`
	}
	sarifPhysicalLocation struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region,omitzero"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		StartColumn int32 `json:"startColumn"`
		StartLine   int32 `json:"startLine"`
	}
)

var sarifLevels = map[pb.Severity]string{
	pb.Severity_SEVERITY_ERROR:   "error",
	pb.Severity_SEVERITY_WARNING: "warning",
	pb.Severity_SEVERITY_INFO:    "note",
}

// printSARIF lists only the rules that have results, and no waived finding: GitHub ignores suppressions.
func printSARIF(w *bufio.Writer, r *Report) error {
	invocation := sarifInvocation{ExecutionSuccessful: r.Unchecked == ""}
	if r.Unchecked != "" {
		message := sarifText("The check is incomplete: " + r.Unchecked + ".")
		invocation.Notifications = []sarifNotification{{Level: "error", Message: message}}
	}
	results, rules := r.sarifResults()
	run := sarifRun{ColumnKind: "unicodeCodePoints", Invocations: []sarifInvocation{invocation}, Results: results}
	run.Tool.Driver = sarifDriver{
		InformationURI: "https://github.com/plumbline-k8s/plumbline",
		Name:           "plumbline",
		Rules:          rules,
		Version:        r.Catalogue.GetVersion(),
	}
	text, err := marshal(sarifLog{
		Schema:  "https://json.schemastore.org/sarif-2.1.0.json",
		Runs:    []sarifRun{run},
		Version: "2.1.0",
	})
	if err != nil {
		return err
	}
	return writeJSON(w, text)
}

// sarifResults returns the results, existing findings among them, and the rules that they refer to by position.
func (r *Report) sarifResults() ([]sarifResult, []sarifRule) {
	type alert struct{ file, hash string }
	results := []sarifResult{}
	rules := []sarifRule{}
	repeats := map[alert]int{}
	madeBy := r.decisions()
	isResult := func(f *pb.Finding) bool { return f.GetWaiverReason() == "" && !r.isHidden(f) }
	for _, f := range r.findingsWhere(isResult) {
		index := slices.IndexFunc(rules, func(rule sarifRule) bool { return rule.ID == f.GetRule() })
		if index < 0 {
			index = len(rules)
			rules = append(rules, newSARIFRule(f, r.Catalogue))
		}
		id := alert{f.GetLocation().GetFile(), alertHash(f)}
		repeats[id]++
		result := sarifResult{
			RuleID:    f.GetRule(),
			RuleIndex: index,
			Level:     sarifLevels[f.GetSeverity()],
			Message:   sarifText(append([]string{f.GetMessage()}, advice(f, madeBy[f])...)...),
			Locations: []sarifLocation{r.sarifLocation(f.GetLocation())},
			Fixes:     sarifFixes(f.GetFix(), r.PathInRepository),
			// GitHub reads only this key, and without it hashes the line, which in a plan is the whole file.
			PartialFingerprints: map[string]string{
				"primaryLocationLineHash": fmt.Sprintf("%s:%d", id.hash, repeats[id]),
			},
		}
		if f.GetFingerprint() != "" {
			result.Fingerprints = map[string]string{"plumbline/v1": f.GetFingerprint()}
		}
		switch {
		case f.GetExisting():
			result.BaselineState = "unchanged"
			result.Level = "note" // a reader that ignores baselineState would fail on an error
		case r.hasBase():
			result.BaselineState = "new"
		}
		results = append(results, result)
	}
	return results, rules
}

func newSARIFRule(f *pb.Finding, catalogue *pb.ListRulesResponse) sarifRule {
	rule := sarifRule{ID: f.GetRule()}
	rule.DefaultConfiguration.Level = sarifLevels[f.GetSeverity()]
	for _, declared := range catalogue.GetRules() {
		if declared.GetId() == rule.ID {
			rule.ShortDescription = sarifText(declared.GetSummary())
			rule.FullDescription = sarifText(strings.Split(declared.GetExplanation(), "\n")...)
			rule.Help = rule.FullDescription
			rule.HelpURI = cmp.Or(declared.GetSources()...)
		}
	}
	return rule
}

// alertHash leaves out the values that a fingerprint covers, so that an alert outlives a change to them.
func alertHash(f *pb.Finding) string {
	sum := sha256.Sum256([]byte(f.GetRule() + "\n" + f.GetLocation().GetSubject() + "\n" + stableField(f)))
	return hex.EncodeToString(sum[:8])
}

// sarifLocation always names a file, since GitHub refuses a whole upload for one result without.
func (r *Report) sarifLocation(at *pb.SourceLocation) sarifLocation {
	location := sarifLocation{Physical: sarifPhysicalLocation{
		Artifact: sarifArtifact{URI: fileURI(r.somePath(at))},
		Region:   sarifRegion{StartLine: max(at.GetLine(), 1), StartColumn: max(at.GetColumn(), 1)},
	}}
	if subject := at.GetSubject(); subject != "" {
		location.Logical = []sarifLogicalLocation{{Name: quote.Printable(subject)}}
	}
	return location
}

// In a SARIF message, [text](target) is a link and {0} a placeholder. A literal brace is doubled (section 3.11.5).
var (
	linkEscaper  = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
	braceEscaper = strings.NewReplacer("{", "{{", "}", "}}")
)

func sarifText(lines ...string) sarifMessage {
	for i, line := range lines {
		lines[i] = quote.Printable(line)
	}
	text := strings.Join(lines, "\n")
	if strings.Contains(text, "](") {
		text = linkEscaper.Replace(text)
	}
	return sarifMessage{braceEscaper.Replace(text)}
}

func fileURI(name string) string {
	if filepath.IsAbs(filepath.FromSlash(name)) {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(name, "/")}).String()
	}
	return strings.ReplaceAll((&url.URL{Path: name}).EscapedPath(), ":", "%3A")
}
