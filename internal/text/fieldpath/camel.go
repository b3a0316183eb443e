package fieldpath

import "strings"

// Camel spells a name of Terraform's in lowerCamel. It undoes Snake.
func Camel(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words[1:] {
		if word != "" {
			words[i+1] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}
