# The Python stubs and the API reference, which need only the development environment. `make proto` runs this.
version: v2
plugins:
  - protoc_builtin: python
    # grpcio-tools has its gRPC generator inside its protoc, where buf cannot name it as a plugin.
    protoc_path: [python, -m, grpc_tools.protoc, --grpc_python_out=clients/python]
    out: clients/python
  - local: protoc-gen-mypy
    out: clients/python
    opt: quiet
  - local: protoc-gen-mypy_grpc
    out: clients/python
    opt: quiet
  - local: [python, -m, reference]
    out: docs
    strategy: all
