// Checks a stock count, then prints one item's outlook and its store's orders.
// dotnet run --project Example STORE SKU
using System.Security.Cryptography.X509Certificates;
using Google.Protobuf.WellKnownTypes;
using Grpc.Net.Client;
using Shelfcast.V1;

var (store, sku) = (args[0], args[1]);
using var channel = Connect();
var deadline = DateTime.UtcNow.AddMinutes(1);

// Without Skus, the row would replace the store's whole stock. Drop ValidateOnly to store it.
var row = new Struct
{
    Fields = { ["store"] = Value.ForString(store), ["sku"] = Value.ForString(sku), ["on_hand"] = Value.ForNumber(40) },
};
var count = new PushRequest { Table = "stock", Rows = { row }, Skus = { sku }, ValidateOnly = true };
var pushed = await new DataService.DataServiceClient(channel).PushAsync(count, deadline: deadline);
Console.WriteLine($"rows that a count of 40 would add: {pushed.RowsAdded}");

var question = new PredictStockRequest { Series = { new Series { Store = store, Sku = sku } }, Horizon = 7 };
var answer = await new ForecastService.ForecastServiceClient(channel).PredictStockAsync(question, deadline: deadline);
var outlook = answer.Predictions[0];
if (outlook.Error != "") throw new ArgumentException(outlook.Error);
Console.WriteLine($"after 7 periods: stock {outlook.ResidualStock[6]}, risk {outlook.StockoutRisk[6]}");

var replenishment = new ReplenishmentService.ReplenishmentServiceClient(channel);
var request = new ProposeOrdersRequest { Stores = { store } };
do
{
    var page = await replenishment.ProposeOrdersAsync(request, deadline: deadline);
    foreach (var line in page.Lines) Console.WriteLine($"order {line.Quantity} of {line.Sku} from {line.Supplier}");
    request.PageToken = page.NextPageToken;
} while (request.PageToken != "");

// A token travels only over TLS.
static GrpcChannel Connect()
{
    var server = Environment.GetEnvironmentVariable("SHELFCAST_SERVER") ?? "127.0.0.1:50051";
    var token = Environment.GetEnvironmentVariable("SHELFCAST_TOKEN");
    var ca = Environment.GetEnvironmentVariable("SHELFCAST_SERVER_CA");
    if (string.IsNullOrEmpty(token)) return GrpcChannel.ForAddress($"http://{server}");

    var handler = new SocketsHttpHandler();
    if (!string.IsNullOrEmpty(ca))
    {
        var policy = new X509ChainPolicy
        {
            TrustMode = X509ChainTrustMode.CustomRootTrust,
            RevocationMode = X509RevocationMode.NoCheck,
        };
        policy.CustomTrustStore.ImportFromPemFile(ca);
        handler.SslOptions.CertificateChainPolicy = policy;
    }
    var http = new HttpClient(handler) { Timeout = Timeout.InfiniteTimeSpan };
    http.DefaultRequestHeaders.Authorization = new("Bearer", token);
    return GrpcChannel.ForAddress($"https://{server}", new() { HttpClient = http, DisposeHttpClient = true });
}
