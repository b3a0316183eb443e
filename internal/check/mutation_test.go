package check_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

var mutations = flag.Int("mutations", 10, "damaged copies of each Check case")

// Random bytes seldom get past the parser. These files all parse, but their values are of the wrong kinds, or in the wrong places.
func TestWellFormedNonsenseGetsAnAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	oddities, err := structpb.NewList([]any{nil, true, false, 0, -1.5, 1e300, "", "\x1b", []any{}, []any{nil}, []any{[]any{1}}, map[string]any{}, []any{map[string]any{}}})
	testkit.Must(t, err)
	for _, c := range testkit.Cases(t, "Check") {
		if c.Error != "" || len(c.Message(t).(*pb.CheckRequest).GetFiles()) == 0 {
			continue
		}
		for range *mutations {
			req := c.Message(t).(*pb.CheckRequest)
			file := req.GetFiles()[random.IntN(len(req.GetFiles()))]
			documents, _ := document.Open(append([]byte(file.GetText()), file.GetData()...)).Parse(t.Context(), limit.Local())
			all := &structpb.ListValue{}
			for _, doc := range documents {
				all.Values = append(all.Values, doc.Proto())
			}
			values := valuesIn(structpb.NewListValue(all))
			for range 1 + len(values)/25 {
				donors := [][]*structpb.Value{oddities.GetValues(), values}[random.IntN(2)]
				values[random.IntN(len(values))].Kind = proto.CloneOf(donors[random.IntN(len(donors))]).GetKind()
			}
			file.Content = &pb.InputFile_Data{Data: testkit.JSON(t, all)}
			for _, f := range run(t, req).GetFindings() {
				if !isAboutSettings(f) && f.GetLocation().GetFile() == "" || strings.Contains(f.GetMessage()+f.GetRemedy()+f.GetField(), "\x1b") {
					t.Fatalf("%s: %v\n%s", c.Name, f, file.GetData())
				}
			}
		}
	}
}

func valuesIn(v *structpb.Value) []*structpb.Value {
	values := []*structpb.Value{v}
	members := v.GetStructValue().GetFields()
	for _, item := range v.GetListValue().GetValues() {
		values = append(values, valuesIn(item)...)
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		values = append(values, valuesIn(members[key])...)
	}
	return values
}
