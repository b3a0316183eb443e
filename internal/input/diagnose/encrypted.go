package diagnose

import (
	"bytes"
	"regexp"
)

// encryptionTools are those that teams keep a repository's secrets with.
var encryptionTools = []struct {
	name    string
	mark    *regexp.Regexp
	decrypt string
}{
	{"git-crypt", regexp.MustCompile(`\A\x00GITCRYPT\x00`), "git-crypt unlock"},
	{"Ansible Vault", regexp.MustCompile(`\A\$ANSIBLE_VAULT;`), "ansible-vault decrypt FILE"},
	{"SOPS", regexp.MustCompile(`"mac"\s*:\s*"ENC\[AES256_GCM,`), "sops --decrypt --in-place FILE"},
	{"age", regexp.MustCompile(`\A(age-encryption\.org/|-----BEGIN AGE )`), "age --decrypt FILE"},
	{"PGP", regexp.MustCompile(`\A-----BEGIN PGP MESSAGE`), "gpg --decrypt FILE"},
}

// Encrypted explains a file that is encrypted; nil if it is not.
func Encrypted(text []byte) *Diagnosis {
	for _, tool := range encryptionTools {
		if tool.mark.Match(bytes.TrimSpace(text)) {
			return &Diagnosis{
				Problem: "it is encrypted with " + tool.name,
				Remedy: "Run `" + tool.decrypt + "` before the check, and don't commit the result. " +
					"If it sets nothing that a cluster depends on, list it under exclude in .plumbline.yaml.",
			}
		}
	}
	return nil
}
