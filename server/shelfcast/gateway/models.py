"""ModelService."""

from dataclasses import dataclass

import grpc

from shelfcast.service.service import Service
from shelfcast.storage.models import ModelRecord
from shelfcast_client.v1 import model_pb2 as pb
from shelfcast_client.v1.model_pb2_grpc import ModelServiceServicer

_LISTED = 1_000


@dataclass
class ModelServicer(ModelServiceServicer):
    service: Service

    def Train(self, request: pb.TrainRequest, context: grpc.ServicerContext) -> pb.TrainResponse:
        return pb.TrainResponse(model=self._message(self.service.retraining.now(request.force)))

    def ListModels(
        self, request: pb.ListModelsRequest, context: grpc.ServicerContext
    ) -> pb.ListModelsResponse:
        return pb.ListModelsResponse(models=map(self._message, self.service.retraining.versions()[:_LISTED]))

    def UseModel(self, request: pb.UseModelRequest, context: grpc.ServicerContext) -> pb.UseModelResponse:
        self.service.retraining.use(request.version, request.validate_only)
        return pb.UseModelResponse(model_version=self.service.model_version)

    def _message(self, record: ModelRecord) -> pb.Model:
        return pb.Model(
            version=record.version,
            answering=record.version == self.service.model_version,
            rejected=not record.chosen,
            trained_on=record.trained_on.isoformat(),
            trained_as_of=record.trained_as_of.isoformat(),
            loss=record.loss,
            rival_loss=record.rival_loss,
        )
