"""Making the messages of calls: from dictionaries, and in batches."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message

from plumbline.v1 import (
    batch_pb2,
    check_pb2,
    disruption_pb2,
    eks_pb2,
    kubelet_pb2,
    machine_pb2,
    nth_pb2,
    replicas_pb2,
    upgrade_pb2,
)

M = TypeVar("M", bound=Message)
Json = Mapping[str, Any]

AnyRequest = (
    nth_pb2.ValidateNTHRequest
    | replicas_pb2.ComputeControlPlaneReplicasRequest
    | eks_pb2.PlanEKSComputeConfigUpdateRequest
    | kubelet_pb2.NormalizeKubeletConfigRequest
    | machine_pb2.EvaluateMachineHealthRequest
    | disruption_pb2.PlanDisruptionRequest
    | batch_pb2.DecisionRequest
    | Json
)

# Batches stay well inside a server's limits, so that each is quick and cheap to retry.
_BATCH_COUNT = 1000
_BATCH_BYTES = 4 << 20
_BATCH_FIELDS = {
    field.message_type.full_name: field.name
    for field in batch_pb2.DecisionRequest.DESCRIPTOR.fields
    if field.message_type
}


def message(kind: type[M], request: M | Json) -> M:
    """Takes a message, or the dictionary of its JSON, in which an unknown key is a ValueError."""
    if isinstance(request, kind):
        return request
    if not isinstance(request, Mapping):
        raise TypeError(f"want a {kind.__name__} or a dictionary, not a {type(request).__name__}")
    try:
        return json_format.ParseDict(dict(request), kind())
    except json_format.ParseError as error:
        raise ValueError(f"not a {kind.__name__}: {error}") from None


def batches(requests: Iterable[AnyRequest]) -> Iterator[batch_pb2.BatchDecideRequest]:
    batch, size = batch_pb2.BatchDecideRequest(), 0
    for request in map(_decision_request, requests):
        size += request.ByteSize()
        if batch.requests and (len(batch.requests) == _BATCH_COUNT or size > _BATCH_BYTES):
            yield batch
            batch, size = batch_pb2.BatchDecideRequest(), request.ByteSize()
        batch.requests.append(request)
    if batch.requests:
        yield batch


def _decision_request(request: AnyRequest) -> batch_pb2.DecisionRequest:
    if isinstance(request, (batch_pb2.DecisionRequest, Mapping)):
        return message(batch_pb2.DecisionRequest, request)
    wrapped: dict[str, Any] = {_BATCH_FIELDS[request.DESCRIPTOR.full_name]: request}
    return batch_pb2.DecisionRequest(**wrapped)


def check_request(options: check_pb2.CheckOptions | Json | None) -> check_pb2.CheckRequest:
    """Returns a request that has no files yet."""
    request = check_pb2.CheckRequest(options=message(check_pb2.CheckOptions, options or {}))
    if not request.options.HasField("now"):
        request.options.now.GetCurrentTime()
    return request


def upgrade_request(
    read: check_pb2.CheckRequest, targets: upgrade_pb2.UpgradeTargets | Json | None
) -> upgrade_pb2.PlanUpgradeRequest:
    return upgrade_pb2.PlanUpgradeRequest(
        files=read.files, options=read.options, targets=message(upgrade_pb2.UpgradeTargets, targets or {})
    )
