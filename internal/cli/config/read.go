package config

// The file's format. It is strict: a misspelt key would silently check less, or more, than was meant.

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/text/pathpattern"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// formatVersion is the only format so far, and that of a file which states none.
const formatVersion = "1"

// FailOnValues are the values of failOn and of --fail-on, the default first.
var FailOnValues = []string{"error", "warning", "never"}

var (
	fingerprintForm = regexp.MustCompile(`^[0-9a-f]{12}$`)
	severityValues  = map[string]pb.Severity{
		"error":   pb.Severity_SEVERITY_ERROR,
		"warning": pb.Severity_SEVERITY_WARNING,
		"info":    pb.Severity_SEVERITY_INFO,
	}
)

// reader collects every mistake, so that one run shows them all.
type reader struct{ mistakes []error }

func (r *reader) fail(v *document.Value, reason string) {
	at := v.Position()
	r.mistakes = append(r.mistakes, &document.Error{Position: at, Problem: strings.TrimSpace(v.Path() + " " + reason)})
}

func (c *Config) read(root *document.Value) error {
	r := &reader{}
	if version := root.Get("version"); version.IsSet() && version.Text() != formatVersion {
		r.fail(version, "must be "+formatVersion+"; a later format needs a later Plumbline")
		return r.mistakes[0]
	}
	r.requireMapping(root, "version", "failOn", "exclude", "releases", "severities", "waivers")
	c.FailOn = r.text(root.Get("failOn"))
	if c.FailOn != "" && !slices.Contains(FailOnValues, c.FailOn) {
		r.fail(root.Get("failOn"), "must be one of "+strings.Join(FailOnValues, ", "))
	}
	for _, item := range r.list(root.Get("exclude")) {
		c.exclude = append(c.exclude, r.pattern(item))
	}
	for _, item := range r.list(root.Get("releases")) {
		r.requireMapping(item, "path", "kopsVersion", "awsProviderVersion", "googleProviderVersion", "mcmVersion",
			"instanceGroups", "instanceGroupRoles", "terraform")
		if item.Kind() == document.Mapping {
			options := r.releases(item)
			options.Terraform = r.terraform(item.Get("terraform"), filepath.Dir(c.Path))
			c.releases = append(c.releases, releasesByPath{r.pattern(item.Get("path")), options, c.locationOf(item)})
		}
	}
	c.severities = r.severities(root.Get("severities"))
	for _, item := range r.list(root.Get("waivers")) {
		r.requireMapping(item, "rule", "fingerprint", "subject", "path", "until", "reason")
		if item.Kind() == document.Mapping {
			c.waivers = append(c.waivers, r.waiver(item, c.locationOf(item)))
		}
	}
	for _, duplicate := range root.TakeDuplicates() {
		r.fail(duplicate, "is given twice")
	}
	return errors.Join(r.mistakes...)
}

func (c *Config) locationOf(item *document.Value) *pb.SourceLocation {
	at := item.Position()
	return &pb.SourceLocation{
		File:    walk.Name(c.Path),
		Line:    int32(at.Line),
		Column:  int32(at.Column),
		Subject: item.Path(),
	}
}

func (r *reader) waiver(item *document.Value, location *pb.SourceLocation) *pb.Waiver {
	// An empty path or until is a mistake: left out, they would waive everywhere and for ever.
	ifPresent := func(key string) string {
		if !item.Has(key) {
			return ""
		}
		return r.required(item.Get(key))
	}
	before := len(r.mistakes)
	w := &pb.Waiver{
		Rule:     r.required(item.Get("rule")),
		Subject:  r.text(item.Get("subject")),
		Reason:   r.required(item.Get("reason")),
		Path:     ifPresent("path"),
		Until:    ifPresent("until"),
		Location: location,
	}
	if item.Has("fingerprint") {
		w.Fingerprint = r.fingerprint(item.Get("fingerprint"))
	}
	if refusal, ok := errors.AsType[*rule.Refusal](service.ValidateWaiver(w)); ok && len(r.mistakes) == before {
		r.fail(item.Get(refusal.Field), refusal.Reason)
	}
	return w
}

// fingerprint takes the text as it is written, since YAML reads some unquoted fingerprints as numbers.
func (r *reader) fingerprint(v *document.Value) string {
	text := strings.ToLower(r.required(v))
	if text != "" && !fingerprintForm.MatchString(text) {
		r.fail(v, `must be the twelve hex digits that the finding gives, such as "3fa94c07b2e1"`)
	}
	return text
}

// severities reads a mapping from rules to the severities that their findings get; nil if it is not set.
func (r *reader) severities(v *document.Value) map[string]pb.Severity {
	if !v.IsSet() {
		return nil
	}
	if v.Kind() != document.Mapping {
		r.fail(v, "must be a mapping of rules to error, warning or info")
		return nil
	}
	var known []string
	for _, declared := range rule.All() {
		known = append(known, declared.ID)
	}
	severities := map[string]pb.Severity{}
	for member := range v.Members() {
		if !slices.Contains(known, member.Key()) {
			r.fail(member, "is an unknown rule; "+suggestRule(member.Key(), known))
		}
		severity, isSeverity := severityValues[strings.TrimSpace(member.Text())]
		if !isSeverity {
			r.fail(member, "must be error, warning or info")
		}
		severities[member.Key()] = severity
	}
	return severities
}

