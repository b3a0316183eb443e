package quote

// Secrets holds the texts that Terraform marks as sensitive.
type Secrets map[string]bool

// Mask returns the text, unless it is a secret.
func (s Secrets) Mask(text string) string {
	if s[text] {
		return Sensitive
	}
	return text
}

// Value is the function of that name, unless the text is a secret.
func (s Secrets) Value(text string) string {
	if s[text] {
		return Sensitive
	}
	return Value(text)
}
