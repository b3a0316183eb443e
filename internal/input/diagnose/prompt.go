package diagnose

// Output that was copied from a terminal together with its command.

import (
	"regexp"
	"strings"
)

// prompts are the usual forms of a prompt, up to the command. Since any command may follow, none of them can be the
// start of YAML, JSON or HCL.
var prompts = []string{
	`[$%>❯λ] +`,
	// [me@host infra]$
	`\[[^\]\n"]*\] ?[$%>#] +`,
	// me@host:~/infra$ and me@host infra %
	`[\w.-]+@\S*( \S+){0,3}?( ?[$%>]|#) +`,
	// bash-5.2$, ~/infra (main) $ and host:infra me$
	`([\w.-]+:)?[\w.~/][\w.~/-]*( (git:)?\([^)\n]*\)| [\w.-]+)? ?[$%>] +`,
	// Root's, in a container. A lone # begins a comment.
	`(ba|z)?sh-[\d.]+# +|[~/][\w./-]* # +`,
	// PowerShell and cmd.
	`(PS [^\n>]*|[A-Z]:\\[^\n>]*)> *`,
	// Themes, some of which take two lines.
	`➜ +|[^\n:#"]*❯ +|[^\n]*\n(❯|[└╰]─*[$%>#]) +`,
}

var (
	// anyCommand allows for the name of an environment before the prompt, as in "(venv) $".
	anyCommand = regexp.MustCompile(`\A\s*(\([^)\n]*\) +)*(` + strings.Join(prompts, "|") + `)[A-Za-z_./~]`)
	// knownCommand takes almost anything for a prompt, because the command shows that it is one.
	knownCommand = regexp.MustCompile(
		`\A\s*[^\n#{]{0,80}[$%>❯➜] +(\w+=\S+ +)*(terraform|tofu|terragrunt|kubectl|kops|aws|gcloud|cat) `)
)

func startsWithPrompt(text []byte) bool {
	start := text[:min(len(text), 1<<10)]
	return anyCommand.Match(start) || knownCommand.Match(start)
}

// shellPrompt explains a file that begins with a prompt; nil for any other.
func shellPrompt(text []byte) *Diagnosis {
	if !startsWithPrompt(text) {
		return nil
	}
	return &Diagnosis{
		At:      firstLine,
		Problem: "it begins with a shell prompt and the command that was typed there",
		Remedy:  "Delete that line, and keep only what the command printed.",
	}
}
