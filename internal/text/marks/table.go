package marks

// The table itself. `make generate` copies it into the Python and TypeScript clients.
//
// Its patterns use only what Go, Python and JavaScript read alike, and no flags. Most begin with a literal, which lets
// Go skip through a large file, and the rarest of a mark's patterns comes first.
// None can backtrack far.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Shared is the table that every client applies.
var Shared = Table{
	SkippedFolders: []string{".git", tfname.DataFolder, ".terragrunt-cache", "node_modules"},
	SettingsFile:   ".plumbline.yaml",
	LockFile:       ".terraform.lock.hcl",
	DataFolder:     tfname.DataFolder,
	ChartFile:      "Chart.yaml",
	BesideSource:   []string{tfname.ModuleManifest, tfname.SelectedWorkspace},
	UnitFile:       tfname.Unit,
	ToolFiles:      []string{".tool-versions", "mise.toml", ".mise.toml"},

	YAMLName:       `\.[yY][aA]?[mM][lL]$`,
	JSONName:       `\.[jJ][sS][oO][nN]$`,
	SourceName:     `^[^.].*\.(tf|tofu)(\.json)?$`,
	VariablesName:  `(^[^.].*|\.auto)\.tfvars$|\.tfvars\.json$`,
	StateName:      `^[^.].*\.tfstate(\.json)?$`,
	IncludedName:   `\.hcl$`,
	UsualStatePath: `^(terraform\.tfstate\.d/[^/]+/)?terraform\.tfstate$`,

	DocumentStart: `\n(---|\.\.\.)[ \t\r\n]`,
	Marks: map[string][]Mark{
		"isSecret":        slices.Concat(isSecret, isSecretOfOurGroups),
		"holdsSecret":     holdsSecret,
		"holdsCredential": slices.Concat(isSecret, isSecretOfOurGroups, holdsSecret, holdsState),
		"isOtherKind":     slices.Concat(isOtherKind, isOtherKindByItsName),
		"isCutInOurGroup": isCutInOurGroup,
		"isPlan":          isPlan,
		"isWholeJSON":     {{All: []Pattern{jsonStart, `\}\s*$`}}},
		"readsFiles":      {{All: []Pattern{`file\w*\s*\(`}}},
		"lacksItsStart":   lacksItsStart,
		"isState":         isState,
		"holdsState":      holdsState,
		"isOurObject":     {{All: []Pattern{`\nkind` + is + ourKinds}, None: []Pattern{`\nitems:`, extensionVersion}}},
		"holdsOurObject":  holdsOurObject,
		"showsOurs":       slices.Concat(showsKops, showsGardener, showsCloud, showsTerraform),
		"namesCluster":    namesCluster,
		"hidesItsModule":  hidesItsModule,
		"isOnlyLikeOurs":  slices.Concat(failedPlan, damagedBlock(nthKey), damagedBlock(linuxKey)),
		"namesPassword":   namesPassword,
	},
	Rules: []Rule{
		// A Secret's values may mention anything, so only a second object at its own level counts.
		{Needs: []string{"isSecret", "holdsOurObject"}, Kind: Mixed},
		{Needs: []string{"isSecret", "isCutInOurGroup"}, Kind: Mixed},
		{Needs: []string{"isSecret"}, Kind: Secret},
		// These are needed whatever is written in them.
		{Needs: []string{"isPlan"}, Kind: Ours},
		{Needs: []string{"isState"}, Kind: State},
		{Needs: []string{"isOurObject", "showsOurs"}, Kind: Ours},
		{Needs: []string{"isOtherKind", "isCutInOurGroup"}, Kind: Damaged},
		{Needs: []string{"isOtherKind"}, Kind: Other},
		{Needs: []string{"holdsSecret", "showsOurs"}, Kind: Mixed},
		{Needs: []string{"holdsSecret"}, Kind: Other},
		{Needs: []string{"holdsState"}, Kind: State},
		// A check could only call this unreadable, and it does that without the text too.
		{Needs: []string{"isOnlyLikeOurs", "namesPassword"}, Kind: Mixed},
		{Needs: []string{"showsOurs"}, Kind: Ours},
		{Needs: []string{"lacksItsStart"}, Kind: Damaged},
	},
	ModulePath:   `(?:source|"Dir)"?\s*[=:]\s*"((?:\.\.?|\.terraform)(?:[/\\][^"\n]*)?)"`,
	KopsRelease:  kopsRelease,
	TableHeading: tableHeading,

	Placeholders:      []string{"}", "%s", "*"},
	MostMatches:       1000,
	MostNeededFiles:   10_000,
	LargestNeededFile: 4 << 20,

	Texts: Texts{
		NotOurs:      "nothing that Plumbline judges",
		ModeOff:      "it is Terraform source, a variable file or state, and the Terraform mode is off",
		MixedProblem: "it holds a secret beside what Plumbline judges, so it was not sent",
		MixedRemedy: "Move the secret to a file of its own, or check without a server. " +
			"To send it even so, name the file.",
		BrokenLink:     "a symbolic link that leads nowhere",
		FolderLink:     "a symbolic link to a folder; name it to have it checked",
		OtherLink:      "a symbolic link to something that is not a file",
		LinkOut:        "a symbolic link that leads out of the repository",
		NeededKeptBack: "source reads it, but it is too large, can't be opened or holds a credential",
		Withheld: "plumbline: Terraform's source, variable files and state hold secrets, so they were not sent " +
			"and not checked. Give the Terraform mode standard to send them, " +
			"or off to leave them out without this warning.",
	},
}

