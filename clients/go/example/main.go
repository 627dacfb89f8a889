// Checks a stock count, then prints one item's outlook and its store's orders.
//
//	go run ./example STORE SKU
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/protobuf/types/known/structpb"

	pb "shelfcast/client/shelfcastv1"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: example STORE SKU")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(store, sku string) error {
	conn, err := connect()
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	// Without Skus, the row would replace the store's whole stock. Drop ValidateOnly to store it.
	row, err := structpb.NewStruct(map[string]any{"store": store, "sku": sku, "on_hand": 40})
	if err != nil {
		return err
	}
	pushed, err := pb.NewDataServiceClient(conn).Push(ctx, &pb.PushRequest{
		Table: "stock", Rows: []*structpb.Struct{row}, Skus: []string{sku}, ValidateOnly: true,
	})
	if err != nil {
		return err
	}
	fmt.Println("rows that a count of 40 would add:", pushed.RowsAdded)

	answer, err := pb.NewForecastServiceClient(conn).PredictStock(ctx, &pb.PredictStockRequest{
		Series: []*pb.Series{{Store: store, Sku: sku}}, Horizon: 7,
	})
	if err != nil {
		return err
	}
	outlook := answer.Predictions[0]
	if outlook.Error != "" {
		return errors.New(outlook.Error)
	}
	fmt.Printf("after 7 periods: stock %v, risk %v\n", outlook.ResidualStock[6], outlook.StockoutRisk[6])

	request := &pb.ProposeOrdersRequest{Stores: []string{store}}
	for {
		page, err := pb.NewReplenishmentServiceClient(conn).ProposeOrders(ctx, request)
		if err != nil {
			return err
		}
		for _, line := range page.Lines {
			fmt.Printf("order %v of %s from %s\n", line.Quantity, line.Sku, line.Supplier)
		}
		if request.PageToken = page.NextPageToken; request.PageToken == "" {
			return nil
		}
	}
}

func connect() (*grpc.ClientConn, error) {
	server, token, ca := os.Getenv("SHELFCAST_SERVER"), os.Getenv("SHELFCAST_TOKEN"), os.Getenv("SHELFCAST_SERVER_CA")
	if server == "" {
		server = "127.0.0.1:50051"
	}
	if token == "" {
		return grpc.Dial(server, grpc.WithInsecure())
	}
	tls := credentials.NewTLS(nil)
	if ca != "" {
		var err error
		if tls, err = credentials.NewClientTLSFromFile(ca, ""); err != nil {
			return nil, err
		}
	}
	return grpc.Dial(server, grpc.WithTransportCredentials(tls), grpc.WithPerRPCCredentials(bearer(token)))
}

// bearer sends a token with every call, and only over TLS.
type bearer string

func (token bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + string(token)}, nil
}

func (bearer) RequireTransportSecurity() bool { return true }
