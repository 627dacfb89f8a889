// Checks a stock count, then prints one item's outlook and its store's orders.
// node example.ts STORE SKU
import { readFileSync } from "node:fs";
import { ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { DataService } from "./src/shelfcast/v1/data_pb.ts";
import { ForecastService } from "./src/shelfcast/v1/forecast_pb.ts";
import { ReplenishmentService } from "./src/shelfcast/v1/replenishment_pb.ts";

const [store, sku] = process.argv.slice(2);
const { SHELFCAST_SERVER: server = "127.0.0.1:50051", SHELFCAST_TOKEN: token, SHELFCAST_SERVER_CA: ca } = process.env;

const bearer: Interceptor = (next) => (request) => {
  request.header.set("authorization", `Bearer ${token}`);
  return next(request);
};

// A token travels only over TLS.
const transport = createGrpcTransport({
  baseUrl: `${token ? "https" : "http"}://${server}`,
  nodeOptions: ca ? { ca: readFileSync(ca) } : {},
  interceptors: token ? [bearer] : [],
  defaultTimeoutMs: 60_000,
});

try {
  // Without `skus`, the row would replace the store's whole stock. Drop `validateOnly` to store it.
  const count = { table: "stock", rows: [{ store, sku, on_hand: 40 }], skus: [sku], validateOnly: true };
  const pushed = await createClient(DataService, transport).push(count);
  console.log(`rows that a count of 40 would add: ${pushed.rowsAdded}`);

  const forecasts = createClient(ForecastService, transport);
  const [outlook] = (await forecasts.predictStock({ series: [{ store, sku }], horizon: 7 })).predictions;
  if (outlook.error) throw new Error(outlook.error);
  console.log(`after 7 periods: stock ${outlook.residualStock[6]}, risk ${outlook.stockoutRisk[6]}`);

  const replenishment = createClient(ReplenishmentService, transport);
  let pageToken = "";
  do {
    const page = await replenishment.proposeOrders({ stores: [store], pageToken });
    for (const line of page.lines) console.log(`order ${line.quantity} of ${line.sku} from ${line.supplier}`);
    pageToken = page.nextPageToken;
  } while (pageToken);
} catch (error) {
  console.error(ConnectError.from(error).message);
  process.exitCode = 1;
}
