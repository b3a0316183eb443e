package report_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/report"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const marker = "<!-- plumbline-check -->"

// newReport is that of a change to 2 of 41 roots, with no findings yet.
func newReport() *report.Report {
	return &report.Report{
		CheckResponse: &pb.CheckResponse{
			Verdict: pb.Verdict_VERDICT_FAIL,
			Scope:   &pb.ChangeScope{Roots: 41, ChangedRoots: 2},
		},
		Fails: func(f *pb.Finding) bool {
			return f.GetSeverity() == pb.Severity_SEVERITY_ERROR && f.GetWaiverReason() == "" && !f.GetExisting()
		},
		PathInRepository: func(name string) string { return "infra/" + name },
	}
}

func addFinding(r *report.Report, rule string, severity pb.Severity, file string) *pb.Finding {
	f := &pb.Finding{
		Rule:        rule,
		Severity:    severity,
		Message:     "The message of " + rule + ".",
		Remedy:      "The remedy of " + rule + ".",
		Fingerprint: fmt.Sprintf("%012x", len(r.Findings)),
		Location:    &pb.SourceLocation{File: file, Line: 3, Column: 1, Subject: fmt.Sprint("thing.n", len(r.Findings))},
	}
	r.Findings = append(r.Findings, f)
	return f
}

func addHarm(r *report.Report, rule string, severity pb.Severity, harm *pb.Harm) *pb.Finding {
	harm.FindingIndex = int32(len(r.Findings))
	r.Harms = append(r.Harms, harm)
	f := addFinding(r, rule, severity, harm.GetFolder()+"/main.tf")
	f.Remedy += " To accept this one change, add to the waivers in .plumbline.yaml: - {rule: " + rule + "}"
	return f
}

func addRoll(r *report.Report, folder, pool string) (*pb.Finding, *pb.Harm) {
	harm := &pb.Harm{Effect: pb.Effect_EFFECT_ROLL, IsPool: true, Cluster: "shop", Pool: pool, Folder: folder}
	return addHarm(r, "gke/nodes-rolled", pb.Severity_SEVERITY_WARNING, harm), harm
}

func printed(t *testing.T, r *report.Report, format string) string {
	var output strings.Builder
	testkit.Must(t, r.Print(&output, format))
	return output.String()
}

func requireText(t *testing.T, output string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(output, text) {
			t.Errorf("%q is missing from:\n%s", text, output)
		}
	}
}

func TestEachPoolCountsOnceForEachFolderAndEnvironment(t *testing.T) {
	r := newReport()
	addRoll(r, "prod", "web")
	addRoll(r, "prod", "web")
	addRoll(r, "dev", "web")
	_, inOtherEnvironment := addRoll(r, "dev", "web")
	inOtherEnvironment.Environment = "dev/eu.tfvars"
	addRoll(r, "dev", "")
	addRoll(r, "dev", "")
	_, uncertain := addRoll(r, "prod", "batch")
	uncertain.Uncertain = true
	addRoll(r, "prod", "gpu")
	_, replaced := addRoll(r, "prod", "gpu")
	replaced.Effect = pb.Effect_EFFECT_REPLACE
	_, refused := addRoll(r, "prod", "guarded")
	refused.Effect = pb.Effect_EFFECT_DELETE
	refused.Refused = true
	requireText(t, printed(t, r, "text"), "; 1 pool replaced, 5 pools rolled, 1 pool may be rolled, 1 change refused\n")
}

func TestAnExistingFindingFailsNothing(t *testing.T) {
	r := newReport()
	r.Verdict = pb.Verdict_VERDICT_PASS
	addFinding(r, "kubelet/permadiff", pb.Severity_SEVERITY_ERROR, "main.tf").Existing = true
	r.Files = []*pb.FileReport{{Name: "chart.yaml", Status: pb.FileStatus_FILE_STATUS_SKIPPED}}
	const sentences = "2 of 41 Terraform roots changed. 1 finding was there before, and fails nothing.\n"
	for format, want := range map[string]string{
		"text":     sentences + "PASS: 0 errors, 0 warnings\n",
		"github":   sentences,
		"markdown": sentences,
		"gitlab":   "[]",
	} {
		output := printed(t, r, format)
		requireText(t, output, want)
		if strings.Contains(output, "permadiff") || strings.Contains(output, "chart.yaml") {
			t.Errorf("%s lists what is no part of the change:\n%s", format, output)
		}
	}
	requireText(t, printed(t, r, "junit"), `failures="0" errors="0"`, "it was there before the change")
	requireText(t, printed(t, r, "sarif"), `"baselineState": "unchanged"`, `"level": "note"`, `"plumbline/v1": "0000`)
	r.Verbose = true
	requireText(t, printed(t, r, "text"), "main.tf:3:1: error: The message of kubelet/permadiff.", "chart.yaml")
}

func TestAPassByTheChangesOwnSettingsIsSaid(t *testing.T) {
	r := newReport()
	r.PassesByOwnSettings = true
	for _, format := range []string{"text", "github", "markdown"} {
		requireText(t, printed(t, r, format), "that this change brings")
	}
}

func TestReleasesNameTheToolOfADisruption(t *testing.T) {
	r := newReport()
	r.Subjects = []*pb.CheckedSubject{{
		Location:      &pb.SourceLocation{Subject: "InstanceGroup/nodes"},
		Decision:      &pb.Decision{Result: &pb.Decision_Disruption{Disruption: &pb.PlanDisruptionResponse{}}},
		Release:       "1.33.0",
		ReleaseOrigin: pb.ReleaseOrigin_RELEASE_ORIGIN_TOOL_VERSIONS,
	}}
	requireText(t, printed(t, r, "text"), "kOps 1.33.0, from .tool-versions or mise.toml")
}