func suggestRule(misspelt string, known []string) string {
	if nearest := spelling.Nearest(misspelt, known); nearest != "" {
		return "the nearest is " + nearest
	}
	return "`plumbline rules` lists them"
}

// names reads a list, or one text as the flag does.
func (r *reader) names(v *document.Value) []string {
	if v.Text() != "" {
		return []string{r.text(v)}
	}
	var names []string
	for _, item := range r.list(v) {
		names = append(names, r.required(item))
	}
	return names
}

func (r *reader) releases(item *document.Value) *pb.CheckOptions {
	options := &pb.CheckOptions{
		KopsVersion:           r.text(item.Get("kopsVersion")),
		AwsProviderVersion:    r.text(item.Get("awsProviderVersion")),
		GoogleProviderVersion: r.text(item.Get("googleProviderVersion")),
		McmVersion:            r.text(item.Get("mcmVersion")),
		InstanceGroups:        r.names(item.Get("instanceGroups")),
		InstanceGroupRoles:    r.names(item.Get("instanceGroupRoles")),
	}
	if refusal, ok := errors.AsType[*rule.Refusal](service.ValidateOptions(options)); ok {
		r.fail(item.Get(refusal.Field), refusal.Reason)
	}
	return options
}

// TerraformModes are the values of a mode, and of --terraform-mode.
var TerraformModes = map[string]pb.TerraformMode{
	"standard": pb.TerraformMode_TERRAFORM_MODE_STANDARD,
	"strict":   pb.TerraformMode_TERRAFORM_MODE_STRICT,
	"lenient":  pb.TerraformMode_TERRAFORM_MODE_LENIENT,
	"off":      pb.TerraformMode_TERRAFORM_MODE_OFF,
}

// TerraformModeNames lists them in a sentence.
const TerraformModeNames = "standard, strict, lenient or off"

// terraform reads an entry's Terraform options; nil if it has none. The paths of variable files start at the folder.
func (r *reader) terraform(v *document.Value, folder string) *pb.TerraformOptions {
	if v.IsSet() {
		r.requireMapping(v, "mode", "varFiles", "vars", "workspace", "assumeNew")
	}
	if v.Kind() != document.Mapping {
		return nil
	}
	options := &pb.TerraformOptions{Workspace: r.text(v.Get("workspace")), Vars: map[string]string{}}
	modeName := strings.ToLower(strings.TrimPrefix(r.text(v.Get("mode")), "TERRAFORM_MODE_"))
	mode, isMode := TerraformModes[modeName]
	if !isMode && modeName != "" {
		r.fail(v.Get("mode"), "must be "+TerraformModeNames)
	}
	options.Mode = mode
	assumeNew, isBool := v.Get("assumeNew").Bool()
	if !isBool && v.Get("assumeNew").IsSet() {
		r.fail(v.Get("assumeNew"), "must be true or false")
	}
	options.AssumeNew = assumeNew
	for _, name := range r.names(v.Get("varFiles")) {
		if !filepath.IsLocal(name) {
			r.fail(v.Get("varFiles"), "must name files in or below the folder of this one")
		}
		options.VarFiles = append(options.VarFiles, walk.Name(filepath.Join(folder, name)))
	}
	if vars := v.Get("vars"); vars.IsSet() && vars.Kind() != document.Mapping {
		r.fail(vars, "must be a mapping of names to values")
	}
	for variable := range v.Get("vars").Members() {
		variable.MarkRead()
		options.Vars[variable.Key()] = r.text(variable)
	}
	return options
}

// requireMapping notes a mistake unless the value is a mapping with no other keys than these.
func (r *reader) requireMapping(v *document.Value, keys ...string) {
	if v.Kind() != document.Mapping {
		r.fail(v, fmt.Sprintf("must be a mapping with the keys %s", strings.Join(keys, ", ")))
		return
	}
	for member := range v.Members() {
		if !slices.Contains(keys, member.Key()) {
			r.fail(member, "is an unknown key; the keys here are "+strings.Join(keys, ", "))
		}
	}
}

func (r *reader) list(v *document.Value) []*document.Value {
	if v.IsSet() && v.Kind() != document.List {
		r.fail(v, "must be a list")
	}
	return slices.Collect(v.Items())
}

func (r *reader) text(v *document.Value) string {
	if v.Kind() >= document.List {
		r.fail(v, "must be a string")
	}
	return strings.TrimSpace(v.Text())
}

func (r *reader) required(v *document.Value) string {
	text := r.text(v)
	if text == "" && v.Kind() < document.List {
		r.fail(v, "is required")
	}
	return text
}

func (r *reader) pattern(v *document.Value) string {
	pattern := r.required(v)
	if !pathpattern.IsValid(pattern) {
		r.fail(v, "is not a valid path pattern")
	}
	return pattern
}
