package disruption

// The ways in which providers hold two values equal.

import (
	"maps"
	"path"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
)

// comparison reports whether going from one value to another changes nothing that runs.
type comparison func(before, after *structpb.Value) bool

// comparisons are by their names in the tables.
var comparisons = map[string]comparison{
	"":    isSameValue,
	"set": ofCollections(isSameSet),
	// A name, a path that ends in it, and a self link are the same.
	"link": isSameLink,
	"anyCase": func(before, after *structpb.Value) bool {
		return strings.EqualFold(scalarText(before), scalarText(after))
	},
	// State that an older release wrote has no value.
	"ifStored": func(before, after *structpb.Value) bool { return isEmpty(before) || isSameValue(before, after) },
	"scopes": ofCollections(func(before, after *structpb.Value) bool {
		return slices.Equal(scopesOf(before), scopesOf(after))
	}),
	// A size, such as "/14", stands for any range of that size.
	"rangeOrSize": func(before, after *structpb.Value) bool {
		isSize := strings.HasPrefix(scalarText(after), "/")
		return isSameValue(before, after) || isSize && strings.HasSuffix(scalarText(before), scalarText(after))
	},
	// GKE adds labels of its own.
	"ownLabels": ofCollections(func(before, after *structpb.Value) bool {
		return maps.Equal(ownLabels(before), ownLabels(after))
	}),
	// EKS reports "$Latest" and "$Default" back as a number, so every plan shows that change.
	"templateVersion": func(before, after *structpb.Value) bool {
		return isSameValue(before, after) || strings.HasPrefix(scalarText(after), "$")
	},
	// GKE reports "1.32" back as a whole version, so every plan shows that change.
	"gkeVersion": func(before, after *structpb.Value) bool {
		rest, isPrefix := strings.CutPrefix(scalarText(before), scalarText(after))
		return isPrefix && (rest == "" || rest[0] == '.' || rest[0] == '-')
	},
	// The provider sends nothing for a floor that falls.
	"floor": func(before, after *structpb.Value) bool {
		rise, isKnown := minorsBetween(scalarText(before), scalarText(after))
		return isSameValue(before, after) || isKnown && rise < 0
	},
}

// ofCollections compares a text as it is, since one may stand for a whole collection that is not known.
func ofCollections(isSame comparison) comparison {
	return func(before, after *structpb.Value) bool {
		if before.GetStringValue() != "" || after.GetStringValue() != "" {
			return isSameValue(before, after)
		}
		return isSame(before, after)
	}
}

func isSameValue(before, after *structpb.Value) bool {
	if isZero(before) || isZero(after) {
		return isZero(before) && isZero(after)
	}
	if text := scalarText(before); text != "" {
		return text == scalarText(after)
	}
	return canonical(before) == canonical(after)
}

// isSameLink compares the projects too, if both sides name one.
func isSameLink(before, after *structpb.Value) bool {
	former := projectOf(scalarText(before))
	next := projectOf(scalarText(after))
	isSameProject := former == "" || next == "" || former == next
	return isSameProject && path.Base(scalarText(before)) == path.Base(scalarText(after))
}

// projectOf returns an empty text for a link that names no project.
func projectOf(link string) string {
	_, rest, _ := strings.Cut("/"+link, "/projects/")
	project, _, _ := strings.Cut(rest, "/")
	return project
}

func isSameSet(before, after *structpb.Value) bool { return slices.Equal(setOf(before), setOf(after)) }

func setOf(list *structpb.Value) []string {
	items := canonicalItems(list)
	slices.Sort(items)
	return slices.Compact(items)
}

// losesElement reports whether the first list has an element that the second lacks.
func losesElement(before, after *structpb.Value) bool {
	kept := setOf(after)
	return slices.ContainsFunc(canonicalItems(before), func(item string) bool {
		_, isKept := slices.BinarySearch(kept, item)
		return !isKept
	})
}

func ownLabels(v *structpb.Value) map[string]string {
	labels := map[string]string{}
	for key, value := range asMap(v) {
		if !strings.HasPrefix(key, "goog-") && !isNull(value) {
			labels[key] = scalarText(value)
		}
	}
	return labels
}

// scopeAliases holds the last part of the scope that each alias stands for, where that is not the alias itself.
var scopeAliases = map[string]string{
	"cloud-source-repos":    "source.full_control",
	"cloud-source-repos-ro": "source.read_only",
	"compute-ro":            "compute.readonly",
	"compute-rw":            "compute",
	"logging-write":         "logging.write",
	"monitoring-read":       "monitoring.read",
	"monitoring-write":      "monitoring.write",
	"service-control":       "servicecontrol",
	"service-management":    "service.management.readonly",
	"sql":                   "sqlservice",
	"sql-admin":             "sqlservice.admin",
	"storage-full":          "devstorage.full_control",
	"storage-ro":            "devstorage.read_only",
	"storage-rw":            "devstorage.read_write",
	"trace":                 "trace.append",
	"useraccounts-ro":       "cloud.useraccounts.readonly",
	"useraccounts-rw":       "cloud.useraccounts",
	"userinfo-email":        "userinfo.email",
}

func scopesOf(list *structpb.Value) []string {
	var scopes []string
	for _, item := range list.GetListValue().GetValues() {
		scope := scalarText(item)
		if aliased, isAlias := scopeAliases[scope]; isAlias {
			scope = aliased
		}
		scopes = append(scopes, strings.TrimPrefix(scope, "https://www.googleapis.com/auth/"))
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}