// Parts of patterns.
const (
	// colon follows a key, and is stands between a key and its value, in YAML or JSON.
	colon = `["']?\s*:`
	is    = colon + `\s*["']?`

	jsonStart = `^\s*[\[{]\s*[{"]`
	// firstKey is what may stand before a document's first key.
	firstKey = `^(\s|#[^\n]*\n|[\[{"'-])*`
	// itemStart is what kubectl prints before a key of a List's item.
	itemStart = `\n(- |  )`

	ourKinds      = `(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\b`
	ourGroups     = `(kops|machine\.sapcloud\.io)`
	secretKinds   = `(Secret|SecretList|Config)\b`
	ourBareKeys   = `(nodeTerminationHandler|kubeletConfig|currentMasterVersion|selfLink)`
	resourceTypes = `(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)`

	// ourItem is the kind or the group of one of our objects, at most as deep as an item of a List.
	ourItem = `\n[ -]{0,4}(kind` + is + ourKinds + `|apiVersion` + is + ourGroups + `)`
	// nearlyOurGroup allows for a slip of the hand, and ourTellingKeys are keys that only our objects have.
	nearlyOurGroup = `\S{0,20}(k8s\.io\\?/v1alpha|sapcloud)`
	ourTellingKeys = `(etcdClusters|currentStatus|nodeInfo)`
	// A Shoot and its Nodes are known even if their kind is garbled.
	nearlyShoot      = `kind` + is + `([sS][hH]\w{2,4}|\w{1,2}[oO][oO][tT])\b`
	machineNameLabel = `node\.gardener\.cloud\\?/machine-name`

	// Any backslashes are those of a plan that was printed as a JSON string.
	anyPlanKey = `(resource_changes|planned_values)\\*"\s*:`
	// afterKindOfObject is what follows the kind of an object. In a reference to one, its name or uid does.
	afterKindOfObject = `["']?,?\s*("?(metadata|items|spec|status|apiVersion)\b|"?\w*"?[\s:]*$|[#}\]-])`
)

// planKeys are those of which a plan has at least one.
var planKeys = []Pattern{
	`"resource_changes"\s*:`, `"planned_values"\s*:`, `"deferred_changes"\s*:`, `"errored"\s*:`,
}

// ourJSONObject knows one of our objects anywhere in JSON, but not in the text of a string.
var ourJSONObject = append([]Pattern{
	`"kind"\s*:\s*"` + ourKinds + afterKindOfObject, `"apiVersion"\s*:\s*"` + ourGroups,
}, planKeys...)

