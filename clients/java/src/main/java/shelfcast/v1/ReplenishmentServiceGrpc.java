package shelfcast.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * What to buy and move today. Dates are text, YYYY-MM-DD.
 * </pre>
 */
@javax.annotation.Generated(
    value = "by gRPC proto compiler",
    comments = "Source: shelfcast/v1/replenishment.proto")
@io.grpc.stub.annotations.GrpcGenerated
public final class ReplenishmentServiceGrpc {

  private ReplenishmentServiceGrpc() {}

  public static final String SERVICE_NAME = "shelfcast.v1.ReplenishmentService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest,
      shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse> getProposeOrdersMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ProposeOrders",
      requestType = shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest.class,
      responseType = shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest,
      shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse> getProposeOrdersMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest, shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse> getProposeOrdersMethod;
    if ((getProposeOrdersMethod = ReplenishmentServiceGrpc.getProposeOrdersMethod) == null) {
      synchronized (ReplenishmentServiceGrpc.class) {
        if ((getProposeOrdersMethod = ReplenishmentServiceGrpc.getProposeOrdersMethod) == null) {
          ReplenishmentServiceGrpc.getProposeOrdersMethod = getProposeOrdersMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest, shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ProposeOrders"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ReplenishmentServiceMethodDescriptorSupplier("ProposeOrders"))
              .build();
        }
      }
    }
    return getProposeOrdersMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest,
      shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse> getProposeTransfersMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ProposeTransfers",
      requestType = shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest.class,
      responseType = shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest,
      shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse> getProposeTransfersMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest, shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse> getProposeTransfersMethod;
    if ((getProposeTransfersMethod = ReplenishmentServiceGrpc.getProposeTransfersMethod) == null) {
      synchronized (ReplenishmentServiceGrpc.class) {
        if ((getProposeTransfersMethod = ReplenishmentServiceGrpc.getProposeTransfersMethod) == null) {
          ReplenishmentServiceGrpc.getProposeTransfersMethod = getProposeTransfersMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest, shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ProposeTransfers"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ReplenishmentServiceMethodDescriptorSupplier("ProposeTransfers"))
              .build();
        }
      }
    }
    return getProposeTransfersMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.DraftOrdersRequest,
      shelfcast.v1.ReplenishmentProto.DraftOrdersResponse> getDraftOrdersMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "DraftOrders",
      requestType = shelfcast.v1.ReplenishmentProto.DraftOrdersRequest.class,
      responseType = shelfcast.v1.ReplenishmentProto.DraftOrdersResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.DraftOrdersRequest,
      shelfcast.v1.ReplenishmentProto.DraftOrdersResponse> getDraftOrdersMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.DraftOrdersRequest, shelfcast.v1.ReplenishmentProto.DraftOrdersResponse> getDraftOrdersMethod;
    if ((getDraftOrdersMethod = ReplenishmentServiceGrpc.getDraftOrdersMethod) == null) {
      synchronized (ReplenishmentServiceGrpc.class) {
        if ((getDraftOrdersMethod = ReplenishmentServiceGrpc.getDraftOrdersMethod) == null) {
          ReplenishmentServiceGrpc.getDraftOrdersMethod = getDraftOrdersMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ReplenishmentProto.DraftOrdersRequest, shelfcast.v1.ReplenishmentProto.DraftOrdersResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "DraftOrders"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.DraftOrdersRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.DraftOrdersResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ReplenishmentServiceMethodDescriptorSupplier("DraftOrders"))
              .build();
        }
      }
    }
    return getDraftOrdersMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest,
      shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse> getListPurchaseOrdersMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListPurchaseOrders",
      requestType = shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest.class,
      responseType = shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest,
      shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse> getListPurchaseOrdersMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest, shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse> getListPurchaseOrdersMethod;
    if ((getListPurchaseOrdersMethod = ReplenishmentServiceGrpc.getListPurchaseOrdersMethod) == null) {
      synchronized (ReplenishmentServiceGrpc.class) {
        if ((getListPurchaseOrdersMethod = ReplenishmentServiceGrpc.getListPurchaseOrdersMethod) == null) {
          ReplenishmentServiceGrpc.getListPurchaseOrdersMethod = getListPurchaseOrdersMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest, shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListPurchaseOrders"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ReplenishmentServiceMethodDescriptorSupplier("ListPurchaseOrders"))
              .build();
        }
      }
    }
    return getListPurchaseOrdersMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest,
      shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse> getListDraftVersionsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListDraftVersions",
      requestType = shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest.class,
      responseType = shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest,
      shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse> getListDraftVersionsMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest, shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse> getListDraftVersionsMethod;
    if ((getListDraftVersionsMethod = ReplenishmentServiceGrpc.getListDraftVersionsMethod) == null) {
      synchronized (ReplenishmentServiceGrpc.class) {
        if ((getListDraftVersionsMethod = ReplenishmentServiceGrpc.getListDraftVersionsMethod) == null) {
          ReplenishmentServiceGrpc.getListDraftVersionsMethod = getListDraftVersionsMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest, shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListDraftVersions"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ReplenishmentServiceMethodDescriptorSupplier("ListDraftVersions"))
              .build();
        }
      }
    }
    return getListDraftVersionsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.GetDraftingRequest,
      shelfcast.v1.ReplenishmentProto.GetDraftingResponse> getGetDraftingMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetDrafting",
      requestType = shelfcast.v1.ReplenishmentProto.GetDraftingRequest.class,
      responseType = shelfcast.v1.ReplenishmentProto.GetDraftingResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.GetDraftingRequest,
      shelfcast.v1.ReplenishmentProto.GetDraftingResponse> getGetDraftingMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.GetDraftingRequest, shelfcast.v1.ReplenishmentProto.GetDraftingResponse> getGetDraftingMethod;
    if ((getGetDraftingMethod = ReplenishmentServiceGrpc.getGetDraftingMethod) == null) {
      synchronized (ReplenishmentServiceGrpc.class) {
        if ((getGetDraftingMethod = ReplenishmentServiceGrpc.getGetDraftingMethod) == null) {
          ReplenishmentServiceGrpc.getGetDraftingMethod = getGetDraftingMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ReplenishmentProto.GetDraftingRequest, shelfcast.v1.ReplenishmentProto.GetDraftingResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetDrafting"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.GetDraftingRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.GetDraftingResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ReplenishmentServiceMethodDescriptorSupplier("GetDrafting"))
              .build();
        }
      }
    }
    return getGetDraftingMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.SetDraftingRequest,
      shelfcast.v1.ReplenishmentProto.SetDraftingResponse> getSetDraftingMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "SetDrafting",
      requestType = shelfcast.v1.ReplenishmentProto.SetDraftingRequest.class,
      responseType = shelfcast.v1.ReplenishmentProto.SetDraftingResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.SetDraftingRequest,
      shelfcast.v1.ReplenishmentProto.SetDraftingResponse> getSetDraftingMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.SetDraftingRequest, shelfcast.v1.ReplenishmentProto.SetDraftingResponse> getSetDraftingMethod;
    if ((getSetDraftingMethod = ReplenishmentServiceGrpc.getSetDraftingMethod) == null) {
      synchronized (ReplenishmentServiceGrpc.class) {
        if ((getSetDraftingMethod = ReplenishmentServiceGrpc.getSetDraftingMethod) == null) {
          ReplenishmentServiceGrpc.getSetDraftingMethod = getSetDraftingMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ReplenishmentProto.SetDraftingRequest, shelfcast.v1.ReplenishmentProto.SetDraftingResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "SetDrafting"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.SetDraftingRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.SetDraftingResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ReplenishmentServiceMethodDescriptorSupplier("SetDrafting"))
              .build();
        }
      }
    }
    return getSetDraftingMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ExportPlanRequest,
      shelfcast.v1.ReplenishmentProto.ExportPlanResponse> getExportPlanMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ExportPlan",
      requestType = shelfcast.v1.ReplenishmentProto.ExportPlanRequest.class,
      responseType = shelfcast.v1.ReplenishmentProto.ExportPlanResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ExportPlanRequest,
      shelfcast.v1.ReplenishmentProto.ExportPlanResponse> getExportPlanMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ReplenishmentProto.ExportPlanRequest, shelfcast.v1.ReplenishmentProto.ExportPlanResponse> getExportPlanMethod;
    if ((getExportPlanMethod = ReplenishmentServiceGrpc.getExportPlanMethod) == null) {
      synchronized (ReplenishmentServiceGrpc.class) {
        if ((getExportPlanMethod = ReplenishmentServiceGrpc.getExportPlanMethod) == null) {
          ReplenishmentServiceGrpc.getExportPlanMethod = getExportPlanMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ReplenishmentProto.ExportPlanRequest, shelfcast.v1.ReplenishmentProto.ExportPlanResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ExportPlan"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.ExportPlanRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ReplenishmentProto.ExportPlanResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ReplenishmentServiceMethodDescriptorSupplier("ExportPlan"))
              .build();
        }
      }
    }
    return getExportPlanMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static ReplenishmentServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReplenishmentServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReplenishmentServiceStub>() {
        @java.lang.Override
        public ReplenishmentServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReplenishmentServiceStub(channel, callOptions);
        }
      };
    return ReplenishmentServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static ReplenishmentServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReplenishmentServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReplenishmentServiceBlockingStub>() {
        @java.lang.Override
        public ReplenishmentServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReplenishmentServiceBlockingStub(channel, callOptions);
        }
      };
    return ReplenishmentServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static ReplenishmentServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ReplenishmentServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ReplenishmentServiceFutureStub>() {
        @java.lang.Override
        public ReplenishmentServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ReplenishmentServiceFutureStub(channel, callOptions);
        }
      };
    return ReplenishmentServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * What to buy and move today. Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static abstract class ReplenishmentServiceImplBase implements io.grpc.BindableService {

    /**
     * <pre>
     * The order lines to place on the as-of date. Writes nothing.
     * </pre>
     */
    public void proposeOrders(shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getProposeOrdersMethod(), responseObserver);
    }

    /**
     * <pre>
     * The transfers between stores to start on the as-of date. Writes nothing.
     * </pre>
     */
    public void proposeTransfers(shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getProposeTransfersMethod(), responseObserver);
    }

    /**
     * <pre>
     * Brings the drafts in line with the proposal: one per store and supplier, and one per store that
     * sends it goods. It syncs the ERP first, and writes the drafts there. Asking twice, or twice at
     * once, drafts once.
     * </pre>
     */
    public void draftOrders(shelfcast.v1.ReplenishmentProto.DraftOrdersRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.DraftOrdersResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDraftOrdersMethod(), responseObserver);
    }

    /**
     * <pre>
     * The purchase orders and transfers drafted so far, oldest first.
     * </pre>
     */
    public void listPurchaseOrders(shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListPurchaseOrdersMethod(), responseObserver);
    }

    /**
     * <pre>
     * Every version of one draft, with the inputs and the model that it was planned from.
     * </pre>
     */
    public void listDraftVersions(shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListDraftVersionsMethod(), responseObserver);
    }

    /**
     * <pre>
     * How each store drafts by itself, and what its last run did.
     * </pre>
     */
    public void getDrafting(shelfcast.v1.ReplenishmentProto.GetDraftingRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.GetDraftingResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetDraftingMethod(), responseObserver);
    }

    /**
     * <pre>
     * Switches automatic drafting, or stops all drafting. It holds at once for every gateway.
     * </pre>
     */
    public void setDrafting(shelfcast.v1.ReplenishmentProto.SetDraftingRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.SetDraftingResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSetDraftingMethod(), responseObserver);
    }

    /**
     * <pre>
     * The files that `shelfcast plan` writes, in pieces.
     * </pre>
     */
    public void exportPlan(shelfcast.v1.ReplenishmentProto.ExportPlanRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ExportPlanResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getExportPlanMethod(), responseObserver);
    }

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
          .addMethod(
            getProposeOrdersMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest,
                shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse>(
                  this, METHODID_PROPOSE_ORDERS)))
          .addMethod(
            getProposeTransfersMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest,
                shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse>(
                  this, METHODID_PROPOSE_TRANSFERS)))
          .addMethod(
            getDraftOrdersMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ReplenishmentProto.DraftOrdersRequest,
                shelfcast.v1.ReplenishmentProto.DraftOrdersResponse>(
                  this, METHODID_DRAFT_ORDERS)))
          .addMethod(
            getListPurchaseOrdersMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest,
                shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse>(
                  this, METHODID_LIST_PURCHASE_ORDERS)))
          .addMethod(
            getListDraftVersionsMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest,
                shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse>(
                  this, METHODID_LIST_DRAFT_VERSIONS)))
          .addMethod(
            getGetDraftingMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ReplenishmentProto.GetDraftingRequest,
                shelfcast.v1.ReplenishmentProto.GetDraftingResponse>(
                  this, METHODID_GET_DRAFTING)))
          .addMethod(
            getSetDraftingMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ReplenishmentProto.SetDraftingRequest,
                shelfcast.v1.ReplenishmentProto.SetDraftingResponse>(
                  this, METHODID_SET_DRAFTING)))
          .addMethod(
            getExportPlanMethod(),
            io.grpc.stub.ServerCalls.asyncServerStreamingCall(
              new MethodHandlers<
                shelfcast.v1.ReplenishmentProto.ExportPlanRequest,
                shelfcast.v1.ReplenishmentProto.ExportPlanResponse>(
                  this, METHODID_EXPORT_PLAN)))
          .build();
    }
  }

  /**
   * <pre>
   * What to buy and move today. Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class ReplenishmentServiceStub extends io.grpc.stub.AbstractAsyncStub<ReplenishmentServiceStub> {
    private ReplenishmentServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReplenishmentServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReplenishmentServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * The order lines to place on the as-of date. Writes nothing.
     * </pre>
     */
    public void proposeOrders(shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getProposeOrdersMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The transfers between stores to start on the as-of date. Writes nothing.
     * </pre>
     */
    public void proposeTransfers(shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getProposeTransfersMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Brings the drafts in line with the proposal: one per store and supplier, and one per store that
     * sends it goods. It syncs the ERP first, and writes the drafts there. Asking twice, or twice at
     * once, drafts once.
     * </pre>
     */
    public void draftOrders(shelfcast.v1.ReplenishmentProto.DraftOrdersRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.DraftOrdersResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getDraftOrdersMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The purchase orders and transfers drafted so far, oldest first.
     * </pre>
     */
    public void listPurchaseOrders(shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListPurchaseOrdersMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Every version of one draft, with the inputs and the model that it was planned from.
     * </pre>
     */
    public void listDraftVersions(shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListDraftVersionsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * How each store drafts by itself, and what its last run did.
     * </pre>
     */
    public void getDrafting(shelfcast.v1.ReplenishmentProto.GetDraftingRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.GetDraftingResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetDraftingMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Switches automatic drafting, or stops all drafting. It holds at once for every gateway.
     * </pre>
     */
    public void setDrafting(shelfcast.v1.ReplenishmentProto.SetDraftingRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.SetDraftingResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSetDraftingMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The files that `shelfcast plan` writes, in pieces.
     * </pre>
     */
    public void exportPlan(shelfcast.v1.ReplenishmentProto.ExportPlanRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ExportPlanResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getExportPlanMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * <pre>
   * What to buy and move today. Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class ReplenishmentServiceBlockingStub extends io.grpc.stub.AbstractBlockingStub<ReplenishmentServiceBlockingStub> {
    private ReplenishmentServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReplenishmentServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReplenishmentServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * The order lines to place on the as-of date. Writes nothing.
     * </pre>
     */
    public shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse proposeOrders(shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getProposeOrdersMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The transfers between stores to start on the as-of date. Writes nothing.
     * </pre>
     */
    public shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse proposeTransfers(shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getProposeTransfersMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Brings the drafts in line with the proposal: one per store and supplier, and one per store that
     * sends it goods. It syncs the ERP first, and writes the drafts there. Asking twice, or twice at
     * once, drafts once.
     * </pre>
     */
    public shelfcast.v1.ReplenishmentProto.DraftOrdersResponse draftOrders(shelfcast.v1.ReplenishmentProto.DraftOrdersRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getDraftOrdersMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The purchase orders and transfers drafted so far, oldest first.
     * </pre>
     */
    public shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse listPurchaseOrders(shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListPurchaseOrdersMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Every version of one draft, with the inputs and the model that it was planned from.
     * </pre>
     */
    public shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse listDraftVersions(shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListDraftVersionsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * How each store drafts by itself, and what its last run did.
     * </pre>
     */
    public shelfcast.v1.ReplenishmentProto.GetDraftingResponse getDrafting(shelfcast.v1.ReplenishmentProto.GetDraftingRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetDraftingMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Switches automatic drafting, or stops all drafting. It holds at once for every gateway.
     * </pre>
     */
    public shelfcast.v1.ReplenishmentProto.SetDraftingResponse setDrafting(shelfcast.v1.ReplenishmentProto.SetDraftingRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSetDraftingMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The files that `shelfcast plan` writes, in pieces.
     * </pre>
     */
    public java.util.Iterator<shelfcast.v1.ReplenishmentProto.ExportPlanResponse> exportPlan(
        shelfcast.v1.ReplenishmentProto.ExportPlanRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getExportPlanMethod(), getCallOptions(), request);
    }
  }

  /**
   * <pre>
   * What to buy and move today. Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class ReplenishmentServiceFutureStub extends io.grpc.stub.AbstractFutureStub<ReplenishmentServiceFutureStub> {
    private ReplenishmentServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ReplenishmentServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ReplenishmentServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * The order lines to place on the as-of date. Writes nothing.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse> proposeOrders(
        shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getProposeOrdersMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The transfers between stores to start on the as-of date. Writes nothing.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse> proposeTransfers(
        shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getProposeTransfersMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Brings the drafts in line with the proposal: one per store and supplier, and one per store that
     * sends it goods. It syncs the ERP first, and writes the drafts there. Asking twice, or twice at
     * once, drafts once.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ReplenishmentProto.DraftOrdersResponse> draftOrders(
        shelfcast.v1.ReplenishmentProto.DraftOrdersRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getDraftOrdersMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The purchase orders and transfers drafted so far, oldest first.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse> listPurchaseOrders(
        shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListPurchaseOrdersMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Every version of one draft, with the inputs and the model that it was planned from.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse> listDraftVersions(
        shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListDraftVersionsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * How each store drafts by itself, and what its last run did.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ReplenishmentProto.GetDraftingResponse> getDrafting(
        shelfcast.v1.ReplenishmentProto.GetDraftingRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetDraftingMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Switches automatic drafting, or stops all drafting. It holds at once for every gateway.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ReplenishmentProto.SetDraftingResponse> setDrafting(
        shelfcast.v1.ReplenishmentProto.SetDraftingRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSetDraftingMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_PROPOSE_ORDERS = 0;
  private static final int METHODID_PROPOSE_TRANSFERS = 1;
  private static final int METHODID_DRAFT_ORDERS = 2;
  private static final int METHODID_LIST_PURCHASE_ORDERS = 3;
  private static final int METHODID_LIST_DRAFT_VERSIONS = 4;
  private static final int METHODID_GET_DRAFTING = 5;
  private static final int METHODID_SET_DRAFTING = 6;
  private static final int METHODID_EXPORT_PLAN = 7;

  private static final class MethodHandlers<Req, Resp> implements
      io.grpc.stub.ServerCalls.UnaryMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ServerStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ClientStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.BidiStreamingMethod<Req, Resp> {
    private final ReplenishmentServiceImplBase serviceImpl;
    private final int methodId;

    MethodHandlers(ReplenishmentServiceImplBase serviceImpl, int methodId) {
      this.serviceImpl = serviceImpl;
      this.methodId = methodId;
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public void invoke(Req request, io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        case METHODID_PROPOSE_ORDERS:
          serviceImpl.proposeOrders((shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ProposeOrdersResponse>) responseObserver);
          break;
        case METHODID_PROPOSE_TRANSFERS:
          serviceImpl.proposeTransfers((shelfcast.v1.ReplenishmentProto.ProposeTransfersRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ProposeTransfersResponse>) responseObserver);
          break;
        case METHODID_DRAFT_ORDERS:
          serviceImpl.draftOrders((shelfcast.v1.ReplenishmentProto.DraftOrdersRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.DraftOrdersResponse>) responseObserver);
          break;
        case METHODID_LIST_PURCHASE_ORDERS:
          serviceImpl.listPurchaseOrders((shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ListPurchaseOrdersResponse>) responseObserver);
          break;
        case METHODID_LIST_DRAFT_VERSIONS:
          serviceImpl.listDraftVersions((shelfcast.v1.ReplenishmentProto.ListDraftVersionsRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ListDraftVersionsResponse>) responseObserver);
          break;
        case METHODID_GET_DRAFTING:
          serviceImpl.getDrafting((shelfcast.v1.ReplenishmentProto.GetDraftingRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.GetDraftingResponse>) responseObserver);
          break;
        case METHODID_SET_DRAFTING:
          serviceImpl.setDrafting((shelfcast.v1.ReplenishmentProto.SetDraftingRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.SetDraftingResponse>) responseObserver);
          break;
        case METHODID_EXPORT_PLAN:
          serviceImpl.exportPlan((shelfcast.v1.ReplenishmentProto.ExportPlanRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ReplenishmentProto.ExportPlanResponse>) responseObserver);
          break;
        default:
          throw new AssertionError();
      }
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public io.grpc.stub.StreamObserver<Req> invoke(
        io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        default:
          throw new AssertionError();
      }
    }
  }

  private static abstract class ReplenishmentServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    ReplenishmentServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return shelfcast.v1.ReplenishmentProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("ReplenishmentService");
    }
  }

  private static final class ReplenishmentServiceFileDescriptorSupplier
      extends ReplenishmentServiceBaseDescriptorSupplier {
    ReplenishmentServiceFileDescriptorSupplier() {}
  }

  private static final class ReplenishmentServiceMethodDescriptorSupplier
      extends ReplenishmentServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final String methodName;

    ReplenishmentServiceMethodDescriptorSupplier(String methodName) {
      this.methodName = methodName;
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.MethodDescriptor getMethodDescriptor() {
      return getServiceDescriptor().findMethodByName(methodName);
    }
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (ReplenishmentServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new ReplenishmentServiceFileDescriptorSupplier())
              .addMethod(getProposeOrdersMethod())
              .addMethod(getProposeTransfersMethod())
              .addMethod(getDraftOrdersMethod())
              .addMethod(getListPurchaseOrdersMethod())
              .addMethod(getListDraftVersionsMethod())
              .addMethod(getGetDraftingMethod())
              .addMethod(getSetDraftingMethod())
              .addMethod(getExportPlanMethod())
              .build();
        }
      }
    }
    return result;
  }
}
