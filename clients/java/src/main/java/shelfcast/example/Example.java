package shelfcast.example;

import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import io.grpc.Deadline;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import shelfcast.v1.DataProto.PushRequest;
import shelfcast.v1.DataServiceGrpc;
import shelfcast.v1.ForecastProto.PredictStockRequest;
import shelfcast.v1.ForecastProto.Series;
import shelfcast.v1.ForecastServiceGrpc;
import shelfcast.v1.ReplenishmentProto.ProposeOrdersRequest;
import shelfcast.v1.ReplenishmentServiceGrpc;

/**
 * Checks a stock count, then prints one item's outlook and its store's orders.
 *
 * <pre>mvn -q compile exec:java -Dexec.args="STORE SKU"</pre>
 */
public final class Example {
  public static void main(String[] args) throws IOException {
    ManagedChannel channel = connect();
    try {
      run(channel, args[0], args[1]);
    } finally {
      channel.shutdownNow();
    }
  }

  private static void run(ManagedChannel channel, String store, String sku) {
    var deadline = Deadline.after(1, TimeUnit.MINUTES);

    // Without skus, the row would replace the store's whole stock. Drop validateOnly to store it.
    var row = Struct.newBuilder()
        .putFields("store", Value.newBuilder().setStringValue(store).build())
        .putFields("sku", Value.newBuilder().setStringValue(sku).build())
        .putFields("on_hand", Value.newBuilder().setNumberValue(40).build());
    var count = PushRequest.newBuilder().setTable("stock").addRows(row).addSkus(sku).setValidateOnly(true);
    var pushed = DataServiceGrpc.newBlockingStub(channel).withDeadline(deadline).push(count.build());
    System.out.println("rows that a count of 40 would add: " + pushed.getRowsAdded());

    var series = Series.newBuilder().setStore(store).setSku(sku);
    var outlook = ForecastServiceGrpc.newBlockingStub(channel).withDeadline(deadline)
        .predictStock(PredictStockRequest.newBuilder().addSeries(series).setHorizon(7).build())
        .getPredictions(0);
    if (!outlook.getError().isEmpty()) {
      throw new IllegalArgumentException(outlook.getError());
    }
    System.out.printf(
        "after 7 periods: stock %s, risk %s%n", outlook.getResidualStock(6), outlook.getStockoutRisk(6));

    var replenishment = ReplenishmentServiceGrpc.newBlockingStub(channel).withDeadline(deadline);
    var request = ProposeOrdersRequest.newBuilder().addStores(store);
    do {
      var page = replenishment.proposeOrders(request.build());
      for (var line : page.getLinesList()) {
        System.out.printf("order %s of %s from %s%n", line.getQuantity(), line.getSku(), line.getSupplier());
      }
      request.setPageToken(page.getNextPageToken());
    } while (!request.getPageToken().isEmpty());
  }

  /** A token travels only over TLS. */
  private static ManagedChannel connect() throws IOException {
    String server = System.getenv().getOrDefault("SHELFCAST_SERVER", "127.0.0.1:50051");
    String token = System.getenv().getOrDefault("SHELFCAST_TOKEN", "");
    String ca = System.getenv().getOrDefault("SHELFCAST_SERVER_CA", "");
    if (token.isEmpty()) {
      return Grpc.newChannelBuilder(server, InsecureChannelCredentials.create()).build();
    }
    var tls = TlsChannelCredentials.newBuilder();
    if (!ca.isEmpty()) {
      tls.trustManager(new File(ca));
    }
    var headers = new Metadata();
    headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
    return Grpc.newChannelBuilder(server, tls.build())
        .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
        .build();
  }
}
