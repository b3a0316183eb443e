from plumbline.v1 import disruption_pb2 as _disruption_pb2
from plumbline.v1 import eks_pb2 as _eks_pb2
from plumbline.v1 import kubelet_pb2 as _kubelet_pb2
from plumbline.v1 import machine_pb2 as _machine_pb2
from plumbline.v1 import nth_pb2 as _nth_pb2
from plumbline.v1 import replicas_pb2 as _replicas_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class BatchDecideRequest(_message.Message):
    __slots__ = ["requests"]
    REQUESTS_FIELD_NUMBER: _ClassVar[int]
    requests: _containers.RepeatedCompositeFieldContainer[DecisionRequest]
    def __init__(self, requests: _Optional[_Iterable[_Union[DecisionRequest, _Mapping]]] = ...) -> None: ...

class BatchDecideResponse(_message.Message):
    __slots__ = ["decisions"]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    decisions: _containers.RepeatedCompositeFieldContainer[Decision]
    def __init__(self, decisions: _Optional[_Iterable[_Union[Decision, _Mapping]]] = ...) -> None: ...

class Decision(_message.Message):
    __slots__ = ["control_plane_replicas", "disruption", "eks_compute_config", "kubelet_config", "machine_health", "nth", "refusal"]
    CONTROL_PLANE_REPLICAS_FIELD_NUMBER: _ClassVar[int]
    DISRUPTION_FIELD_NUMBER: _ClassVar[int]
    EKS_COMPUTE_CONFIG_FIELD_NUMBER: _ClassVar[int]
    KUBELET_CONFIG_FIELD_NUMBER: _ClassVar[int]
    MACHINE_HEALTH_FIELD_NUMBER: _ClassVar[int]
    NTH_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_FIELD_NUMBER: _ClassVar[int]
    control_plane_replicas: _replicas_pb2.ComputeControlPlaneReplicasResponse
    disruption: _disruption_pb2.PlanDisruptionResponse
    eks_compute_config: _eks_pb2.PlanEKSComputeConfigUpdateResponse
    kubelet_config: _kubelet_pb2.NormalizeKubeletConfigResponse
    machine_health: _machine_pb2.EvaluateMachineHealthResponse
    nth: _nth_pb2.ValidateNTHResponse
    refusal: Refusal
    def __init__(self, nth: _Optional[_Union[_nth_pb2.ValidateNTHResponse, _Mapping]] = ..., control_plane_replicas: _Optional[_Union[_replicas_pb2.ComputeControlPlaneReplicasResponse, _Mapping]] = ..., eks_compute_config: _Optional[_Union[_eks_pb2.PlanEKSComputeConfigUpdateResponse, _Mapping]] = ..., kubelet_config: _Optional[_Union[_kubelet_pb2.NormalizeKubeletConfigResponse, _Mapping]] = ..., machine_health: _Optional[_Union[_machine_pb2.EvaluateMachineHealthResponse, _Mapping]] = ..., disruption: _Optional[_Union[_disruption_pb2.PlanDisruptionResponse, _Mapping]] = ..., refusal: _Optional[_Union[Refusal, _Mapping]] = ...) -> None: ...

class DecisionRequest(_message.Message):
    __slots__ = ["control_plane_replicas", "disruption", "eks_compute_config", "kubelet_config", "machine_health", "nth"]
    CONTROL_PLANE_REPLICAS_FIELD_NUMBER: _ClassVar[int]
    DISRUPTION_FIELD_NUMBER: _ClassVar[int]
    EKS_COMPUTE_CONFIG_FIELD_NUMBER: _ClassVar[int]
    KUBELET_CONFIG_FIELD_NUMBER: _ClassVar[int]
    MACHINE_HEALTH_FIELD_NUMBER: _ClassVar[int]
    NTH_FIELD_NUMBER: _ClassVar[int]
    control_plane_replicas: _replicas_pb2.ComputeControlPlaneReplicasRequest
    disruption: _disruption_pb2.PlanDisruptionRequest
    eks_compute_config: _eks_pb2.PlanEKSComputeConfigUpdateRequest
    kubelet_config: _kubelet_pb2.NormalizeKubeletConfigRequest
    machine_health: _machine_pb2.EvaluateMachineHealthRequest
    nth: _nth_pb2.ValidateNTHRequest
    def __init__(self, nth: _Optional[_Union[_nth_pb2.ValidateNTHRequest, _Mapping]] = ..., control_plane_replicas: _Optional[_Union[_replicas_pb2.ComputeControlPlaneReplicasRequest, _Mapping]] = ..., eks_compute_config: _Optional[_Union[_eks_pb2.PlanEKSComputeConfigUpdateRequest, _Mapping]] = ..., kubelet_config: _Optional[_Union[_kubelet_pb2.NormalizeKubeletConfigRequest, _Mapping]] = ..., machine_health: _Optional[_Union[_machine_pb2.EvaluateMachineHealthRequest, _Mapping]] = ..., disruption: _Optional[_Union[_disruption_pb2.PlanDisruptionRequest, _Mapping]] = ...) -> None: ...

class Refusal(_message.Message):
    __slots__ = ["field", "message"]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    field: str
    message: str
    def __init__(self, field: _Optional[str] = ..., message: _Optional[str] = ...) -> None: ...
