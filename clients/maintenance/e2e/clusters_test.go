package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// namespace is that of the shipped kustomization.
const namespace = "shoot--project--name"

// apiServer is one cluster, with an administrator's client.
type apiServer struct {
	client.WithWatch
	environment *envtest.Environment
	// admin and restricted are kubeconfig files. The latter is the shipped ServiceAccount's.
	admin, restricted string
}

// landscape is a control cluster and a shoot.
type landscape struct{ control, shoot *apiServer }

func startLandscape(t testing.TB) *landscape {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Skip("KUBEBUILDER_ASSETS is not set")
	}
	log.SetLogger(logr.Discard())
	l := &landscape{startAPIServer(t, "testdata"), startAPIServer(t)}
	l.control.kubectl(t, "create", "namespace", namespace)
	l.control.kubectl(t, "label", "namespace", namespace, "pod-security.kubernetes.io/warn=restricted")
	l.control.install(t, "control", namespace)
	l.shoot.install(t, "shoot", "kube-system")
	return l
}

func startAPIServer(t testing.TB, definitions ...string) *apiServer {
	s := &apiServer{environment: &envtest.Environment{CRDDirectoryPaths: definitions, UseExistingCluster: new(false)}}
	server := s.environment.ControlPlane.GetAPIServer()
	server.CertDir = t.TempDir() // so that tokens outlive a restart
	server.Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none").
		Set("shutdown-watch-termination-grace-period", "1s")
	config, err := s.environment.Start()
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, s.environment.Stop()) })
	s.WithWatch, err = client.NewWithWatch(config, client.Options{})
	testkit.Must(t, err)
	s.admin = testkit.WriteFile(t, "admin", string(s.environment.KubeConfig))
	return s
}

func (s *apiServer) kubectl(t testing.TB, args ...string) string {
	t.Helper()
	args = append([]string{"--kubeconfig", s.admin, "--cache-dir", filepath.Join(filepath.Dir(s.admin), "cache")}, args...)
	output, err := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl"), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("kubectl %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (s *apiServer) install(t testing.TB, kustomization, accountNamespace string) {
	s.kubectl(t, "apply", "--validate=strict", "--warnings-as-errors", "-k", testkit.Path("deploy", "maintenance", kustomization))
	config, err := clientcmd.LoadFromFile(s.admin)
	testkit.Must(t, err)
	for _, user := range config.AuthInfos {
		user.ClientCertificateData, user.ClientKeyData = nil, nil
		user.Token = s.kubectl(t, "create", "token", "plumbline-maintenance", "--namespace", accountNamespace)
	}
	s.restricted = filepath.Join(t.TempDir(), "kubeconfig")
	testkit.Must(t, clientcmd.WriteToFile(*config, s.restricted))
}

// whileDown stops the API server for as long as a function runs.
func (s *apiServer) whileDown(t testing.TB, meanwhile func()) {
	server := s.environment.ControlPlane.GetAPIServer()
	authentication := server.Authn
	server.Authn = nil // stopping would otherwise forget the administrator
	testkit.Must(t, server.Stop())
	server.Authn = authentication
	meanwhile()
	testkit.Must(t, server.Start())
}
