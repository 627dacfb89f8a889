version: v2
modules:
  - path: proto
lint:
  # The API reference is made from the comments, so they are required too.
  use: [STANDARD, COMMENT_SERVICE, COMMENT_RPC, COMMENT_FIELD, COMMENT_ONEOF, COMMENT_ENUM_VALUE]
  ignore_only:
    # PushMany streams the very messages of Push.
    RPC_REQUEST_RESPONSE_UNIQUE: [proto/shelfcast/v1/data.proto]
    RPC_REQUEST_STANDARD_NAME: [proto/shelfcast/v1/data.proto]
    RPC_RESPONSE_STANDARD_NAME: [proto/shelfcast/v1/data.proto]
    # An order's statuses are nested in its message, and JSON clients send their names.
    ENUM_VALUE_PREFIX: [proto/shelfcast/v1/replenishment.proto]
