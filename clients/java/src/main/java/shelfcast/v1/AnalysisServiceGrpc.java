package shelfcast.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * The chain as a whole: what sells where, and forecasts added up. A warehouse counts only for what it
 * sells itself, since its stores' orders are their demand over again. Dates are text, YYYY-MM-DD.
 * </pre>
 */
@javax.annotation.Generated(
    value = "by gRPC proto compiler",
    comments = "Source: shelfcast/v1/analysis.proto")
@io.grpc.stub.annotations.GrpcGenerated
public final class AnalysisServiceGrpc {

  private AnalysisServiceGrpc() {}

  public static final String SERVICE_NAME = "shelfcast.v1.AnalysisService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.AnalysisProto.ClassifyDemandRequest,
      shelfcast.v1.AnalysisProto.ClassifyDemandResponse> getClassifyDemandMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ClassifyDemand",
      requestType = shelfcast.v1.AnalysisProto.ClassifyDemandRequest.class,
      responseType = shelfcast.v1.AnalysisProto.ClassifyDemandResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.AnalysisProto.ClassifyDemandRequest,
      shelfcast.v1.AnalysisProto.ClassifyDemandResponse> getClassifyDemandMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.AnalysisProto.ClassifyDemandRequest, shelfcast.v1.AnalysisProto.ClassifyDemandResponse> getClassifyDemandMethod;
    if ((getClassifyDemandMethod = AnalysisServiceGrpc.getClassifyDemandMethod) == null) {
      synchronized (AnalysisServiceGrpc.class) {
        if ((getClassifyDemandMethod = AnalysisServiceGrpc.getClassifyDemandMethod) == null) {
          AnalysisServiceGrpc.getClassifyDemandMethod = getClassifyDemandMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.AnalysisProto.ClassifyDemandRequest, shelfcast.v1.AnalysisProto.ClassifyDemandResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ClassifyDemand"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.AnalysisProto.ClassifyDemandRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.AnalysisProto.ClassifyDemandResponse.getDefaultInstance()))
              .setSchemaDescriptor(new AnalysisServiceMethodDescriptorSupplier("ClassifyDemand"))
              .build();
        }
      }
    }
    return getClassifyDemandMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.AnalysisProto.ListTotalsRequest,
      shelfcast.v1.AnalysisProto.ListTotalsResponse> getListTotalsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListTotals",
      requestType = shelfcast.v1.AnalysisProto.ListTotalsRequest.class,
      responseType = shelfcast.v1.AnalysisProto.ListTotalsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.AnalysisProto.ListTotalsRequest,
      shelfcast.v1.AnalysisProto.ListTotalsResponse> getListTotalsMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.AnalysisProto.ListTotalsRequest, shelfcast.v1.AnalysisProto.ListTotalsResponse> getListTotalsMethod;
    if ((getListTotalsMethod = AnalysisServiceGrpc.getListTotalsMethod) == null) {
      synchronized (AnalysisServiceGrpc.class) {
        if ((getListTotalsMethod = AnalysisServiceGrpc.getListTotalsMethod) == null) {
          AnalysisServiceGrpc.getListTotalsMethod = getListTotalsMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.AnalysisProto.ListTotalsRequest, shelfcast.v1.AnalysisProto.ListTotalsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListTotals"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.AnalysisProto.ListTotalsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.AnalysisProto.ListTotalsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new AnalysisServiceMethodDescriptorSupplier("ListTotals"))
              .build();
        }
      }
    }
    return getListTotalsMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static AnalysisServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<AnalysisServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<AnalysisServiceStub>() {
        @java.lang.Override
        public AnalysisServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new AnalysisServiceStub(channel, callOptions);
        }
      };
    return AnalysisServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static AnalysisServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<AnalysisServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<AnalysisServiceBlockingStub>() {
        @java.lang.Override
        public AnalysisServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new AnalysisServiceBlockingStub(channel, callOptions);
        }
      };
    return AnalysisServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static AnalysisServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<AnalysisServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<AnalysisServiceFutureStub>() {
        @java.lang.Override
        public AnalysisServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new AnalysisServiceFutureStub(channel, callOptions);
        }
      };
    return AnalysisServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * The chain as a whole: what sells where, and forecasts added up. A warehouse counts only for what it
   * sells itself, since its stores' orders are their demand over again. Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static abstract class AnalysisServiceImplBase implements io.grpc.BindableService {

    /**
     * <pre>
     * Sorts each store's items into low, medium and high demand, with PCA and K-means.
     * </pre>
     */
    public void classifyDemand(shelfcast.v1.AnalysisProto.ClassifyDemandRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.AnalysisProto.ClassifyDemandResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getClassifyDemandMethod(), responseObserver);
    }

    /**
     * <pre>
     * Demand by supplier, category, store, region or chain, and by week or month, with its quantiles.
     * </pre>
     */
    public void listTotals(shelfcast.v1.AnalysisProto.ListTotalsRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.AnalysisProto.ListTotalsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListTotalsMethod(), responseObserver);
    }

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
          .addMethod(
            getClassifyDemandMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.AnalysisProto.ClassifyDemandRequest,
                shelfcast.v1.AnalysisProto.ClassifyDemandResponse>(
                  this, METHODID_CLASSIFY_DEMAND)))
          .addMethod(
            getListTotalsMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.AnalysisProto.ListTotalsRequest,
                shelfcast.v1.AnalysisProto.ListTotalsResponse>(
                  this, METHODID_LIST_TOTALS)))
          .build();
    }
  }

  /**
   * <pre>
   * The chain as a whole: what sells where, and forecasts added up. A warehouse counts only for what it
   * sells itself, since its stores' orders are their demand over again. Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class AnalysisServiceStub extends io.grpc.stub.AbstractAsyncStub<AnalysisServiceStub> {
    private AnalysisServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected AnalysisServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new AnalysisServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Sorts each store's items into low, medium and high demand, with PCA and K-means.
     * </pre>
     */
    public void classifyDemand(shelfcast.v1.AnalysisProto.ClassifyDemandRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.AnalysisProto.ClassifyDemandResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getClassifyDemandMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Demand by supplier, category, store, region or chain, and by week or month, with its quantiles.
     * </pre>
     */
    public void listTotals(shelfcast.v1.AnalysisProto.ListTotalsRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.AnalysisProto.ListTotalsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListTotalsMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * <pre>
   * The chain as a whole: what sells where, and forecasts added up. A warehouse counts only for what it
   * sells itself, since its stores' orders are their demand over again. Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class AnalysisServiceBlockingStub extends io.grpc.stub.AbstractBlockingStub<AnalysisServiceBlockingStub> {
    private AnalysisServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected AnalysisServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new AnalysisServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Sorts each store's items into low, medium and high demand, with PCA and K-means.
     * </pre>
     */
    public shelfcast.v1.AnalysisProto.ClassifyDemandResponse classifyDemand(shelfcast.v1.AnalysisProto.ClassifyDemandRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getClassifyDemandMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Demand by supplier, category, store, region or chain, and by week or month, with its quantiles.
     * </pre>
     */
    public shelfcast.v1.AnalysisProto.ListTotalsResponse listTotals(shelfcast.v1.AnalysisProto.ListTotalsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListTotalsMethod(), getCallOptions(), request);
    }
  }

  /**
   * <pre>
   * The chain as a whole: what sells where, and forecasts added up. A warehouse counts only for what it
   * sells itself, since its stores' orders are their demand over again. Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class AnalysisServiceFutureStub extends io.grpc.stub.AbstractFutureStub<AnalysisServiceFutureStub> {
    private AnalysisServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected AnalysisServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new AnalysisServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Sorts each store's items into low, medium and high demand, with PCA and K-means.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.AnalysisProto.ClassifyDemandResponse> classifyDemand(
        shelfcast.v1.AnalysisProto.ClassifyDemandRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getClassifyDemandMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Demand by supplier, category, store, region or chain, and by week or month, with its quantiles.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.AnalysisProto.ListTotalsResponse> listTotals(
        shelfcast.v1.AnalysisProto.ListTotalsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListTotalsMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_CLASSIFY_DEMAND = 0;
  private static final int METHODID_LIST_TOTALS = 1;

  private static final class MethodHandlers<Req, Resp> implements
      io.grpc.stub.ServerCalls.UnaryMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ServerStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ClientStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.BidiStreamingMethod<Req, Resp> {
    private final AnalysisServiceImplBase serviceImpl;
    private final int methodId;

    MethodHandlers(AnalysisServiceImplBase serviceImpl, int methodId) {
      this.serviceImpl = serviceImpl;
      this.methodId = methodId;
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public void invoke(Req request, io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        case METHODID_CLASSIFY_DEMAND:
          serviceImpl.classifyDemand((shelfcast.v1.AnalysisProto.ClassifyDemandRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.AnalysisProto.ClassifyDemandResponse>) responseObserver);
          break;
        case METHODID_LIST_TOTALS:
          serviceImpl.listTotals((shelfcast.v1.AnalysisProto.ListTotalsRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.AnalysisProto.ListTotalsResponse>) responseObserver);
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

  private static abstract class AnalysisServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    AnalysisServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return shelfcast.v1.AnalysisProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("AnalysisService");
    }
  }

  private static final class AnalysisServiceFileDescriptorSupplier
      extends AnalysisServiceBaseDescriptorSupplier {
    AnalysisServiceFileDescriptorSupplier() {}
  }

  private static final class AnalysisServiceMethodDescriptorSupplier
      extends AnalysisServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final String methodName;

    AnalysisServiceMethodDescriptorSupplier(String methodName) {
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
      synchronized (AnalysisServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new AnalysisServiceFileDescriptorSupplier())
              .addMethod(getClassifyDemandMethod())
              .addMethod(getListTotalsMethod())
              .build();
        }
      }
    }
    return result;
  }
}
