# The Python and TypeScript messages and stubs; `make generate` runs this from the repository's root.
# Python's come from Debian's protoc 3.21, because code from a newer one does not import on protobuf 4.
version: v2
clean: true
plugins:
  - local: clients/typescript/node_modules/.bin/protoc-gen-es
    out: clients/typescript/src/gen
    opt: [target=ts, import_extension=js, json_types=true]
  - protoc_builtin: python
    out: .cache/python-gen
  - protoc_builtin: pyi
    out: .cache/python-gen
  - local: grpc_python_plugin
    out: .cache/python-gen
