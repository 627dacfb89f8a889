package shelfcast.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * What will be left on the shelf, and what will run out.
 * Dates are text, YYYY-MM-DD. A period is a day or a week, as the service was started.
 * </pre>
 */
@javax.annotation.Generated(
    value = "by gRPC proto compiler",
    comments = "Source: shelfcast/v1/forecast.proto")
@io.grpc.stub.annotations.GrpcGenerated
public final class ForecastServiceGrpc {

  private ForecastServiceGrpc() {}

  public static final String SERVICE_NAME = "shelfcast.v1.ForecastService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ForecastProto.PredictStockRequest,
      shelfcast.v1.ForecastProto.PredictStockResponse> getPredictStockMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "PredictStock",
      requestType = shelfcast.v1.ForecastProto.PredictStockRequest.class,
      responseType = shelfcast.v1.ForecastProto.PredictStockResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ForecastProto.PredictStockRequest,
      shelfcast.v1.ForecastProto.PredictStockResponse> getPredictStockMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ForecastProto.PredictStockRequest, shelfcast.v1.ForecastProto.PredictStockResponse> getPredictStockMethod;
    if ((getPredictStockMethod = ForecastServiceGrpc.getPredictStockMethod) == null) {
      synchronized (ForecastServiceGrpc.class) {
        if ((getPredictStockMethod = ForecastServiceGrpc.getPredictStockMethod) == null) {
          ForecastServiceGrpc.getPredictStockMethod = getPredictStockMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ForecastProto.PredictStockRequest, shelfcast.v1.ForecastProto.PredictStockResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "PredictStock"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ForecastProto.PredictStockRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ForecastProto.PredictStockResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ForecastServiceMethodDescriptorSupplier("PredictStock"))
              .build();
        }
      }
    }
    return getPredictStockMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ForecastProto.ListAtRiskRequest,
      shelfcast.v1.ForecastProto.ListAtRiskResponse> getListAtRiskMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListAtRisk",
      requestType = shelfcast.v1.ForecastProto.ListAtRiskRequest.class,
      responseType = shelfcast.v1.ForecastProto.ListAtRiskResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ForecastProto.ListAtRiskRequest,
      shelfcast.v1.ForecastProto.ListAtRiskResponse> getListAtRiskMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ForecastProto.ListAtRiskRequest, shelfcast.v1.ForecastProto.ListAtRiskResponse> getListAtRiskMethod;
    if ((getListAtRiskMethod = ForecastServiceGrpc.getListAtRiskMethod) == null) {
      synchronized (ForecastServiceGrpc.class) {
        if ((getListAtRiskMethod = ForecastServiceGrpc.getListAtRiskMethod) == null) {
          ForecastServiceGrpc.getListAtRiskMethod = getListAtRiskMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ForecastProto.ListAtRiskRequest, shelfcast.v1.ForecastProto.ListAtRiskResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListAtRisk"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ForecastProto.ListAtRiskRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ForecastProto.ListAtRiskResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ForecastServiceMethodDescriptorSupplier("ListAtRisk"))
              .build();
        }
      }
    }
    return getListAtRiskMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static ForecastServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ForecastServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ForecastServiceStub>() {
        @java.lang.Override
        public ForecastServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ForecastServiceStub(channel, callOptions);
        }
      };
    return ForecastServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static ForecastServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ForecastServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ForecastServiceBlockingStub>() {
        @java.lang.Override
        public ForecastServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ForecastServiceBlockingStub(channel, callOptions);
        }
      };
    return ForecastServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static ForecastServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ForecastServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ForecastServiceFutureStub>() {
        @java.lang.Override
        public ForecastServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ForecastServiceFutureStub(channel, callOptions);
        }
      };
    return ForecastServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * What will be left on the shelf, and what will run out.
   * Dates are text, YYYY-MM-DD. A period is a day or a week, as the service was started.
   * </pre>
   */
  public static abstract class ForecastServiceImplBase implements io.grpc.BindableService {

    /**
     * <pre>
     * Residual stock and stock-out risk of some series, period by period.
     * </pre>
     */
    public void predictStock(shelfcast.v1.ForecastProto.PredictStockRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ForecastProto.PredictStockResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getPredictStockMethod(), responseObserver);
    }

    /**
     * <pre>
     * The series most likely to run out, worst first.
     * </pre>
     */
    public void listAtRisk(shelfcast.v1.ForecastProto.ListAtRiskRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ForecastProto.ListAtRiskResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListAtRiskMethod(), responseObserver);
    }

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
          .addMethod(
            getPredictStockMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ForecastProto.PredictStockRequest,
                shelfcast.v1.ForecastProto.PredictStockResponse>(
                  this, METHODID_PREDICT_STOCK)))
          .addMethod(
            getListAtRiskMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ForecastProto.ListAtRiskRequest,
                shelfcast.v1.ForecastProto.ListAtRiskResponse>(
                  this, METHODID_LIST_AT_RISK)))
          .build();
    }
  }

  /**
   * <pre>
   * What will be left on the shelf, and what will run out.
   * Dates are text, YYYY-MM-DD. A period is a day or a week, as the service was started.
   * </pre>
   */
  public static final class ForecastServiceStub extends io.grpc.stub.AbstractAsyncStub<ForecastServiceStub> {
    private ForecastServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ForecastServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ForecastServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Residual stock and stock-out risk of some series, period by period.
     * </pre>
     */
    public void predictStock(shelfcast.v1.ForecastProto.PredictStockRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ForecastProto.PredictStockResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getPredictStockMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The series most likely to run out, worst first.
     * </pre>
     */
    public void listAtRisk(shelfcast.v1.ForecastProto.ListAtRiskRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ForecastProto.ListAtRiskResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListAtRiskMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * <pre>
   * What will be left on the shelf, and what will run out.
   * Dates are text, YYYY-MM-DD. A period is a day or a week, as the service was started.
   * </pre>
   */
  public static final class ForecastServiceBlockingStub extends io.grpc.stub.AbstractBlockingStub<ForecastServiceBlockingStub> {
    private ForecastServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ForecastServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ForecastServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Residual stock and stock-out risk of some series, period by period.
     * </pre>
     */
    public shelfcast.v1.ForecastProto.PredictStockResponse predictStock(shelfcast.v1.ForecastProto.PredictStockRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getPredictStockMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The series most likely to run out, worst first.
     * </pre>
     */
    public shelfcast.v1.ForecastProto.ListAtRiskResponse listAtRisk(shelfcast.v1.ForecastProto.ListAtRiskRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListAtRiskMethod(), getCallOptions(), request);
    }
  }

  /**
   * <pre>
   * What will be left on the shelf, and what will run out.
   * Dates are text, YYYY-MM-DD. A period is a day or a week, as the service was started.
   * </pre>
   */
  public static final class ForecastServiceFutureStub extends io.grpc.stub.AbstractFutureStub<ForecastServiceFutureStub> {
    private ForecastServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ForecastServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ForecastServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Residual stock and stock-out risk of some series, period by period.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ForecastProto.PredictStockResponse> predictStock(
        shelfcast.v1.ForecastProto.PredictStockRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getPredictStockMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The series most likely to run out, worst first.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ForecastProto.ListAtRiskResponse> listAtRisk(
        shelfcast.v1.ForecastProto.ListAtRiskRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListAtRiskMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_PREDICT_STOCK = 0;
  private static final int METHODID_LIST_AT_RISK = 1;

  private static final class MethodHandlers<Req, Resp> implements
      io.grpc.stub.ServerCalls.UnaryMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ServerStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ClientStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.BidiStreamingMethod<Req, Resp> {
    private final ForecastServiceImplBase serviceImpl;
    private final int methodId;

    MethodHandlers(ForecastServiceImplBase serviceImpl, int methodId) {
      this.serviceImpl = serviceImpl;
      this.methodId = methodId;
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public void invoke(Req request, io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        case METHODID_PREDICT_STOCK:
          serviceImpl.predictStock((shelfcast.v1.ForecastProto.PredictStockRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ForecastProto.PredictStockResponse>) responseObserver);
          break;
        case METHODID_LIST_AT_RISK:
          serviceImpl.listAtRisk((shelfcast.v1.ForecastProto.ListAtRiskRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ForecastProto.ListAtRiskResponse>) responseObserver);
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

  private static abstract class ForecastServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    ForecastServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return shelfcast.v1.ForecastProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("ForecastService");
    }
  }

  private static final class ForecastServiceFileDescriptorSupplier
      extends ForecastServiceBaseDescriptorSupplier {
    ForecastServiceFileDescriptorSupplier() {}
  }

  private static final class ForecastServiceMethodDescriptorSupplier
      extends ForecastServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final String methodName;

    ForecastServiceMethodDescriptorSupplier(String methodName) {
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
      synchronized (ForecastServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new ForecastServiceFileDescriptorSupplier())
              .addMethod(getPredictStockMethod())
              .addMethod(getListAtRiskMethod())
              .build();
        }
      }
    }
    return result;
  }
}
