package shelfcast.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Feeding the service. When one of these calls returns, this gateway's answers reflect it.
 * Dates are text, YYYY-MM-DD.
 * </pre>
 */
@javax.annotation.Generated(
    value = "by gRPC proto compiler",
    comments = "Source: shelfcast/v1/data.proto")
@io.grpc.stub.annotations.GrpcGenerated
public final class DataServiceGrpc {

  private DataServiceGrpc() {}

  public static final String SERVICE_NAME = "shelfcast.v1.DataService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.DataProto.PushRequest,
      shelfcast.v1.DataProto.PushResponse> getPushMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Push",
      requestType = shelfcast.v1.DataProto.PushRequest.class,
      responseType = shelfcast.v1.DataProto.PushResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.DataProto.PushRequest,
      shelfcast.v1.DataProto.PushResponse> getPushMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.DataProto.PushRequest, shelfcast.v1.DataProto.PushResponse> getPushMethod;
    if ((getPushMethod = DataServiceGrpc.getPushMethod) == null) {
      synchronized (DataServiceGrpc.class) {
        if ((getPushMethod = DataServiceGrpc.getPushMethod) == null) {
          DataServiceGrpc.getPushMethod = getPushMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.DataProto.PushRequest, shelfcast.v1.DataProto.PushResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Push"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.DataProto.PushRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.DataProto.PushResponse.getDefaultInstance()))
              .setSchemaDescriptor(new DataServiceMethodDescriptorSupplier("Push"))
              .build();
        }
      }
    }
    return getPushMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.DataProto.PushRequest,
      shelfcast.v1.DataProto.PushResponse> getPushManyMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "PushMany",
      requestType = shelfcast.v1.DataProto.PushRequest.class,
      responseType = shelfcast.v1.DataProto.PushResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.CLIENT_STREAMING)
  public static io.grpc.MethodDescriptor<shelfcast.v1.DataProto.PushRequest,
      shelfcast.v1.DataProto.PushResponse> getPushManyMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.DataProto.PushRequest, shelfcast.v1.DataProto.PushResponse> getPushManyMethod;
    if ((getPushManyMethod = DataServiceGrpc.getPushManyMethod) == null) {
      synchronized (DataServiceGrpc.class) {
        if ((getPushManyMethod = DataServiceGrpc.getPushManyMethod) == null) {
          DataServiceGrpc.getPushManyMethod = getPushManyMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.DataProto.PushRequest, shelfcast.v1.DataProto.PushResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.CLIENT_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "PushMany"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.DataProto.PushRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.DataProto.PushResponse.getDefaultInstance()))
              .setSchemaDescriptor(new DataServiceMethodDescriptorSupplier("PushMany"))
              .build();
        }
      }
    }
    return getPushManyMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.DataProto.SyncRequest,
      shelfcast.v1.DataProto.SyncResponse> getSyncMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Sync",
      requestType = shelfcast.v1.DataProto.SyncRequest.class,
      responseType = shelfcast.v1.DataProto.SyncResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.DataProto.SyncRequest,
      shelfcast.v1.DataProto.SyncResponse> getSyncMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.DataProto.SyncRequest, shelfcast.v1.DataProto.SyncResponse> getSyncMethod;
    if ((getSyncMethod = DataServiceGrpc.getSyncMethod) == null) {
      synchronized (DataServiceGrpc.class) {
        if ((getSyncMethod = DataServiceGrpc.getSyncMethod) == null) {
          DataServiceGrpc.getSyncMethod = getSyncMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.DataProto.SyncRequest, shelfcast.v1.DataProto.SyncResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Sync"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.DataProto.SyncRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.DataProto.SyncResponse.getDefaultInstance()))
              .setSchemaDescriptor(new DataServiceMethodDescriptorSupplier("Sync"))
              .build();
        }
      }
    }
    return getSyncMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.DataProto.GetStatusRequest,
      shelfcast.v1.DataProto.GetStatusResponse> getGetStatusMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetStatus",
      requestType = shelfcast.v1.DataProto.GetStatusRequest.class,
      responseType = shelfcast.v1.DataProto.GetStatusResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.DataProto.GetStatusRequest,
      shelfcast.v1.DataProto.GetStatusResponse> getGetStatusMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.DataProto.GetStatusRequest, shelfcast.v1.DataProto.GetStatusResponse> getGetStatusMethod;
    if ((getGetStatusMethod = DataServiceGrpc.getGetStatusMethod) == null) {
      synchronized (DataServiceGrpc.class) {
        if ((getGetStatusMethod = DataServiceGrpc.getGetStatusMethod) == null) {
          DataServiceGrpc.getGetStatusMethod = getGetStatusMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.DataProto.GetStatusRequest, shelfcast.v1.DataProto.GetStatusResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetStatus"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.DataProto.GetStatusRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.DataProto.GetStatusResponse.getDefaultInstance()))
              .setSchemaDescriptor(new DataServiceMethodDescriptorSupplier("GetStatus"))
              .build();
        }
      }
    }
    return getGetStatusMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static DataServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<DataServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<DataServiceStub>() {
        @java.lang.Override
        public DataServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new DataServiceStub(channel, callOptions);
        }
      };
    return DataServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static DataServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<DataServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<DataServiceBlockingStub>() {
        @java.lang.Override
        public DataServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new DataServiceBlockingStub(channel, callOptions);
        }
      };
    return DataServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static DataServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<DataServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<DataServiceFutureStub>() {
        @java.lang.Override
        public DataServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new DataServiceFutureStub(channel, callOptions);
        }
      };
    return DataServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Feeding the service. When one of these calls returns, this gateway's answers reflect it.
   * Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static abstract class DataServiceImplBase implements io.grpc.BindableService {

    /**
     * <pre>
     * Replaces a table's rows for the stores and dates stated, all or nothing. Safe to repeat.
     * </pre>
     */
    public void push(shelfcast.v1.DataProto.PushRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.PushResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getPushMethod(), responseObserver);
    }

    /**
     * <pre>
     * One push of several tables, or of more rows than fit a message: all or nothing.
     * A table's messages add their rows together, and must all state the same scope.
     * The last message must say `last`.
     * </pre>
     */
    public io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.PushRequest> pushMany(
        io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.PushResponse> responseObserver) {
      return io.grpc.stub.ServerCalls.asyncUnimplementedStreamingCall(getPushManyMethod(), responseObserver);
    }

    /**
     * <pre>
     * Reads the ERP now, without waiting for the timer.
     * </pre>
     */
    public void sync(shelfcast.v1.DataProto.SyncRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.SyncResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSyncMethod(), responseObserver);
    }

    /**
     * <pre>
     * What the service holds, and what is wrong, if anything.
     * </pre>
     */
    public void getStatus(shelfcast.v1.DataProto.GetStatusRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.GetStatusResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetStatusMethod(), responseObserver);
    }

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
          .addMethod(
            getPushMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.DataProto.PushRequest,
                shelfcast.v1.DataProto.PushResponse>(
                  this, METHODID_PUSH)))
          .addMethod(
            getPushManyMethod(),
            io.grpc.stub.ServerCalls.asyncClientStreamingCall(
              new MethodHandlers<
                shelfcast.v1.DataProto.PushRequest,
                shelfcast.v1.DataProto.PushResponse>(
                  this, METHODID_PUSH_MANY)))
          .addMethod(
            getSyncMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.DataProto.SyncRequest,
                shelfcast.v1.DataProto.SyncResponse>(
                  this, METHODID_SYNC)))
          .addMethod(
            getGetStatusMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.DataProto.GetStatusRequest,
                shelfcast.v1.DataProto.GetStatusResponse>(
                  this, METHODID_GET_STATUS)))
          .build();
    }
  }

  /**
   * <pre>
   * Feeding the service. When one of these calls returns, this gateway's answers reflect it.
   * Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class DataServiceStub extends io.grpc.stub.AbstractAsyncStub<DataServiceStub> {
    private DataServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected DataServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new DataServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Replaces a table's rows for the stores and dates stated, all or nothing. Safe to repeat.
     * </pre>
     */
    public void push(shelfcast.v1.DataProto.PushRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.PushResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getPushMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * One push of several tables, or of more rows than fit a message: all or nothing.
     * A table's messages add their rows together, and must all state the same scope.
     * The last message must say `last`.
     * </pre>
     */
    public io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.PushRequest> pushMany(
        io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.PushResponse> responseObserver) {
      return io.grpc.stub.ClientCalls.asyncClientStreamingCall(
          getChannel().newCall(getPushManyMethod(), getCallOptions()), responseObserver);
    }

    /**
     * <pre>
     * Reads the ERP now, without waiting for the timer.
     * </pre>
     */
    public void sync(shelfcast.v1.DataProto.SyncRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.SyncResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSyncMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * What the service holds, and what is wrong, if anything.
     * </pre>
     */
    public void getStatus(shelfcast.v1.DataProto.GetStatusRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.GetStatusResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetStatusMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * <pre>
   * Feeding the service. When one of these calls returns, this gateway's answers reflect it.
   * Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class DataServiceBlockingStub extends io.grpc.stub.AbstractBlockingStub<DataServiceBlockingStub> {
    private DataServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected DataServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new DataServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Replaces a table's rows for the stores and dates stated, all or nothing. Safe to repeat.
     * </pre>
     */
    public shelfcast.v1.DataProto.PushResponse push(shelfcast.v1.DataProto.PushRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getPushMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads the ERP now, without waiting for the timer.
     * </pre>
     */
    public shelfcast.v1.DataProto.SyncResponse sync(shelfcast.v1.DataProto.SyncRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSyncMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * What the service holds, and what is wrong, if anything.
     * </pre>
     */
    public shelfcast.v1.DataProto.GetStatusResponse getStatus(shelfcast.v1.DataProto.GetStatusRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetStatusMethod(), getCallOptions(), request);
    }
  }

  /**
   * <pre>
   * Feeding the service. When one of these calls returns, this gateway's answers reflect it.
   * Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class DataServiceFutureStub extends io.grpc.stub.AbstractFutureStub<DataServiceFutureStub> {
    private DataServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected DataServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new DataServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Replaces a table's rows for the stores and dates stated, all or nothing. Safe to repeat.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.DataProto.PushResponse> push(
        shelfcast.v1.DataProto.PushRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getPushMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Reads the ERP now, without waiting for the timer.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.DataProto.SyncResponse> sync(
        shelfcast.v1.DataProto.SyncRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSyncMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * What the service holds, and what is wrong, if anything.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.DataProto.GetStatusResponse> getStatus(
        shelfcast.v1.DataProto.GetStatusRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetStatusMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_PUSH = 0;
  private static final int METHODID_SYNC = 1;
  private static final int METHODID_GET_STATUS = 2;
  private static final int METHODID_PUSH_MANY = 3;

  private static final class MethodHandlers<Req, Resp> implements
      io.grpc.stub.ServerCalls.UnaryMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ServerStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ClientStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.BidiStreamingMethod<Req, Resp> {
    private final DataServiceImplBase serviceImpl;
    private final int methodId;

    MethodHandlers(DataServiceImplBase serviceImpl, int methodId) {
      this.serviceImpl = serviceImpl;
      this.methodId = methodId;
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public void invoke(Req request, io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        case METHODID_PUSH:
          serviceImpl.push((shelfcast.v1.DataProto.PushRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.PushResponse>) responseObserver);
          break;
        case METHODID_SYNC:
          serviceImpl.sync((shelfcast.v1.DataProto.SyncRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.SyncResponse>) responseObserver);
          break;
        case METHODID_GET_STATUS:
          serviceImpl.getStatus((shelfcast.v1.DataProto.GetStatusRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.GetStatusResponse>) responseObserver);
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
        case METHODID_PUSH_MANY:
          return (io.grpc.stub.StreamObserver<Req>) serviceImpl.pushMany(
              (io.grpc.stub.StreamObserver<shelfcast.v1.DataProto.PushResponse>) responseObserver);
        default:
          throw new AssertionError();
      }
    }
  }

  private static abstract class DataServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    DataServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return shelfcast.v1.DataProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("DataService");
    }
  }

  private static final class DataServiceFileDescriptorSupplier
      extends DataServiceBaseDescriptorSupplier {
    DataServiceFileDescriptorSupplier() {}
  }

  private static final class DataServiceMethodDescriptorSupplier
      extends DataServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final String methodName;

    DataServiceMethodDescriptorSupplier(String methodName) {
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
      synchronized (DataServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new DataServiceFileDescriptorSupplier())
              .addMethod(getPushMethod())
              .addMethod(getPushManyMethod())
              .addMethod(getSyncMethod())
              .addMethod(getGetStatusMethod())
              .build();
        }
      }
    }
    return result;
  }
}
