package shelfcast.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * A store's cameras. Their frames become daily footfall and weather in `store_days`, for the forecast.
 * A frame is held in memory only. Dates are text, YYYY-MM-DD, in the store's own time zone.
 * </pre>
 */
@javax.annotation.Generated(
    value = "by gRPC proto compiler",
    comments = "Source: shelfcast/v1/signals.proto")
@io.grpc.stub.annotations.GrpcGenerated
public final class SignalsServiceGrpc {

  private SignalsServiceGrpc() {}

  public static final String SERVICE_NAME = "shelfcast.v1.SignalsService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.SetCameraRequest,
      shelfcast.v1.SignalsProto.SetCameraResponse> getSetCameraMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "SetCamera",
      requestType = shelfcast.v1.SignalsProto.SetCameraRequest.class,
      responseType = shelfcast.v1.SignalsProto.SetCameraResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.SetCameraRequest,
      shelfcast.v1.SignalsProto.SetCameraResponse> getSetCameraMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.SetCameraRequest, shelfcast.v1.SignalsProto.SetCameraResponse> getSetCameraMethod;
    if ((getSetCameraMethod = SignalsServiceGrpc.getSetCameraMethod) == null) {
      synchronized (SignalsServiceGrpc.class) {
        if ((getSetCameraMethod = SignalsServiceGrpc.getSetCameraMethod) == null) {
          SignalsServiceGrpc.getSetCameraMethod = getSetCameraMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.SignalsProto.SetCameraRequest, shelfcast.v1.SignalsProto.SetCameraResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "SetCamera"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.SetCameraRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.SetCameraResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SignalsServiceMethodDescriptorSupplier("SetCamera"))
              .build();
        }
      }
    }
    return getSetCameraMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.ListCamerasRequest,
      shelfcast.v1.SignalsProto.ListCamerasResponse> getListCamerasMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListCameras",
      requestType = shelfcast.v1.SignalsProto.ListCamerasRequest.class,
      responseType = shelfcast.v1.SignalsProto.ListCamerasResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.ListCamerasRequest,
      shelfcast.v1.SignalsProto.ListCamerasResponse> getListCamerasMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.ListCamerasRequest, shelfcast.v1.SignalsProto.ListCamerasResponse> getListCamerasMethod;
    if ((getListCamerasMethod = SignalsServiceGrpc.getListCamerasMethod) == null) {
      synchronized (SignalsServiceGrpc.class) {
        if ((getListCamerasMethod = SignalsServiceGrpc.getListCamerasMethod) == null) {
          SignalsServiceGrpc.getListCamerasMethod = getListCamerasMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.SignalsProto.ListCamerasRequest, shelfcast.v1.SignalsProto.ListCamerasResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListCameras"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.ListCamerasRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.ListCamerasResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SignalsServiceMethodDescriptorSupplier("ListCameras"))
              .build();
        }
      }
    }
    return getListCamerasMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.DeleteCameraRequest,
      shelfcast.v1.SignalsProto.DeleteCameraResponse> getDeleteCameraMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "DeleteCamera",
      requestType = shelfcast.v1.SignalsProto.DeleteCameraRequest.class,
      responseType = shelfcast.v1.SignalsProto.DeleteCameraResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.DeleteCameraRequest,
      shelfcast.v1.SignalsProto.DeleteCameraResponse> getDeleteCameraMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.DeleteCameraRequest, shelfcast.v1.SignalsProto.DeleteCameraResponse> getDeleteCameraMethod;
    if ((getDeleteCameraMethod = SignalsServiceGrpc.getDeleteCameraMethod) == null) {
      synchronized (SignalsServiceGrpc.class) {
        if ((getDeleteCameraMethod = SignalsServiceGrpc.getDeleteCameraMethod) == null) {
          SignalsServiceGrpc.getDeleteCameraMethod = getDeleteCameraMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.SignalsProto.DeleteCameraRequest, shelfcast.v1.SignalsProto.DeleteCameraResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "DeleteCamera"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.DeleteCameraRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.DeleteCameraResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SignalsServiceMethodDescriptorSupplier("DeleteCamera"))
              .build();
        }
      }
    }
    return getDeleteCameraMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.SendFrameRequest,
      shelfcast.v1.SignalsProto.SendFrameResponse> getSendFrameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "SendFrame",
      requestType = shelfcast.v1.SignalsProto.SendFrameRequest.class,
      responseType = shelfcast.v1.SignalsProto.SendFrameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.SendFrameRequest,
      shelfcast.v1.SignalsProto.SendFrameResponse> getSendFrameMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.SendFrameRequest, shelfcast.v1.SignalsProto.SendFrameResponse> getSendFrameMethod;
    if ((getSendFrameMethod = SignalsServiceGrpc.getSendFrameMethod) == null) {
      synchronized (SignalsServiceGrpc.class) {
        if ((getSendFrameMethod = SignalsServiceGrpc.getSendFrameMethod) == null) {
          SignalsServiceGrpc.getSendFrameMethod = getSendFrameMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.SignalsProto.SendFrameRequest, shelfcast.v1.SignalsProto.SendFrameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "SendFrame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.SendFrameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.SendFrameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SignalsServiceMethodDescriptorSupplier("SendFrame"))
              .build();
        }
      }
    }
    return getSendFrameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.StreamFramesRequest,
      shelfcast.v1.SignalsProto.StreamFramesResponse> getStreamFramesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StreamFrames",
      requestType = shelfcast.v1.SignalsProto.StreamFramesRequest.class,
      responseType = shelfcast.v1.SignalsProto.StreamFramesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.BIDI_STREAMING)
  public static io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.StreamFramesRequest,
      shelfcast.v1.SignalsProto.StreamFramesResponse> getStreamFramesMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.StreamFramesRequest, shelfcast.v1.SignalsProto.StreamFramesResponse> getStreamFramesMethod;
    if ((getStreamFramesMethod = SignalsServiceGrpc.getStreamFramesMethod) == null) {
      synchronized (SignalsServiceGrpc.class) {
        if ((getStreamFramesMethod = SignalsServiceGrpc.getStreamFramesMethod) == null) {
          SignalsServiceGrpc.getStreamFramesMethod = getStreamFramesMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.SignalsProto.StreamFramesRequest, shelfcast.v1.SignalsProto.StreamFramesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.BIDI_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StreamFrames"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.StreamFramesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.StreamFramesResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SignalsServiceMethodDescriptorSupplier("StreamFrames"))
              .build();
        }
      }
    }
    return getStreamFramesMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.ListCameraDaysRequest,
      shelfcast.v1.SignalsProto.ListCameraDaysResponse> getListCameraDaysMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListCameraDays",
      requestType = shelfcast.v1.SignalsProto.ListCameraDaysRequest.class,
      responseType = shelfcast.v1.SignalsProto.ListCameraDaysResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.ListCameraDaysRequest,
      shelfcast.v1.SignalsProto.ListCameraDaysResponse> getListCameraDaysMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.ListCameraDaysRequest, shelfcast.v1.SignalsProto.ListCameraDaysResponse> getListCameraDaysMethod;
    if ((getListCameraDaysMethod = SignalsServiceGrpc.getListCameraDaysMethod) == null) {
      synchronized (SignalsServiceGrpc.class) {
        if ((getListCameraDaysMethod = SignalsServiceGrpc.getListCameraDaysMethod) == null) {
          SignalsServiceGrpc.getListCameraDaysMethod = getListCameraDaysMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.SignalsProto.ListCameraDaysRequest, shelfcast.v1.SignalsProto.ListCameraDaysResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListCameraDays"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.ListCameraDaysRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.ListCameraDaysResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SignalsServiceMethodDescriptorSupplier("ListCameraDays"))
              .build();
        }
      }
    }
    return getListCameraDaysMethod;
  }

  private static volatile io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.ListKeptFramesRequest,
      shelfcast.v1.SignalsProto.ListKeptFramesResponse> getListKeptFramesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListKeptFrames",
      requestType = shelfcast.v1.SignalsProto.ListKeptFramesRequest.class,
      responseType = shelfcast.v1.SignalsProto.ListKeptFramesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.ListKeptFramesRequest,
      shelfcast.v1.SignalsProto.ListKeptFramesResponse> getListKeptFramesMethod() {
    io.grpc.MethodDescriptor<shelfcast.v1.SignalsProto.ListKeptFramesRequest, shelfcast.v1.SignalsProto.ListKeptFramesResponse> getListKeptFramesMethod;
    if ((getListKeptFramesMethod = SignalsServiceGrpc.getListKeptFramesMethod) == null) {
      synchronized (SignalsServiceGrpc.class) {
        if ((getListKeptFramesMethod = SignalsServiceGrpc.getListKeptFramesMethod) == null) {
          SignalsServiceGrpc.getListKeptFramesMethod = getListKeptFramesMethod =
              io.grpc.MethodDescriptor.<shelfcast.v1.SignalsProto.ListKeptFramesRequest, shelfcast.v1.SignalsProto.ListKeptFramesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListKeptFrames"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.ListKeptFramesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  shelfcast.v1.SignalsProto.ListKeptFramesResponse.getDefaultInstance()))
              .setSchemaDescriptor(new SignalsServiceMethodDescriptorSupplier("ListKeptFrames"))
              .build();
        }
      }
    }
    return getListKeptFramesMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static SignalsServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SignalsServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SignalsServiceStub>() {
        @java.lang.Override
        public SignalsServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SignalsServiceStub(channel, callOptions);
        }
      };
    return SignalsServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static SignalsServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SignalsServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SignalsServiceBlockingStub>() {
        @java.lang.Override
        public SignalsServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SignalsServiceBlockingStub(channel, callOptions);
        }
      };
    return SignalsServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static SignalsServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SignalsServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SignalsServiceFutureStub>() {
        @java.lang.Override
        public SignalsServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SignalsServiceFutureStub(channel, callOptions);
        }
      };
    return SignalsServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * A store's cameras. Their frames become daily footfall and weather in `store_days`, for the forecast.
   * A frame is held in memory only. Dates are text, YYYY-MM-DD, in the store's own time zone.
   * </pre>
   */
  public static abstract class SignalsServiceImplBase implements io.grpc.BindableService {

    /**
     * <pre>
     * Adds a camera, or changes the settings that the request states. Safe to repeat.
     * </pre>
     */
    public void setCamera(shelfcast.v1.SignalsProto.SetCameraRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.SetCameraResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSetCameraMethod(), responseObserver);
    }

    /**
     * <pre>
     * The cameras, with their settings and when each was last heard from.
     * </pre>
     */
    public void listCameras(shelfcast.v1.SignalsProto.ListCamerasRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.ListCamerasResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListCamerasMethod(), responseObserver);
    }

    /**
     * <pre>
     * Erases a camera with its counts and kept frames. Safe to repeat.
     * </pre>
     */
    public void deleteCamera(shelfcast.v1.SignalsProto.DeleteCameraRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.DeleteCameraResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDeleteCameraMethod(), responseObserver);
    }

    /**
     * <pre>
     * Reads one frame. Frames may come in any order, at any rate, and more than once.
     * </pre>
     */
    public void sendFrame(shelfcast.v1.SignalsProto.SendFrameRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.SendFrameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSendFrameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Reads frames of any cameras, and answers each in order. A bad frame fails alone.
     * When the stream ends, this gateway's forecasts reflect its frames.
     * </pre>
     */
    public io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.StreamFramesRequest> streamFrames(
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.StreamFramesResponse> responseObserver) {
      return io.grpc.stub.ServerCalls.asyncUnimplementedStreamingCall(getStreamFramesMethod(), responseObserver);
    }

    /**
     * <pre>
     * What the cameras made of each day, by date. This gateway's forecasts reflect what it returns.
     * </pre>
     */
    public void listCameraDays(shelfcast.v1.SignalsProto.ListCameraDaysRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.ListCameraDaysResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListCameraDaysMethod(), responseObserver);
    }

    /**
     * <pre>
     * A camera's kept frames, oldest first. The people in them are painted over.
     * </pre>
     */
    public void listKeptFrames(shelfcast.v1.SignalsProto.ListKeptFramesRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.ListKeptFramesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListKeptFramesMethod(), responseObserver);
    }

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
          .addMethod(
            getSetCameraMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.SignalsProto.SetCameraRequest,
                shelfcast.v1.SignalsProto.SetCameraResponse>(
                  this, METHODID_SET_CAMERA)))
          .addMethod(
            getListCamerasMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.SignalsProto.ListCamerasRequest,
                shelfcast.v1.SignalsProto.ListCamerasResponse>(
                  this, METHODID_LIST_CAMERAS)))
          .addMethod(
            getDeleteCameraMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.SignalsProto.DeleteCameraRequest,
                shelfcast.v1.SignalsProto.DeleteCameraResponse>(
                  this, METHODID_DELETE_CAMERA)))
          .addMethod(
            getSendFrameMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.SignalsProto.SendFrameRequest,
                shelfcast.v1.SignalsProto.SendFrameResponse>(
                  this, METHODID_SEND_FRAME)))
          .addMethod(
            getStreamFramesMethod(),
            io.grpc.stub.ServerCalls.asyncBidiStreamingCall(
              new MethodHandlers<
                shelfcast.v1.SignalsProto.StreamFramesRequest,
                shelfcast.v1.SignalsProto.StreamFramesResponse>(
                  this, METHODID_STREAM_FRAMES)))
          .addMethod(
            getListCameraDaysMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.SignalsProto.ListCameraDaysRequest,
                shelfcast.v1.SignalsProto.ListCameraDaysResponse>(
                  this, METHODID_LIST_CAMERA_DAYS)))
          .addMethod(
            getListKeptFramesMethod(),
            io.grpc.stub.ServerCalls.asyncUnaryCall(
              new MethodHandlers<
                shelfcast.v1.SignalsProto.ListKeptFramesRequest,
                shelfcast.v1.SignalsProto.ListKeptFramesResponse>(
                  this, METHODID_LIST_KEPT_FRAMES)))
          .build();
    }
  }

  /**
   * <pre>
   * A store's cameras. Their frames become daily footfall and weather in `store_days`, for the forecast.
   * A frame is held in memory only. Dates are text, YYYY-MM-DD, in the store's own time zone.
   * </pre>
   */
  public static final class SignalsServiceStub extends io.grpc.stub.AbstractAsyncStub<SignalsServiceStub> {
    private SignalsServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SignalsServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SignalsServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Adds a camera, or changes the settings that the request states. Safe to repeat.
     * </pre>
     */
    public void setCamera(shelfcast.v1.SignalsProto.SetCameraRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.SetCameraResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSetCameraMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The cameras, with their settings and when each was last heard from.
     * </pre>
     */
    public void listCameras(shelfcast.v1.SignalsProto.ListCamerasRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.ListCamerasResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListCamerasMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Erases a camera with its counts and kept frames. Safe to repeat.
     * </pre>
     */
    public void deleteCamera(shelfcast.v1.SignalsProto.DeleteCameraRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.DeleteCameraResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getDeleteCameraMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Reads one frame. Frames may come in any order, at any rate, and more than once.
     * </pre>
     */
    public void sendFrame(shelfcast.v1.SignalsProto.SendFrameRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.SendFrameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSendFrameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Reads frames of any cameras, and answers each in order. A bad frame fails alone.
     * When the stream ends, this gateway's forecasts reflect its frames.
     * </pre>
     */
    public io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.StreamFramesRequest> streamFrames(
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.StreamFramesResponse> responseObserver) {
      return io.grpc.stub.ClientCalls.asyncBidiStreamingCall(
          getChannel().newCall(getStreamFramesMethod(), getCallOptions()), responseObserver);
    }

    /**
     * <pre>
     * What the cameras made of each day, by date. This gateway's forecasts reflect what it returns.
     * </pre>
     */
    public void listCameraDays(shelfcast.v1.SignalsProto.ListCameraDaysRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.ListCameraDaysResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListCameraDaysMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * A camera's kept frames, oldest first. The people in them are painted over.
     * </pre>
     */
    public void listKeptFrames(shelfcast.v1.SignalsProto.ListKeptFramesRequest request,
        io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.ListKeptFramesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListKeptFramesMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * <pre>
   * A store's cameras. Their frames become daily footfall and weather in `store_days`, for the forecast.
   * A frame is held in memory only. Dates are text, YYYY-MM-DD, in the store's own time zone.
   * </pre>
   */
  public static final class SignalsServiceBlockingStub extends io.grpc.stub.AbstractBlockingStub<SignalsServiceBlockingStub> {
    private SignalsServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SignalsServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SignalsServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Adds a camera, or changes the settings that the request states. Safe to repeat.
     * </pre>
     */
    public shelfcast.v1.SignalsProto.SetCameraResponse setCamera(shelfcast.v1.SignalsProto.SetCameraRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSetCameraMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The cameras, with their settings and when each was last heard from.
     * </pre>
     */
    public shelfcast.v1.SignalsProto.ListCamerasResponse listCameras(shelfcast.v1.SignalsProto.ListCamerasRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListCamerasMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Erases a camera with its counts and kept frames. Safe to repeat.
     * </pre>
     */
    public shelfcast.v1.SignalsProto.DeleteCameraResponse deleteCamera(shelfcast.v1.SignalsProto.DeleteCameraRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getDeleteCameraMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads one frame. Frames may come in any order, at any rate, and more than once.
     * </pre>
     */
    public shelfcast.v1.SignalsProto.SendFrameResponse sendFrame(shelfcast.v1.SignalsProto.SendFrameRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSendFrameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * What the cameras made of each day, by date. This gateway's forecasts reflect what it returns.
     * </pre>
     */
    public shelfcast.v1.SignalsProto.ListCameraDaysResponse listCameraDays(shelfcast.v1.SignalsProto.ListCameraDaysRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListCameraDaysMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * A camera's kept frames, oldest first. The people in them are painted over.
     * </pre>
     */
    public shelfcast.v1.SignalsProto.ListKeptFramesResponse listKeptFrames(shelfcast.v1.SignalsProto.ListKeptFramesRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListKeptFramesMethod(), getCallOptions(), request);
    }
  }

  /**
   * <pre>
   * A store's cameras. Their frames become daily footfall and weather in `store_days`, for the forecast.
   * A frame is held in memory only. Dates are text, YYYY-MM-DD, in the store's own time zone.
   * </pre>
   */
  public static final class SignalsServiceFutureStub extends io.grpc.stub.AbstractFutureStub<SignalsServiceFutureStub> {
    private SignalsServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SignalsServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SignalsServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Adds a camera, or changes the settings that the request states. Safe to repeat.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.SignalsProto.SetCameraResponse> setCamera(
        shelfcast.v1.SignalsProto.SetCameraRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSetCameraMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * The cameras, with their settings and when each was last heard from.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.SignalsProto.ListCamerasResponse> listCameras(
        shelfcast.v1.SignalsProto.ListCamerasRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListCamerasMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Erases a camera with its counts and kept frames. Safe to repeat.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.SignalsProto.DeleteCameraResponse> deleteCamera(
        shelfcast.v1.SignalsProto.DeleteCameraRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getDeleteCameraMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Reads one frame. Frames may come in any order, at any rate, and more than once.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.SignalsProto.SendFrameResponse> sendFrame(
        shelfcast.v1.SignalsProto.SendFrameRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSendFrameMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * What the cameras made of each day, by date. This gateway's forecasts reflect what it returns.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.SignalsProto.ListCameraDaysResponse> listCameraDays(
        shelfcast.v1.SignalsProto.ListCameraDaysRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListCameraDaysMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * A camera's kept frames, oldest first. The people in them are painted over.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<shelfcast.v1.SignalsProto.ListKeptFramesResponse> listKeptFrames(
        shelfcast.v1.SignalsProto.ListKeptFramesRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListKeptFramesMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_SET_CAMERA = 0;
  private static final int METHODID_LIST_CAMERAS = 1;
  private static final int METHODID_DELETE_CAMERA = 2;
  private static final int METHODID_SEND_FRAME = 3;
  private static final int METHODID_LIST_CAMERA_DAYS = 4;
  private static final int METHODID_LIST_KEPT_FRAMES = 5;
  private static final int METHODID_STREAM_FRAMES = 6;

  private static final class MethodHandlers<Req, Resp> implements
      io.grpc.stub.ServerCalls.UnaryMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ServerStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ClientStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.BidiStreamingMethod<Req, Resp> {
    private final SignalsServiceImplBase serviceImpl;
    private final int methodId;

    MethodHandlers(SignalsServiceImplBase serviceImpl, int methodId) {
      this.serviceImpl = serviceImpl;
      this.methodId = methodId;
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public void invoke(Req request, io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        case METHODID_SET_CAMERA:
          serviceImpl.setCamera((shelfcast.v1.SignalsProto.SetCameraRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.SetCameraResponse>) responseObserver);
          break;
        case METHODID_LIST_CAMERAS:
          serviceImpl.listCameras((shelfcast.v1.SignalsProto.ListCamerasRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.ListCamerasResponse>) responseObserver);
          break;
        case METHODID_DELETE_CAMERA:
          serviceImpl.deleteCamera((shelfcast.v1.SignalsProto.DeleteCameraRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.DeleteCameraResponse>) responseObserver);
          break;
        case METHODID_SEND_FRAME:
          serviceImpl.sendFrame((shelfcast.v1.SignalsProto.SendFrameRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.SendFrameResponse>) responseObserver);
          break;
        case METHODID_LIST_CAMERA_DAYS:
          serviceImpl.listCameraDays((shelfcast.v1.SignalsProto.ListCameraDaysRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.ListCameraDaysResponse>) responseObserver);
          break;
        case METHODID_LIST_KEPT_FRAMES:
          serviceImpl.listKeptFrames((shelfcast.v1.SignalsProto.ListKeptFramesRequest) request,
              (io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.ListKeptFramesResponse>) responseObserver);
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
        case METHODID_STREAM_FRAMES:
          return (io.grpc.stub.StreamObserver<Req>) serviceImpl.streamFrames(
              (io.grpc.stub.StreamObserver<shelfcast.v1.SignalsProto.StreamFramesResponse>) responseObserver);
        default:
          throw new AssertionError();
      }
    }
  }

  private static abstract class SignalsServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    SignalsServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return shelfcast.v1.SignalsProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("SignalsService");
    }
  }

  private static final class SignalsServiceFileDescriptorSupplier
      extends SignalsServiceBaseDescriptorSupplier {
    SignalsServiceFileDescriptorSupplier() {}
  }

  private static final class SignalsServiceMethodDescriptorSupplier
      extends SignalsServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final String methodName;

    SignalsServiceMethodDescriptorSupplier(String methodName) {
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
      synchronized (SignalsServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new SignalsServiceFileDescriptorSupplier())
              .addMethod(getSetCameraMethod())
              .addMethod(getListCamerasMethod())
              .addMethod(getDeleteCameraMethod())
              .addMethod(getSendFrameMethod())
              .addMethod(getStreamFramesMethod())
              .addMethod(getListCameraDaysMethod())
              .addMethod(getListKeptFramesMethod())
              .build();
        }
      }
    }
    return result;
  }
}
