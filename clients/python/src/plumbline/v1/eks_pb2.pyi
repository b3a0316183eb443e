from google.protobuf import struct_pb2 as _struct_pb2
from plumbline.v1 import finding_pb2 as _finding_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
EKS_ACTION_CREATE: EKSAction
EKS_ACTION_INVALID: EKSAction
EKS_ACTION_NO_OP: EKSAction
EKS_ACTION_REPLACE: EKSAction
EKS_ACTION_UNDETERMINED: EKSAction
EKS_ACTION_UNSPECIFIED: EKSAction
EKS_ACTION_UPDATE: EKSAction
EKS_STEP_KIND_DISABLE_AUTO_MODE: EKSStepKind
EKS_STEP_KIND_ENABLE_AUTO_MODE: EKSStepKind
EKS_STEP_KIND_SET_AUTHENTICATION_MODE: EKSStepKind
EKS_STEP_KIND_SET_NODE_POOLS: EKSStepKind
EKS_STEP_KIND_UNSPECIFIED: EKSStepKind

class EKSAccessConfig(_message.Message):
    __slots__ = ["authentication_mode", "bootstrap_cluster_creator_admin_permissions"]
    AUTHENTICATION_MODE_FIELD_NUMBER: _ClassVar[int]
    BOOTSTRAP_CLUSTER_CREATOR_ADMIN_PERMISSIONS_FIELD_NUMBER: _ClassVar[int]
    authentication_mode: str
    bootstrap_cluster_creator_admin_permissions: bool
    def __init__(self, authentication_mode: _Optional[str] = ..., bootstrap_cluster_creator_admin_permissions: bool = ...) -> None: ...

class EKSCapability(_message.Message):
    __slots__ = ["enabled"]
    ENABLED_FIELD_NUMBER: _ClassVar[int]
    enabled: bool
    def __init__(self, enabled: bool = ...) -> None: ...

class EKSClusterConfig(_message.Message):
    __slots__ = ["access_config", "arn", "bootstrap_self_managed_addons", "compute_config", "kubernetes_network_config", "storage_config", "version"]
    ACCESS_CONFIG_FIELD_NUMBER: _ClassVar[int]
    ARN_FIELD_NUMBER: _ClassVar[int]
    BOOTSTRAP_SELF_MANAGED_ADDONS_FIELD_NUMBER: _ClassVar[int]
    COMPUTE_CONFIG_FIELD_NUMBER: _ClassVar[int]
    KUBERNETES_NETWORK_CONFIG_FIELD_NUMBER: _ClassVar[int]
    STORAGE_CONFIG_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    access_config: EKSAccessConfig
    arn: str
    bootstrap_self_managed_addons: bool
    compute_config: EKSComputeConfig
    kubernetes_network_config: EKSKubernetesNetworkConfig
    storage_config: EKSStorageConfig
    version: str
    def __init__(self, compute_config: _Optional[_Union[EKSComputeConfig, _Mapping]] = ..., kubernetes_network_config: _Optional[_Union[EKSKubernetesNetworkConfig, _Mapping]] = ..., storage_config: _Optional[_Union[EKSStorageConfig, _Mapping]] = ..., access_config: _Optional[_Union[EKSAccessConfig, _Mapping]] = ..., version: _Optional[str] = ..., bootstrap_self_managed_addons: bool = ..., arn: _Optional[str] = ...) -> None: ...

class EKSComputeConfig(_message.Message):
    __slots__ = ["enabled", "node_pools", "node_role_arn"]
    ENABLED_FIELD_NUMBER: _ClassVar[int]
    NODE_POOLS_FIELD_NUMBER: _ClassVar[int]
    NODE_ROLE_ARN_FIELD_NUMBER: _ClassVar[int]
    enabled: bool
    node_pools: _containers.RepeatedScalarFieldContainer[str]
    node_role_arn: str
    def __init__(self, enabled: bool = ..., node_pools: _Optional[_Iterable[str]] = ..., node_role_arn: _Optional[str] = ...) -> None: ...

