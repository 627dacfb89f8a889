package shelfcast.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * The forecasting model's versions. The service also retrains by itself, on a schedule.
 * Dates are text, YYYY-MM-DD.
 * </pre>
 */
@javax.annotation.Generated(
    value = "by gRPC proto compiler",
    comments = "Source: shelfcast/v1/model.proto")
@io.grpc.stub.annotations.GrpcGenerated
public final class ModelServiceGrpc {

  private ModelServiceGrpc() {}

  public static final String SERVICE_NAME = "shelfcast.v1.ModelService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ModelProto.TrainRequest,
      shelfcast.v1.ModelProto.TrainResponse> getTrainMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Train",
      requestType = shelfcast.v1.ModelProto.TrainRequest.class,
      responseType = shelfcast.v1.ModelProto.TrainResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ModelProto.TrainRequest,
      shelfcast.v1.ModelProto.TrainResponse> getTrainMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ModelProto.TrainRequest, shelfcast.v1.ModelProto.TrainResponse> getTrainMethod;
    if ((getTrainMethod = ModelServiceGrpc.getTrainMethod) == null) {
      synchronized (ModelServiceGrpc.class) {
        if ((getTrainMethod = ModelServiceGrpc.getTrainMethod) == null) {
          ModelServiceGrpc.getTrainMethod = getTrainMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ModelProto.TrainRequest, shelfcast.v1.ModelProto.TrainResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Train"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ModelProto.TrainRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ModelProto.TrainResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ModelServiceMethodDescriptorSupplier("Train"))
              .build();
        }
      }
    }
    return getTrainMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ModelProto.ListModelsRequest,
      shelfcast.v1.ModelProto.ListModelsResponse> getListModelsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListModels",
      requestType = shelfcast.v1.ModelProto.ListModelsRequest.class,
      responseType = shelfcast.v1.ModelProto.ListModelsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ModelProto.ListModelsRequest,
      shelfcast.v1.ModelProto.ListModelsResponse> getListModelsMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ModelProto.ListModelsRequest, shelfcast.v1.ModelProto.ListModelsResponse> getListModelsMethod;
    if ((getListModelsMethod = ModelServiceGrpc.getListModelsMethod) == null) {
      synchronized (ModelServiceGrpc.class) {
        if ((getListModelsMethod = ModelServiceGrpc.getListModelsMethod) == null) {
          ModelServiceGrpc.getListModelsMethod = getListModelsMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ModelProto.ListModelsRequest, shelfcast.v1.ModelProto.ListModelsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListModels"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ModelProto.ListModelsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ModelProto.ListModelsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ModelServiceMethodDescriptorSupplier("ListModels"))
              .build();
        }
      }
    }
    return getListModelsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.ModelProto.UseModelRequest,
      shelfcast.v1.ModelProto.UseModelResponse> getUseModelMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "UseModel",
      requestType = shelfcast.v1.ModelProto.UseModelRequest.class,
      responseType = shelfcast.v1.ModelProto.UseModelResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.ModelProto.UseModelRequest,
      shelfcast.v1.ModelProto.UseModelResponse> getUseModelMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.ModelProto.UseModelRequest, shelfcast.v1.ModelProto.UseModelResponse> getUseModelMethod;
    if ((getUseModelMethod = ModelServiceGrpc.getUseModelMethod) == null) {
      synchronized (ModelServiceGrpc.class) {
        if ((getUseModelMethod = ModelServiceGrpc.getUseModelMethod) == null) {
          ModelServiceGrpc.getUseModelMethod = getUseModelMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.ModelProto.UseModelRequest, shelfcast.v1.ModelProto.UseModelResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "UseModel"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ModelProto.UseModelRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.ModelProto.UseModelResponse.getDefaultInstance()))
              .setSchemaDescriptor(new ModelServiceMethodDescriptorSupplier("UseModel"))
              .build();
        }
      }
    }
    return getUseModelMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static ModelServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ModelServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ModelServiceStub>() {
        @java.lang.Override
        public ModelServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ModelServiceStub(channel, callOptions);
        }
      };
    return ModelServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static ModelServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ModelServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ModelServiceBlockingStub>() {
        @java.lang.Override
        public ModelServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ModelServiceBlockingStub(channel, callOptions);
        }
      };
    return ModelServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static ModelServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ModelServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ModelServiceFutureStub>() {
        @java.lang.Override
        public ModelServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ModelServiceFutureStub(channel, callOptions);
        }
      };
    return ModelServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * The forecasting model's versions. The service also retrains by itself, on a schedule.
   * Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static abstract class ModelServiceImplBase implements io.grpc.BindableService {

    /**
     * <pre>
     * Trains a new model, which takes over if it does at least as well on the last week's sales.
     * Takes a minute or more, and the old one answers meanwhile.
     * </pre>
     */
    public void train(shelfcast.v1.ModelProto.TrainRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ModelProto.TrainResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getTrainMethod(), responseObserver);
    }

    /**
     * <pre>
     * The newest 1,000 stored models.
     * </pre>
     */
    public void listModels(shelfcast.v1.ModelProto.ListModelsRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ModelProto.ListModelsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListModelsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Makes a stored model answer, on every gateway: a rollback.
     * </pre>
     */
    public void useModel(shelfcast.v1.ModelProto.UseModelRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ModelProto.UseModelResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getUseModelMethod(), responseObserver);
    }

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
          .addMethod(
            getTrainMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ModelProto.TrainRequest,
                shelfcast.v1.ModelProto.TrainResponse>(
                  this, METHODID_TRAIN)))
          .addMethod(
            getListModelsMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ModelProto.ListModelsRequest,
                shelfcast.v1.ModelProto.ListModelsResponse>(
                  this, METHODID_LIST_MODELS)))
          .addMethod(
            getUseModelMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.ModelProto.UseModelRequest,
                shelfcast.v1.ModelProto.UseModelResponse>(
                  this, METHODID_USE_MODEL)))
          .build();
    }
  }

  /**
   * <pre>
   * The forecasting model's versions. The service also retrains by itself, on a schedule.
   * Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class ModelServiceStub extends io.grpc.stub.AbstractAsyncStub<ModelServiceStub> {
    private ModelServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ModelServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ModelServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Trains a new model, which takes over if it does at least as well on the last week's sales.
     * Takes a minute or more, and the old one answers meanwhile.
     * </pre>
     */
    public void train(shelfcast.v1.ModelProto.TrainRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ModelProto.TrainResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getTrainMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The newest 1,000 stored models.
     * </pre>
     */
    public void listModels(shelfcast.v1.ModelProto.ListModelsRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ModelProto.ListModelsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListModelsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Makes a stored model answer, on every gateway: a rollback.
     * </pre>
     */
    public void useModel(shelfcast.v1.ModelProto.UseModelRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.ModelProto.UseModelResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getUseModelMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * <pre>
   * The forecasting model's versions. The service also retrains by itself, on a schedule.
   * Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class ModelServiceBlockingStub extends io.grpc.stub.AbstractBlockingStub<ModelServiceBlockingStub> {
    private ModelServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ModelServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ModelServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Trains a new model, which takes over if it does at least as well on the last week's sales.
     * Takes a minute or more, and the old one answers meanwhile.
     * </pre>
     */
    public shelfcast.v1.ModelProto.TrainResponse train(shelfcast.v1.ModelProto.TrainRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getTrainMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The newest 1,000 stored models.
     * </pre>
     */
    public shelfcast.v1.ModelProto.ListModelsResponse listModels(shelfcast.v1.ModelProto.ListModelsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListModelsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes a stored model answer, on every gateway: a rollback.
     * </pre>
     */
    public shelfcast.v1.ModelProto.UseModelResponse useModel(shelfcast.v1.ModelProto.UseModelRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getUseModelMethod(), getCallOptions(), request);
    }
  }

  /**
   * <pre>
   * The forecasting model's versions. The service also retrains by itself, on a schedule.
   * Dates are text, YYYY-MM-DD.
   * </pre>
   */
  public static final class ModelServiceFutureStub extends io.grpc.stub.AbstractFutureStub<ModelServiceFutureStub> {
    private ModelServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ModelServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ModelServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Trains a new model, which takes over if it does at least as well on the last week's sales.
     * Takes a minute or more, and the old one answers meanwhile.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ModelProto.TrainResponse> train(
        shelfcast.v1.ModelProto.TrainRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getTrainMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The newest 1,000 stored models.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ModelProto.ListModelsResponse> listModels(
        shelfcast.v1.ModelProto.ListModelsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListModelsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Makes a stored model answer, on every gateway: a rollback.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.ModelProto.UseModelResponse> useModel(
        shelfcast.v1.ModelProto.UseModelRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getUseModelMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_TRAIN = 0;
  private static final int METHODID_LIST_MODELS = 1;
  private static final int METHODID_USE_MODEL = 2;

  private static final class MethodHandlers<Req, Resp> implements
      io.grpc.stub.ServerCalls.UnaryMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ServerStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ClientStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.BidiStreamingMethod<Req, Resp> {
    private final ModelServiceImplBase serviceImpl;
    private final int methodId;

    MethodHandlers(ModelServiceImplBase serviceImpl, int methodId) {
      this.serviceImpl = serviceImpl;
      this.methodId = methodId;
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public void invoke(Req request, io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        case METHODID_TRAIN:
          serviceImpl.train((shelfcast.v1.ModelProto.TrainRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ModelProto.TrainResponse>) responseObserver);
          break;
        case METHODID_LIST_MODELS:
          serviceImpl.listModels((shelfcast.v1.ModelProto.ListModelsRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ModelProto.ListModelsResponse>) responseObserver);
          break;
        case METHODID_USE_MODEL:
          serviceImpl.useModel((shelfcast.v1.ModelProto.UseModelRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.ModelProto.UseModelResponse>) responseObserver);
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

  private static abstract class ModelServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    ModelServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return shelfcast.v1.ModelProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("ModelService");
    }
  }

  private static final class ModelServiceFileDescriptorSupplier
      extends ModelServiceBaseDescriptorSupplier {
    ModelServiceFileDescriptorSupplier() {}
  }

  private static final class ModelServiceMethodDescriptorSupplier
      extends ModelServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final String methodName;

    ModelServiceMethodDescriptorSupplier(String methodName) {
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
      synchronized (ModelServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new ModelServiceFileDescriptorSupplier())
              .addMethod(getTrainMethod())
              .addMethod(getListModelsMethod())
              .addMethod(getUseModelMethod())
              .build();
        }
      }
    }
    return result;
  }
}
