package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// namespace is the control namespace of the shipped kustomization.
const namespace = "shoot--project--name"

// landscape is a control cluster and a shoot, with the shipped manifests applied to both.
type landscape struct {
	control *apiServer
	shoot   *apiServer
}

// apiServer is one cluster, with an administrator's client.
type apiServer struct {
	client.WithWatch
	server *envtest.APIServer
	// adminKubeconfig is the path of the administrator's kubeconfig.
	adminKubeconfig string
	// accountKubeconfig is the path of the shipped ServiceAccount's kubeconfig.
	accountKubeconfig string
}

func startLandscape(t testing.TB) *landscape {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Skip("KUBEBUILDER_ASSETS is not set")
	}
	control := startAPIServer(t, filepath.Join("testdata", "machines.yaml"))
	control.kubectl(t, "create", "namespace", namespace)
	control.kubectl(t, "label", "namespace", namespace, "pod-security.kubernetes.io/warn=restricted")
	control.install(t, "control", namespace)

	shoot := startAPIServer(t)
	shoot.install(t, "shoot", "kube-system")
	return &landscape{control: control, shoot: shoot}
}

func startAPIServer(t testing.TB, resourceDefinitions ...string) *apiServer {
	environment := &envtest.Environment{
		CRDDirectoryPaths:        resourceDefinitions,
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: patience},
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: patience,
		ControlPlaneStopTimeout:  patience,
	}
	server := environment.ControlPlane.GetAPIServer()
	server.Path = filepath.Join(t.TempDir(), "kube-apiserver")
	launcher := testkit.Path("clients", "maintenance", "e2e", "testdata", "kube-apiserver.sh")
	testkit.Must(t, os.Symlink(launcher, server.Path))
	// A folder of our own keeps the keys, so that tokens outlive a restart.
	server.CertDir = t.TempDir()
	server.Configure().
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("shutdown-watch-termination-grace-period", "1s")

	config, err := environment.Start()
	testkit.Must(t, err)
	t.Cleanup(func() {
		testkit.Must(t, environment.Stop())
	})
	admin, err := client.NewWithWatch(config, client.Options{})
	testkit.Must(t, err)
	return &apiServer{
		WithWatch:       admin,
		server:          server,
		adminKubeconfig: testkit.WriteFile(t, "admin", string(environment.KubeConfig)),
	}
}

// kubectl runs it as the administrator, and returns its output.
func (s *apiServer) kubectl(t testing.TB, args ...string) string {
	t.Helper()
	program := filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl")
	cacheFolder := filepath.Join(filepath.Dir(s.adminKubeconfig), "cache")
	args = append([]string{"--kubeconfig", s.adminKubeconfig, "--cache-dir", cacheFolder}, args...)
	output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("kubectl %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// install applies a shipped kustomization, and writes a kubeconfig for its ServiceAccount.
func (s *apiServer) install(t testing.TB, kustomization, accountNamespace string) {
	folder := testkit.Path("deploy", "maintenance", kustomization)
	s.kubectl(t, "apply", "--validate=strict", "--warnings-as-errors", "-k", folder)
	token := s.kubectl(t, "create", "token", "plumbline-maintenance", "--namespace", accountNamespace)
	s.accountKubeconfig = s.kubeconfigWithToken(t, token)
}

func (s *apiServer) kubeconfigWithToken(t testing.TB, token string) string {
	return editKubeconfig(t, s.adminKubeconfig, func(config *clientcmdapi.Config) {
		for name := range config.AuthInfos {
			config.AuthInfos[name] = &clientcmdapi.AuthInfo{Token: token}
		}
	})
}

// editKubeconfig writes an edited copy of a kubeconfig, and returns its path.
func editKubeconfig(t testing.TB, path string, edit func(*clientcmdapi.Config)) string {
	config, err := clientcmd.LoadFromFile(path)
	testkit.Must(t, err)
	edit(config)
	copyPath := filepath.Join(t.TempDir(), "kubeconfig")
	testkit.Must(t, clientcmd.WriteToFile(*config, copyPath))
	return copyPath
}

// whileDown stops the API server for as long as a function runs. Connections to it are refused.
func (s *apiServer) whileDown(t testing.TB, meanwhile func()) {
	// Stopping would forget the administrator, unless the authentication is put aside.
	authentication := s.server.Authn
	s.server.Authn = nil
	testkit.Must(t, s.server.Stop())
	s.server.Authn = authentication
	meanwhile()
	testkit.Must(t, s.server.Start())
}

// whilePaused freezes the API server for as long as a function runs. Requests to it hang.
func (s *apiServer) whilePaused(t testing.TB, meanwhile func()) {
	text, err := os.ReadFile(s.server.Path + ".pid")
	testkit.Must(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	testkit.Must(t, err)
	testkit.Must(t, syscall.Kill(pid, syscall.SIGSTOP))
	defer func() {
		testkit.Must(t, syscall.Kill(pid, syscall.SIGCONT))
	}()
	meanwhile()
}
