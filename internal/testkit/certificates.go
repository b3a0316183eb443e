package testkit

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Certificate is a key pair in two PEM files.
type Certificate struct {
	CertFile, KeyFile string
	tls.Certificate
}

// NewAuthority returns a self-signed authority. All have one name, so that a client presents even a foreign one's
// certificate.
func NewAuthority(t testing.TB) *Certificate {
	t.Helper()
	return issue(t, &x509.Certificate{
		Subject:               pkix.Name{CommonName: "test authority"},
		IsCA:                  true,
		BasicConstraintsValid: true,
		KeyUsage:              x509.KeyUsageCertSign,
	}, nil)
}

// Issue returns a certificate that serves for a loopback server and for a client.
func (authority *Certificate) Issue(t testing.TB, name string) *Certificate {
	t.Helper()
	return issue(t, &x509.Certificate{
		Subject:     pkix.Name{CommonName: name},
		DNSNames:    []string{"localhost"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}, authority)
}

// ClientConfig trusts the authority, and presents the certificate unless that is nil.
func (authority *Certificate) ClientConfig(own *Certificate) *tls.Config {
	config := &tls.Config{RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
	config.RootCAs.AddCert(authority.Leaf)
	if own != nil {
		config.Certificates = []tls.Certificate{own.Certificate}
	}
	return config
}

func issue(t testing.TB, template *x509.Certificate, authority *Certificate) *Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Must(t, err)
	template.NotBefore = time.Now().Add(-time.Hour)
	template.NotAfter = time.Now().Add(time.Hour)
	parent := template
	signer := any(key)
	if authority != nil {
		parent = authority.Leaf
		signer = authority.PrivateKey
	}
	der, err := x509.CreateCertificate(rand.Reader, template, parent, &key.PublicKey, signer)
	Must(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	Must(t, err)
	c := &Certificate{
		CertFile: WriteFile(t, "tls.crt", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))),
		KeyFile:  WriteFile(t, "tls.key", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}))),
	}
	c.Certificate, err = tls.LoadX509KeyPair(c.CertFile, c.KeyFile)
	Must(t, err)
	return c
}

// WriteFile puts a text in a temporary file and returns its path.
func WriteFile(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}
