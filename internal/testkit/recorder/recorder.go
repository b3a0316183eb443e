// Package recorder is the real service behind a gRPC server that writes down every file that arrives.
package recorder

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"path"
	"sync"

	"google.golang.org/grpc"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
)

// Arrival is one file of one request. The record has each as a line of JSON.
type Arrival struct {
	Name string `json:"name"`
	// Data is nil if the file was only listed.
	Data           []byte `json:"data"`
	RepositoryPath string `json:"repositoryPath"`
	// Part is one of the constants below.
	Part        string `json:"part"`
	IsUnchanged bool   `json:"unchanged"`
	KopsVersion string `json:"kopsVersion"`
}

// The parts of requests in which a file can arrive.
const (
	InQuestion = "question"
	InFiles    = "files"
	InBase     = "base"
)

// Start serves on loopback until stop is called. A greedy server asks for files that no check needs.
func Start(record io.Writer, isGreedy bool) (address string, stop func(), err error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	r := &recorder{encoder: json.NewEncoder(record), isGreedy: isGreedy}
	server := grpc.NewServer(grpc.UnaryInterceptor(r.intercept))
	pb.RegisterDecisionServiceServer(server, service.New(limit.Local()))
	go func() { _ = server.Serve(listener) }() // a failure shows in the calls
	return listener.Addr().String(), server.Stop, nil
}

type recorder struct {
	mutex    sync.Mutex
	encoder  *json.Encoder
	isGreedy bool
}

func (r *recorder) intercept(
	ctx context.Context, request any, _ *grpc.UnaryServerInfo, handler grpc.UnaryHandler,
) (any, error) {
	var files []*pb.InputFile
	if withFiles, takesFiles := request.(interface{ GetFiles() []*pb.InputFile }); takesFiles {
		files = withFiles.GetFiles()
	}
	part := InFiles
	if _, isQuestion := request.(*pb.ListNeededFilesRequest); isQuestion {
		part = InQuestion
	}
	check, _ := request.(*pb.CheckRequest)
	if err := errors.Join(r.record(part, files), r.record(InBase, check.GetBase().GetFiles())); err != nil {
		return nil, err
	}
	reply, err := handler(ctx, request)
	if needed, isAnswer := reply.(*pb.ListNeededFilesResponse); isAnswer && err == nil && r.isGreedy {
		askForMore(needed, files)
	}
	return reply, err
}

func (r *recorder) record(part string, files []*pb.InputFile) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, f := range files {
		arrival := Arrival{
			Name:           f.GetName(),
			RepositoryPath: f.GetRepositoryPath(),
			Part:           part,
			IsUnchanged:    f.GetUnchanged(),
			KopsVersion:    f.GetOptions().GetKopsVersion(),
		}
		if _, hasData := f.GetContent().(*pb.InputFile_Data); hasData {
			arrival.Data = append([]byte{}, f.GetData()...)
		}
		if err := r.encoder.Encode(arrival); err != nil {
			return err
		}
	}
	return nil
}

// askForMore names files of testdata/walk, from each folder of the request.
func askForMore(reply *pb.ListNeededFilesResponse, files []*pb.InputFile) {
	for _, f := range files {
		folder := path.Dir(f.GetName())
		for _, module := range []string{"../secrets", "../secrets/keys.json", "../beside", "../remote"} {
			reply.Modules = append(reply.Modules, &pb.NeededModule{Caller: folder, Path: module})
		}
		patterns := []string{
			"*", ".*", ".env", "*.json", "*/*", "../*/*", "../secrets/*", "../secrets/keys.json", "../secrets/prod.vars",
			"terraform.tfstate", "mise.toml", "../../../go.mod", "../../../.git/HEAD",
		}
		for _, pattern := range patterns {
			reply.Files = append(reply.Files, &pb.NeededFile{Reader: f.GetName(), Pattern: pattern})
		}
		states := []string{
			"../secrets/keys.json", "../secrets/prod.vars", "../remote/terraform.tfstate", "../remote/pulled.json",
			"terraform.tfstate.backup", ".terraform/terraform.tfstate", "terraform.tfstate", "../secrets",
		}
		for _, state := range states {
			reply.States = append(reply.States,
				&pb.NeededState{Root: folder, Path: state},
				&pb.NeededState{Root: "remote", Path: state},
			)
		}
	}
}