// isSecret knows a document that is a Kubernetes Secret, a List of those, a kubeconfig or a service account's key.
var isSecret = []Mark{
	{All: []Pattern{`\nkind` + is + secretKinds}},
	{All: []Pattern{`\ncurrent-context:`}},
	{
		All:  []Pattern{`\nitems:`, itemStart + `kind` + is + secretKinds},
		None: []Pattern{ourItem},
	},
	{
		All: []Pattern{
			`^[\s\[{]*"(apiVersion|kind|metadata|data|stringData|type|items|clusters)"`,
			`"(kind|type)"\s*:\s*"(Secret|SecretList|Config|service_account)"`,
		},
		None: ourJSONObject,
	},
}

// holdsSecret knows the same things at any depth. A reference to a Secret, as a Shoot has, has no data.
var holdsSecret = []Mark{
	{All: []Pattern{`Secret`, `kind` + is + `Secret`, `\b(data|stringData)` + colon}},
	{All: []Pattern{`users` + colon, `kind` + is + `Config\b`}},
	{All: []Pattern{`client-key-data`}},
	{All: []Pattern{`private_key` + colon}},
	{All: []Pattern{`PRIVATE KEY-----`}},
	{All: []Pattern{`privateMaterial` + colon}},
	{All: []Pattern{`userData` + colon, `kind` + is + `\w*MachineClass`}},
	{All: []Pattern{`InternalSecret|ShootState`, `kind` + is + `(InternalSecret|ShootState)\b`, `\bdata` + colon}},
}

// namesPassword knows the usual keys of credentials. Files that a check needs have such keys too.
var namesPassword = anyOf([]Pattern{
	`([pP]assword|PASSWORD|[sS]ecret|SECRET|[tT]oken|TOKEN|[aA](ccess|pi)_?[kK]ey|(ACCESS|API)_KEY)` +
		`(` + colon + `|=)[ \t]*["']?[^\s"']`,
	`aws_secret_access_key *= *\w`,
})

// holdsOurObject knows one of our objects at the top of a YAML document, or as an item of a List there.
var holdsOurObject = []Mark{
	{All: []Pattern{`\n(kind` + is + ourKinds + `|` + ourBareKeys + `:)`}},
	{All: []Pattern{`\napiVersion` + is + ourGroups}, None: []Pattern{`\nkind` + is + secretKindsOfOurGroups}},
	{All: []Pattern{`\napiVersion` + is + ourGroups, `\n  ` + keysOfOurSpecs + `:`}},
	{All: []Pattern{`\nitems:`, itemStart + `kind` + is + ourKinds}},
}

// isOtherKind knows Kubernetes objects that are not ours, such as a ConfigMap, whatever their values mention.
var isOtherKind = []Mark{
	{
		All: []Pattern{`\napiVersion: `, `\nkind: `},
		None: []Pattern{
			`\nkind` + is + ourKinds, `\napiVersion` + is + ourGroups, `\nitems:`, `\n` + ourBareKeys + `:`,
			`\napiVersion` + is + nearlyOurGroup, `\n  ` + ourTellingKeys + `:`, nearlyShoot, machineNameLabel,
		},
	},
	{
		All: []Pattern{`\nitems:`, `\nkind: \w*List`, itemStart + `kind: `},
		None: []Pattern{
			ourItem, itemStart + `apiVersion` + is + nearlyOurGroup, `\n    ` + ourTellingKeys + `:`,
			nearlyShoot, machineNameLabel,
		},
	},
	{
		All: []Pattern{`^\s*\{\s*"(apiVersion|kind)"`, `"kind"\s*:\s*"[A-Z]`, `"metadata"\s*:\s*\{\s*"\w`, `\}\s*$`},
		None: append([]Pattern{
			`"apiVersion"\s*:\s*"` + nearlyOurGroup, `"` + ourTellingKeys + `"`, `"items"\s*:\s*\[\s*\]`,
			nearlyShoot, machineNameLabel,
		}, ourJSONObject...),
	},
}

