package release

import pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"

// Used is the release that an object is judged for, and how it became known. Its zero stands for none.
type Used struct {
	Text   string
	Origin pb.ReleaseOrigin
}

// Assumed returns a release that nothing states.
func Assumed(v Version) Used { return Used{v.String(), pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED} }

// OrOption returns the release that an option names, if it names one.
func (u Used) OrOption(option string) Used {
	if option != "" {
		return Used{option, pb.ReleaseOrigin_RELEASE_ORIGIN_OPTION}
	}
	return u
}

// IsAssumed reports whether nothing states the release.
func (u Used) IsAssumed() bool { return u.Origin == pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED }

// Stated returns the release as a request names it, which is not at all if it is only assumed.
func (u Used) Stated() string {
	if u.IsAssumed() {
		return ""
	}
	return u.Text
}
