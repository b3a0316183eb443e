//go:build !race

// The race detector makes every frame larger.

package decode_test

import (
	"errors"
	"runtime/debug"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/transport/decode"
)

func nestedLists(t *testing.T, depth int) []byte {
	value := structpb.NewNullValue()
	for range depth {
		value = structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{value}})
	}
	observed := &structpb.Struct{Fields: map[string]*structpb.Value{"a": value}}
	data, err := proto.Marshal(&pb.NormalizeKubeletConfigRequest{Observed: observed})
	testkit.Must(t, err)
	return data
}

// The memory budget does not count stack. One that outgrows the maximum ends the test's process.
func TestDeepInputIsRefusedWithinASmallStack(t *testing.T) {
	messages := [][]byte{nestedLists(t, 2500), nestedLists(t, 4900), nestedLists(t, 6000)}
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	done := make(chan struct{})
	go func() { // with a new stack, since encoding the messages has grown the test's own
		defer close(done)
		for _, data := range messages {
			err := decode.Wire(data, &pb.NormalizeKubeletConfigRequest{}, limit.Shared())
			if exceeded, ok := errors.AsType[*limit.Exceeded](err); !ok || exceeded.Flag != limit.NestingFlag {
				t.Errorf("a message of %d bytes: %v", len(data), err)
			}
		}
		for _, text := range []string{
			strings.Repeat("[", 9000),
			strings.Repeat(`{"a":`, 50_000),
			"a: " + strings.Repeat("[", 9000),
			strings.Repeat("- ", 9000),
		} {
			_, err := document.Open([]byte(text)).Parse(t.Context(), limit.Shared())
			if unreadable, ok := errors.AsType[*document.Error](err); !ok || unreadable.Flag != limit.NestingFlag {
				t.Errorf("%.20s: %v", text, err)
			}
		}
	}()
	<-done
}
