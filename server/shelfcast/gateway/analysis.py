"""AnalysisService."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

import grpc
import polars as pl

from shelfcast.analysis.totals import Grouping
from shelfcast.errors import InputError
from shelfcast.gateway.paging import page_of
from shelfcast.service.answering.analyses import Analyses, earliest_outlook
from shelfcast.service.service import Service
from shelfcast_client.v1 import analysis_pb2 as pb
from shelfcast_client.v1.analysis_pb2_grpc import AnalysisServiceServicer

_BY: dict[int, Grouping] = {
    pb.TOTALS_BY_UNSPECIFIED: "chain",
    pb.TOTALS_BY_SUPPLIER: "supplier",
    pb.TOTALS_BY_CATEGORY: "category",
    pb.TOTALS_BY_STORE: "store",
    pb.TOTALS_BY_REGION: "region",
    pb.TOTALS_BY_CHAIN: "chain",
}
_PER: dict[int, str] = {
    pb.TOTALS_PER_UNSPECIFIED: "week",
    pb.TOTALS_PER_WEEK: "week",
    pb.TOTALS_PER_MONTH: "month",
}
_CLASSES = {
    "unknown": pb.DEMAND_CLASS_UNSPECIFIED,
    "low": pb.DEMAND_CLASS_LOW,
    "medium": pb.DEMAND_CLASS_MEDIUM,
    "high": pb.DEMAND_CLASS_HIGH,
}


@dataclass
class AnalysisServicer(AnalysisServiceServicer):
    service: Service
    analyses: Analyses = field(default_factory=Analyses)

    def ClassifyDemand(
        self, request: pb.ClassifyDemandRequest, context: grpc.ServicerContext
    ) -> pb.ClassifyDemandResponse:
        snapshot, stores = self.service.answers.current(), list(request.stores)
        found = self.analyses.regions(snapshot, stores)
        series = found.classes.drop("name", "category").with_columns(
            pl.col("demand_class").replace_strict(_CLASSES, return_dtype=pl.Int32)
        )
        rows, token = page_of(series, request, (snapshot.version, stores))
        response = pb.ClassifyDemandResponse(
            series=[pb.ClassifiedSeries(**row) for row in rows],
            next_page_token=token,
            total_size=series.height,
            silhouettes=pb.Silhouettes(**asdict(found.silhouettes)),
            as_of=found.calendar.as_of.isoformat(),
        )
        if not request.page_token:
            top = found.top_products(request.top).iter_rows(named=True)
            response.top_products.extend(pb.TopProduct(**row) for row in top)
            if request.plot:
                from shelfcast.analysis.plot import plot_classes  # matplotlib is slow to load

                response.plot = plot_classes(found)
        return response

    def ListTotals(
        self, request: pb.ListTotalsRequest, context: grpc.ServicerContext
    ) -> pb.ListTotalsResponse:
        snapshot, stores = self.service.answers.current(), list(request.stores)
        question = stores, _chosen("by", request.by, _BY), _chosen("per", request.per, _PER), request.horizon
        totals = self.analyses.totals(snapshot, *question)
        rows, token = page_of(totals.drop("by"), request, (snapshot.version, question))
        return pb.ListTotalsResponse(
            totals=[pb.Total(**row) for row in rows],
            next_page_token=token,
            total_size=totals.height,
            as_of=earliest_outlook(snapshot, stores).calendar.as_of.isoformat(),
            model_version=snapshot.model.version,
        )


def _chosen[Choice](name: str, number: int, choices: Mapping[int, Choice]) -> Choice:
    if number not in choices:
        raise InputError(f"{name} is {number}, which is none of its enum's values")
    return choices[number]
