// Package contract holds the protos' descriptors with their comments, which the generated code lacks.
package contract

import (
	_ "embed"
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
)

// descriptorSet is written by `make generate`, with each file after those that it imports.
//
//go:embed descriptors.binpb
var descriptorSet []byte

var commented = sync.OnceValue(func() *protoregistry.Files {
	set := &descriptorpb.FileDescriptorSet{}
	files := &protoregistry.Files{}
	if err := proto.Unmarshal(descriptorSet, set); err != nil {
		panic(err)
	}
	for _, described := range set.GetFile() {
		file, err := protodesc.NewFile(described, overlay{files})
		if err == nil {
			err = files.RegisterFile(file)
		}
		if err != nil {
			panic(err)
		}
	}
	return files
})

// Resolver finds the contract's descriptors with their comments, and any other that is linked in.
type Resolver struct{}

// FindFileByPath implements protodesc.Resolver.
func (Resolver) FindFileByPath(path string) (protoreflect.FileDescriptor, error) {
	return overlay{commented()}.FindFileByPath(path)
}

// FindDescriptorByName implements protodesc.Resolver.
func (Resolver) FindDescriptorByName(name protoreflect.FullName) (protoreflect.Descriptor, error) {
	return overlay{commented()}.FindDescriptorByName(name)
}

// overlay puts some files before the global ones.
type overlay struct{ files *protoregistry.Files }

func (o overlay) FindFileByPath(path string) (protoreflect.FileDescriptor, error) {
	if file, err := o.files.FindFileByPath(path); err == nil {
		return file, nil
	}
	return protoregistry.GlobalFiles.FindFileByPath(path)
}

func (o overlay) FindDescriptorByName(name protoreflect.FullName) (protoreflect.Descriptor, error) {
	if descriptor, err := o.files.FindDescriptorByName(name); err == nil {
		return descriptor, nil
	}
	return protoregistry.GlobalFiles.FindDescriptorByName(name)
}