// lacksItsStart knows YAML that begins in the middle of an object, and so may have lost its marks.
var lacksItsStart = []Mark{
	{ // its first line is no key, or is a key with a value that the next line does not fit
		All: []Pattern{`\n +[\w-]+:\s`},
		None: []Pattern{
			`apiVersion:`,
			`^([ \t]*(#[^\n]*)?\n)*([\[{%"'-]|[^\s:#]+:([ \t]*(#[^\n]*)?\n| +[|>&!\[{"']|[^\n]*\n+[^ \n]))`,
		},
	},
	{ // it comes back to a level of indentation that it never had
		All:  []Pattern{`^\n+(\w+:|- \w+: \w[^\n]*)(\n+   [^\n]*)+\n+  \w+:`},
		None: []Pattern{`apiVersion:`},
	},
}

const planName = `(^|[._-])([tT][fF])?[pP][lL][aA][nN]([._-].*)?\.[jJ][sS][oO][nN]$`

// isPlan knows a plan, and the end of one, which is like state.
var isPlan = append(withJSONStart(anyOf(planKeys)),
	Mark{Name: planName, All: []Pattern{`"terraform_version"`}, None: []Pattern{jsonStart, `"lineage"`}},
)

// failedPlan knows what a failed `terraform show` leaves under a plan's name. Whole JSON of another shape is another
// tool's, whatever it is called.
var failedPlan = []Mark{
	{Name: planName, None: []Pattern{`^\s*[\[{]\s*[\[{"\]]`}},
	{Name: planName, None: []Pattern{`[}\]]\s*$`}},
	{Name: planName, All: []Pattern{`"(format_version|terraform_version|@level)"`}},
}

func anyOf(patterns []Pattern) []Mark {
	var marks []Mark
	for _, pattern := range patterns {
		marks = append(marks, Mark{All: []Pattern{pattern}})
	}
	return marks
}

var holdsState = []Mark{
	{All: []Pattern{`"lineage"\s*:`, `"(serial|terraform_version)"\s*:`}},
	{All: []Pattern{`"terraform_version"\s*:`, `"(values|resources)"\s*:`}, None: []Pattern{anyPlanKey, planStart}},
	{All: []Pattern{`"encrypted_data"\s*:`, `"encryption_version"\s*:`}},
}

// planStart is how a plan begins, and state does not. A plan that is cut short may have no other mark.
const planStart = `"terraform_version"\s*:\s*"[^"]*",\s*"variables"`

// stateName is what people call the output of `terraform state pull`.
const stateName = `(^|[._-])(tf)?state([._-].*)?\.json$`

var isState = append(withJSONStart(holdsState),
	// What a failed or interrupted pull leaves: nothing, an error's text, or the start of state.
	Mark{Name: stateName, None: []Pattern{`^\s*(\{|\[\s*[\[{"\]\d])`}},
	Mark{Name: stateName, All: []Pattern{`^\s*\{\s*("?\w*"?[\s:]*|"version"\s*:\s*\d[\s,]*("t[^}]*|"\s*)?)$`}},
	Mark{Name: stateName, All: []Pattern{`^\s*\{\s*("format_version"[^{]*|\}\s*)$`}},
)

func withJSONStart(marks []Mark) []Mark {
	var narrowed []Mark
	for _, mark := range marks {
		mark.All = append([]Pattern{jsonStart}, mark.All...)
		narrowed = append(narrowed, mark)
	}
	return narrowed
}

