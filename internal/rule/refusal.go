package rule

// Refusal is the error for a request that cannot be evaluated. A bad configuration is not one:
// that is an answer, with findings.
type Refusal struct {
	// Field is the path from the request's root, in JSON names; empty for the request as a whole.
	Field string
	// Reason continues a sentence that begins with the field. It never repeats the value.
	Reason string
}

// Refuse returns a *Refusal.
func Refuse(field, reason string) error {
	return &Refusal{Field: field, Reason: reason}
}

func (r *Refusal) Error() string {
	if r.Field == "" {
		return r.Reason
	}
	return r.Field + " " + r.Reason
}
