package diagnose

import "testing"

func TestPromptsAreKnownWhateverTheCommand(t *testing.T) {
	for _, line := range []string{
		"$ k get shoot pear -o yaml",
		"$ kgn",
		"% ./show.sh",
		"> tf show -json",
		"\n❯ k get nodes",
		"me@host:~/infra$ k get nodes",
		"me@host infra % k get nodes",
		"root@host:/# k get nodes",
		"[me@host infra]$ k get nodes",
		"(venv) me@host:~$ KUBECONFIG=x k get nodes",
		"bash-5.2$ k get nodes",
		"bash-5.2# k get nodes",
		"/ # k get nodes",
		"host:infra me$ k get nodes",
		"~/infra (main) $ k get nodes",
		"➜  infra git:(main) ✗ k get nodes",
		"infra on main\n❯ k get nodes",
		`PS C:\infra> k get nodes`,
		`C:\infra>k get nodes`,
		"some odd prompt of mine > kubectl get nodes",
	} {
		if !startsWithPrompt([]byte(line + "\nkind: Node\n")) {
			t.Errorf("%q is not taken for a prompt", line)
		}
	}
}

func TestOtherFirstLinesAreNoPrompts(t *testing.T) {
	for _, line := range []string{
		"# k get nodes",
		"%YAML 1.2",
		"description: > folded",
		"price: 5 $ each",
		"owner: me@example.com # the on-call",
		"me@example.com: admin # the on-call",
		"- a > b",
		"$schema: https://example.com",
		`{"prompt": "$ k get nodes"}`,
		`["$ k get nodes"]`,
		"count = a % b",
		"title: Home » Nodes",
		"help: |\n  ❯ k get nodes",
	} {
		if startsWithPrompt([]byte(line + "\nkind: Node\n")) {
			t.Errorf("%q is taken for a prompt", line)
		}
	}
}