const (
	nodeListName = `(^|[._-])[nN][oO][dD][eE]([sS]|[_-]?[lL][iI][sS][tT])([._-].*)?\.\w+$`
	// objectsName is what people call the objects that they get from kubectl or kops.
	objectsName = `(^|[._-])([nN]ode|[mM]achine|[sS]hoot|[cC]luster|[iI]nstance[_-]?[gG]roup|ig)` +
		`([_-]?[dD]eployment)?(s|[_-]?[lL]ist)?([._-].*)?\.\w+$`
	// kubectlText is what kubectl prints without `-o yaml`: a table with or without its heading, names, or a description.
	kubectlText = `^\s*((NAMESPACE[ \t]+)?NAME[ \t]+[A-Z]{2}|[\w.-]+ +(Not)?Ready[ ,]|` +
		`(node|machine|shoot)[\w.]*/[\w.-]+\n|Name: +\S+\n+(Roles|Namespace): )`
	nodeTable    = `^\s*NAME +STATUS +ROLES `
	lfsPointer   = `^\s*version https://git-lfs`
	kubectlError = `^\s*(error: |Error from server|Unable to connect to the server|The connection to the server|` +
		`No resources found|[EW]\d{4} \d\d:\d\d)`
)

// These allow for a slip of the hand in either the kind or the apiVersion, as Check does.
var (
	showsKops = append(aloneAtTop(nthKey),
		Mark{All: []Pattern{`nodeTerminationHandler` + colon, `\bspec` + colon}},
		Mark{All: []Pattern{`apiVersion` + is + `([kK][oO][pP][sS]|\w{3,5}\.?k8s\.io\\?/v1alpha[23])`}},
		Mark{All: []Pattern{`kops\.k8s\.io\\?/(v1alpha|cluster` + colon + `)`, `\bspec` + colon}},
		Mark{All: []Pattern{`InstanceGroup`, `kind` + is + `InstanceGroup`}},
		Mark{All: []Pattern{`etcdClusters` + colon}},
	)
	showsGardener = []Mark{
		{All: []Pattern{`apiVersion` + is + `\S{0,10}sapcloud`}},
		{All: []Pattern{`currentStatus` + colon, `[mM]achine`}},
		{All: []Pattern{`kind` + is + `([nN]ode|Shoot)(List)?` + afterKindOfObject}},
		{All: []Pattern{`nodeInfo` + colon, `conditions` + colon}},
		{All: []Pattern{`apiVersion` + is + `core\.gardener\.cloud`, `workers` + colon}},
		{All: []Pattern{`items` + colon + `\s*(\[\s*\]|$)`, `apiVersion` + is + `v1\b`}},
		{All: []Pattern{`apiVersion` + is + `core\.gardener\.cloud`, nearlyShoot}},
		{All: []Pattern{machineNameLabel, `conditions` + colon}, None: []Pattern{`containers` + colon}},
		// What a failed or interrupted kubectl leaves in place of a list of Nodes.
		{Name: nodeListName, All: []Pattern{`^([\s{}\[\]":,-]|apiVersion|v1|items|kind|List|metadata)*\w*\s*$`}},
		{Name: nodeListName, All: []Pattern{kubectlError}},
		{Name: objectsName, All: []Pattern{kubectlText + `|` + lfsPointer}},
		{All: []Pattern{nodeTable}},
	}
	showsCloud = slices.Concat(atTop(`kubeletConfig`), aloneAtTop(linuxKey), []Mark{
		{All: []Pattern{`currentMasterVersion` + colon}},
		{All: []Pattern{`selfLink` + is + `\S{0,300}/nodePools`}},
		{All: []Pattern{`:eks:[^\s"]{0,100}:cluster\\?/`, `\barn` + is + `arn:[a-z-]+:eks:`}},
		{All: []Pattern{firstKey + `cluster` + colon, `\barn` + colon}},
	})
	showsTerraform = slices.Concat(failedPlan, []Mark{
		{All: []Pattern{`resource_changes\\*` + colon}},
		{All: []Pattern{`planned_values\\*` + colon}},
		{All: []Pattern{`format_version` + colon, `terraform_v|deferred_changes|errored`}},
		{All: []Pattern{`type"\s*:\s*"` + resourceTypes + `"`}},
		{All: []Pattern{`\nresource +"` + resourceTypes + `"`}},
		{All: []Pattern{`^\nPK\x03\x04`, `tfplan`}},
	})
)
