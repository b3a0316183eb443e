package check

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/pathpattern"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Settings is what the caller says about findings, beside the options.
type Settings struct {
	Waivers        []*pb.Waiver
	UnmatchedPaths []*pb.UnmatchedPath
	Severities     map[string]pb.Severity
	// Now is the time by which waivers expire.
	Now time.Time
}

// SettingsOf returns those of a request.
func SettingsOf(req *pb.CheckRequest) Settings {
	return Settings{req.GetWaivers(), req.GetUnmatchedPaths(), req.GetSeverities(), req.GetOptions().GetNow().AsTime()}
}

var fingerprintSyntax = regexp.MustCompile(`^[0-9a-fA-F]{12}$`)

// ValidateWaiver returns the refusal of a waiver that stands at the given path, if it earns one.
func ValidateWaiver(path string, w *pb.Waiver) error {
	_, dateErr := time.Parse(time.DateOnly, w.GetUntil())
	switch {
	case w.GetRule() == "":
		return rule.Refuse(fieldpath.Key(path, "rule"), "is required")
	case strings.TrimSpace(w.GetReason()) == "":
		return rule.Refuse(fieldpath.Key(path, "reason"), "is required: say why the finding is accepted")
	case !pathpattern.IsValid(w.GetPath()):
		return rule.Refuse(fieldpath.Key(path, "path"), "is not a valid path pattern")
	case w.GetFingerprint() != "" && !fingerprintSyntax.MatchString(w.GetFingerprint()):
		return rule.Refuse(fieldpath.Key(path, "fingerprint"), "must be twelve hex digits, as a finding gives them")
	case w.GetUntil() != "" && dateErr != nil:
		return rule.Refuse(fieldpath.Key(path, "until"), "must be a day such as 2027-03-31")
	case strings.Count(w.GetPath(), "{")+strings.Count(w.GetPath(), ",") > mostAlternatives:
		reason := fmt.Sprintf("has more than the limit of %d alternatives", mostAlternatives)
		return rule.Refuse(fieldpath.Key(path, "path"), reason)
	default:
		return cmp.Or(checkLength(fieldpath.Key(path, "reason"), w.GetReason(), longestReason),
			checkLength(fieldpath.Key(path, "path"), w.GetPath(), longestName))
	}
}

func reportUnmatchedPaths(settings Settings, out *reader.Results) {
	for i, unmatched := range settings.UnmatchedPaths {
		f := reader.UnmatchedPath.Finding(fieldpath.Index("unmatchedPaths", i),
			"The path "+quote.Value(unmatched.GetPattern())+" fits no file or folder, so its releases are given to nothing.",
			rule.Say("Correct the path, which starts at the folder of the settings file, or delete the entry."))
		out.ReportAt(f, unmatched.GetLocation())
	}
}

func (s Settings) hasExpired(w *pb.Waiver) bool {
	return w.GetUntil() != "" && w.GetUntil() < s.Now.UTC().Format(time.DateOnly)
}

// applyWaivers takes the path by which waivers know each file, by its name. It returns the waivers that cover anything.
func applyWaivers(settings Settings, paths map[string]string, out *reader.Results) map[*pb.Waiver]bool {
	used := map[*pb.Waiver]bool{}
	if len(settings.Waivers) == 0 {
		return used
	}
	index := newWaiverIndex(slices.DeleteFunc(slices.Clone(settings.Waivers), settings.hasExpired), paths)
	for f := range reader.Each(out, out.Findings) {
		for _, w := range index.covering(f) {
			used[w] = true
			f.WaiverReason = cmp.Or(f.WaiverReason, w.GetReason())
		}
	}
	return used
}

// ReportExpiredWaivers reports the waivers whose last day has passed.
func ReportExpiredWaivers(settings Settings, out *reader.Results) {
	for i, w := range settings.Waivers {
		if settings.hasExpired(w) {
			out.Add(aboutWaiver(reader.ExpiredWaiver, i, w, " ended on "+w.GetUntil()+", and covers nothing.",
				"Fix what it covered and delete it, or give it a later day."))
		}
	}
}

func (inventory *Inventory) reportUnusedWaivers(settings Settings, used map[*pb.Waiver]bool, out *reader.Results) {
	// A waiver may be meant for a root that was not evaluated.
	var untouched, patterns []string
	for _, f := range inventory.files {
		if f.Report.GetDetail() == terraform.Untouched {
			untouched = append(untouched, f.waiverPath())
		}
	}
	for _, w := range settings.Waivers {
		patterns = append(patterns, w.GetPath())
	}
	fitsSeen := pathpattern.FittingAny(patterns, slices.Collect(maps.Values(inventory.waiverPaths)))
	fitsUntouched := pathpattern.FittingAny(patterns, untouched)
	for i, w := range settings.Waivers {
		isForUpgrade := strings.HasPrefix(w.GetRule(), "upgrade/") // only PlanUpgrade can use it
		isUnused := !isForUpgrade && !used[w] && !settings.hasExpired(w) && !w.GetCoversOtherFiles()
		if out.Err() == nil && isUnused && fitsSeen[w.GetPath()] && !fitsUntouched[w.GetPath()] {
			out.Add(aboutWaiver(reader.UnusedWaiver, i, w, " covers no finding in these files.",
				"Delete it if the problem is gone, or correct its rule, subject or path."))
		}
	}
}

func aboutWaiver(r *rule.Rule, index int, w *pb.Waiver, what, remedy string) *reader.Finding {
	f := r.Finding(fieldpath.Index("waivers", index), describeWaiver(w)+what, rule.Say(remedy))
	return &reader.Finding{Finding: *f, Location: w.GetLocation()}
}

func describeWaiver(w *pb.Waiver) string {
	text := "The waiver of " + quote.Value(w.GetRule())
	if w.GetSubject() != "" {
		text += " for " + quote.Value(w.GetSubject())
	}
	if w.GetFingerprint() != "" {
		text += " with the fingerprint " + w.GetFingerprint()
	}
	if w.GetPath() != "" {
		text += " in " + quote.Value(w.GetPath())
	}
	return text
}