func TestGitLabGetsAFingerprintForEachEntry(t *testing.T) {
	r := newReport()
	r.Unchecked = "something could not be checked"
	addFinding(r, "kubelet/permadiff", pb.Severity_SEVERITY_ERROR, "main.tf").Fingerprint = "3fa94c07b2e1"
	addFinding(r, "kubelet/permadiff", pb.Severity_SEVERITY_ERROR, "main.tf").Fingerprint = "3fa94c07b2e1"
	var entries []struct {
		Fingerprint, Severity string
		Location              struct{ Path string }
	}
	testkit.Must(t, json.Unmarshal([]byte(printed(t, r, "gitlab")), &entries))
	requireText(t, fmt.Sprint(entries),
		"plumbline-incomplete blocker", "{3fa94c07b2e1 critical {infra/main.tf}} {3fa94c07b2e1-2 critical")
}

func TestMarkdownOfEveryKindOfFinding(t *testing.T) {
	r := newReport()
	r.Unchecked = "something could not be checked"
	_, rolled := addRoll(r, "prod", "web")
	rolled.Cause = `machine_type changes from "e2-medium" to "e2-standard-4"`
	rolled.Environment = "prod/eu.tfvars"
	inModule, uncertain := addRoll(r, "prod", "")
	inModule.Location.File = "modules/pool/main.tf"
	uncertain.Uncertain = true
	addFinding(r, "kubelet/permadiff", pb.Severity_SEVERITY_ERROR, "prod/main.tf")
	addFinding(r, "kubelet/out-of-range", pb.Severity_SEVERITY_ERROR, "prod/main.tf").Existing = true
	addFinding(r, "terraform/not-evaluated", pb.Severity_SEVERITY_WARNING, "dev/main.tf")
	addFinding(r, "terraform/release-assumed", pb.Severity_SEVERITY_INFO, "prod/main.tf")
	addFinding(r, "kubelet/permadiff", pb.Severity_SEVERITY_ERROR, "live/europe-west1/dev/main.tf").WaiverReason = "known"
	addFinding(r, "kubelet/permadiff", pb.Severity_SEVERITY_ERROR, "live/europe-west1/prod/main.tf")
	deleted := &pb.Harm{Effect: pb.Effect_EFFECT_DELETE, Cluster: "staging", Folder: "staging"}
	addHarm(r, "gke/cluster-deleted", pb.Severity_SEVERITY_ERROR, deleted).WaiverReason = "it moves to the new account"
	testkit.Golden(t, "internal/cli/report/testdata/comment.md", printed(t, r, "markdown"))
}

func TestMarkdownSaysFailWhereAWarningFailsTheRun(t *testing.T) {
	r := newReport()
	r.Verdict = pb.Verdict_VERDICT_WARN
	addRoll(r, "prod", "web")
	requireText(t, printed(t, r, "markdown"), "**Plumbline: WARN**: 1 pool rolled;")
	r.Fails = func(*pb.Finding) bool { return true }
	requireText(t, printed(t, r, "markdown"), "**Plumbline: FAIL**: 1 pool rolled;")
}

func TestMarkdownKeepsUsersTextInCode(t *testing.T) {
	code := regexp.MustCompile("<code>[^<]*</code>|`` .*? ``|`[^`]+`")
	for _, text := range []string{
		"@owls", "a|@owls", `a\|@owls`, "`@owls", "@owls`", "``@owls", "```@owls", strings.Repeat("`", 101) + "@owls",
		"\n\n@owls", "\r@owls", "</code></summary><b>@owls", marker + "@owls",
	} {
		r := newReport()
		f, harm := addRoll(r, text, text)
		f.Message = text
		f.Remedy = text
		harm.Cluster = text
		harm.Cause = text
		harm.Environment = text
		waived, _ := addRoll(r, "prod", "web")
		waived.WaiverReason = text
		addFinding(r, "kubelet/permadiff", pb.Severity_SEVERITY_ERROR, text).Message = text
		addFinding(r, "terraform/no-state", pb.Severity_SEVERITY_INFO, text).Message = text
		output := printed(t, r, "markdown")
		for line := range strings.Lines(output) {
			separators := strings.Count(line, "|") - strings.Count(line, `\|`)
			breaksTable := strings.HasPrefix(line, "|") && (separators != 3 || strings.Contains(line, `\\|`))
			if breaksTable || strings.Contains(code.ReplaceAllString(line, ""), "owls") {
				t.Errorf("%q gets out of its code in %s", text, line)
			}
		}
		if strings.Count(output, marker) != 1 {
			t.Errorf("%q forges the marker", text)
		}
	}
}

func TestMarkdownFitsACommentAndSaysWhatWasCut(t *testing.T) {
	for pools, cut := range map[int]string{300: `\d+ folded parts\.`, 3000: `\d+ table rows, \d+ folded parts\.`} {
		r := newReport()
		for i := range pools {
			addRoll(r, "prod", fmt.Sprint("pool-", i))
		}
		addHarm(r, "gke/cluster-deleted", pb.Severity_SEVERITY_ERROR, &pb.Harm{Effect: pb.Effect_EFFECT_DELETE, Cluster: "last"})
		output := printed(t, r, "markdown")
		saysCut := regexp.MustCompile(`Cut to fit a comment:\*\* ` + cut).MatchString(output)
		isWhole := strings.Count(output, "<details>") == strings.Count(output, "</details>")
		if len(output) > 65536 || !saysCut || !isWhole || !strings.HasSuffix(output, marker+"\n") {
			t.Errorf("%d pools give %d bytes, which end in %s", pools, len(output), output[len(output)-400:])
		}
		requireText(t, output, fmt.Sprintf("1 cluster deleted, %d pools rolled", pools), "|---|---|\n| **Deleted**")
	}
}
