"""ForecastService."""

from dataclasses import dataclass

import grpc

from shelfcast.errors import InputError
from shelfcast.gateway.ids import check_id
from shelfcast.gateway.paging import page_of
from shelfcast.gateway.predictions import add_predictions
from shelfcast.gateway.what_ifs import read_what_ifs
from shelfcast.service.service import Service
from shelfcast_client.limits import MAX_SERIES, MAX_SERIES_PERIODS
from shelfcast_client.v1 import forecast_pb2 as pb
from shelfcast_client.v1.forecast_pb2_grpc import ForecastServiceServicer


@dataclass
class ForecastServicer(ForecastServiceServicer):
    service: Service

    def PredictStock(
        self, request: pb.PredictStockRequest, context: grpc.ServicerContext
    ) -> pb.PredictStockResponse:
        snapshot = self.service.answers.current()
        horizon = snapshot.horizon(request.horizon)
        if len(request.series) > (most := min(MAX_SERIES, MAX_SERIES_PERIODS // horizon)):
            raise InputError(f"series: at most {most:,} fit one answer of {horizon} periods; split the call")
        asked = request.series[:]  # each message is unpacked once
        series = [(each.store, each.sku) for each in asked]
        response = pb.PredictStockResponse(
            period_days=snapshot.period.days,
            model_version=snapshot.model.version,
            data_age_seconds=self.service.freshness.age(),
        )
        predictions = snapshot.predict(series, horizon, read_what_ifs(asked))
        if None in predictions.as_of:  # an id that is in the stock is a good one
            for place, (store, sku) in enumerate(series):
                check_id(f"series[{place}].store", store)
                check_id(f"series[{place}].sku", sku)
        add_predictions(response, series, predictions)
        return response

    def ListAtRisk(
        self, request: pb.ListAtRiskRequest, context: grpc.ServicerContext
    ) -> pb.ListAtRiskResponse:
        snapshot = self.service.answers.current()
        question = snapshot.horizon(request.horizon), list(request.stores), request.min_risk
        risks = snapshot.at_risk(*question)
        rows, token = page_of(risks, request, (snapshot.version, question))
        series = [pb.SeriesAtRisk(**row) for row in rows]
        return pb.ListAtRiskResponse(
            series=series,
            next_page_token=token,
            total_size=risks.height,
            model_version=snapshot.model.version,
            data_age_seconds=self.service.freshness.age(),
        )
