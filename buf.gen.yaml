# The SDKs other than Python's. `make sdks` installs these plugins and runs them.
version: v2
managed:
  enabled: true
  disable:
    - { file_option: objc_class_prefix }
    - { file_option: php_namespace }
    - { file_option: php_metadata_namespace }
    - { file_option: ruby_package }
  override:
    - { file_option: go_package, value: shelfcast/client/shelfcastv1 }
    - { file_option: java_package, value: shelfcast.v1 }
    - { file_option: java_multiple_files, value: false }
plugins:
  - protoc_builtin: java
    out: clients/java/src/main/java
  - local: grpc_java_plugin
    out: clients/java/src/main/java
  - local: protoc-gen-go
    out: clients/go
    opt: module=shelfcast/client
  - local: protoc-gen-go-grpc
    out: clients/go
    opt: module=shelfcast/client
  - local: protoc-gen-es
    out: clients/typescript/src
    # Node runs these files as they are.
    opt: [target=ts, import_extension=ts, erasable_syntax=true]
  - protoc_builtin: csharp
    out: clients/csharp/Shelfcast.Client
  - local: grpc_csharp_plugin
    out: clients/csharp/Shelfcast.Client
    opt: no_server