class EKSKubernetesNetworkConfig(_message.Message):
    __slots__ = ["elastic_load_balancing"]
    ELASTIC_LOAD_BALANCING_FIELD_NUMBER: _ClassVar[int]
    elastic_load_balancing: EKSCapability
    def __init__(self, elastic_load_balancing: _Optional[_Union[EKSCapability, _Mapping]] = ...) -> None: ...

class EKSStorageConfig(_message.Message):
    __slots__ = ["block_storage"]
    BLOCK_STORAGE_FIELD_NUMBER: _ClassVar[int]
    block_storage: EKSCapability
    def __init__(self, block_storage: _Optional[_Union[EKSCapability, _Mapping]] = ...) -> None: ...

class EKSUpdateStep(_message.Message):
    __slots__ = ["command", "destructive", "kind", "request"]
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    DESTRUCTIVE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    REQUEST_FIELD_NUMBER: _ClassVar[int]
    command: str
    destructive: bool
    kind: EKSStepKind
    request: _struct_pb2.Struct
    def __init__(self, kind: _Optional[_Union[EKSStepKind, str]] = ..., request: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., destructive: bool = ..., command: _Optional[str] = ...) -> None: ...

class PlanEKSComputeConfigUpdateRequest(_message.Message):
    __slots__ = ["current", "desired", "name", "provider_version", "unknown_until_apply"]
    CURRENT_FIELD_NUMBER: _ClassVar[int]
    DESIRED_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_VERSION_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_UNTIL_APPLY_FIELD_NUMBER: _ClassVar[int]
    current: EKSClusterConfig
    desired: EKSClusterConfig
    name: str
    provider_version: str
    unknown_until_apply: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., current: _Optional[_Union[EKSClusterConfig, _Mapping]] = ..., desired: _Optional[_Union[EKSClusterConfig, _Mapping]] = ..., provider_version: _Optional[str] = ..., unknown_until_apply: _Optional[_Iterable[str]] = ...) -> None: ...

class PlanEKSComputeConfigUpdateResponse(_message.Message):
    __slots__ = ["action", "findings", "resulting", "steps", "verdict"]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    RESULTING_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    action: EKSAction
    findings: _containers.RepeatedCompositeFieldContainer[_finding_pb2.Finding]
    resulting: EKSClusterConfig
    steps: _containers.RepeatedCompositeFieldContainer[EKSUpdateStep]
    verdict: _finding_pb2.Verdict
    def __init__(self, action: _Optional[_Union[EKSAction, str]] = ..., steps: _Optional[_Iterable[_Union[EKSUpdateStep, _Mapping]]] = ..., resulting: _Optional[_Union[EKSClusterConfig, _Mapping]] = ..., findings: _Optional[_Iterable[_Union[_finding_pb2.Finding, _Mapping]]] = ..., verdict: _Optional[_Union[_finding_pb2.Verdict, str]] = ...) -> None: ...

class EKSAction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    EKS_ACTION_CREATE: _ClassVar[EKSAction]
    EKS_ACTION_INVALID: _ClassVar[EKSAction]
    EKS_ACTION_NO_OP: _ClassVar[EKSAction]
    EKS_ACTION_REPLACE: _ClassVar[EKSAction]
    EKS_ACTION_UNDETERMINED: _ClassVar[EKSAction]
    EKS_ACTION_UNSPECIFIED: _ClassVar[EKSAction]
    EKS_ACTION_UPDATE: _ClassVar[EKSAction]
    __slots__ = []

class EKSStepKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    EKS_STEP_KIND_DISABLE_AUTO_MODE: _ClassVar[EKSStepKind]
    EKS_STEP_KIND_ENABLE_AUTO_MODE: _ClassVar[EKSStepKind]
    EKS_STEP_KIND_SET_AUTHENTICATION_MODE: _ClassVar[EKSStepKind]
    EKS_STEP_KIND_SET_NODE_POOLS: _ClassVar[EKSStepKind]
    EKS_STEP_KIND_UNSPECIFIED: _ClassVar[EKSStepKind]
    __slots__ = []
