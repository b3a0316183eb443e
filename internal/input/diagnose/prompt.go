package diagnose

// Output that was copied from a terminal together with its command.

import "regexp"

var promptLine = regexp.MustCompile(
	`\A\s*([^\n#{]{0,80}[$%>❯➜]|\S+@\S+#) +(\w+=\S+ +)*(terraform|tofu|terragrunt|kubectl|kops|aws|gcloud|cat) `)

func startsWithPrompt(text []byte) bool { return promptLine.Match(text[:min(len(text), 1<<10)]) }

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
