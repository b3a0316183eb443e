from google.protobuf import struct_pb2 as _struct_pb2
from plumbline.v1 import finding_pb2 as _finding_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
KUBELET_ACTION_CREATE: KubeletAction
KUBELET_ACTION_INVALID: KubeletAction
KUBELET_ACTION_NO_OP: KubeletAction
KUBELET_ACTION_UNSPECIFIED: KubeletAction
KUBELET_ACTION_UPDATE: KubeletAction
KUBELET_PHANTOM_REASON_DEFAULT: KubeletPhantomReason
KUBELET_PHANTOM_REASON_KEPT: KubeletPhantomReason
KUBELET_PHANTOM_REASON_SPELLING: KubeletPhantomReason
KUBELET_PHANTOM_REASON_UNSPECIFIED: KubeletPhantomReason
KUBELET_PHANTOM_REASON_ZERO_VALUE: KubeletPhantomReason
KUBELET_SCOPE_DEFAULT_NODE_POOL: KubeletScope
KUBELET_SCOPE_NODE_POOL: KubeletScope
KUBELET_SCOPE_NODE_POOL_AUTO_CONFIG: KubeletScope
KUBELET_SCOPE_NODE_POOL_DEFAULTS: KubeletScope
KUBELET_SCOPE_UNSPECIFIED: KubeletScope

class KubeletChange(_message.Message):
    __slots__ = ["after", "before", "field", "uncertain"]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    UNCERTAIN_FIELD_NUMBER: _ClassVar[int]
    after: str
    before: str
    field: str
    uncertain: bool
    def __init__(self, field: _Optional[str] = ..., before: _Optional[str] = ..., after: _Optional[str] = ..., uncertain: bool = ...) -> None: ...

class KubeletPhantom(_message.Message):
    __slots__ = ["field", "reason"]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    field: str
    reason: KubeletPhantomReason
    def __init__(self, field: _Optional[str] = ..., reason: _Optional[_Union[KubeletPhantomReason, str]] = ...) -> None: ...

class KubeletTarget(_message.Message):
    __slots__ = ["cluster", "location", "node_pool", "project"]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    LOCATION_FIELD_NUMBER: _ClassVar[int]
    NODE_POOL_FIELD_NUMBER: _ClassVar[int]
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    cluster: str
    location: str
    node_pool: str
    project: str
    def __init__(self, project: _Optional[str] = ..., location: _Optional[str] = ..., cluster: _Optional[str] = ..., node_pool: _Optional[str] = ...) -> None: ...

class KubeletUpdate(_message.Message):
    __slots__ = ["body", "command", "method", "path"]
    BODY_FIELD_NUMBER: _ClassVar[int]
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    body: _struct_pb2.Struct
    command: str
    method: str
    path: str
    def __init__(self, method: _Optional[str] = ..., path: _Optional[str] = ..., body: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., command: _Optional[str] = ...) -> None: ...

class NormalizeKubeletConfigRequest(_message.Message):
    __slots__ = ["autopilot", "desired", "module_inputs", "module_version", "observed", "provider_version", "scope", "state", "target"]
    AUTOPILOT_FIELD_NUMBER: _ClassVar[int]
    DESIRED_FIELD_NUMBER: _ClassVar[int]
    MODULE_INPUTS_FIELD_NUMBER: _ClassVar[int]
    MODULE_VERSION_FIELD_NUMBER: _ClassVar[int]
    OBSERVED_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_VERSION_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    autopilot: bool
    desired: _struct_pb2.Struct
    module_inputs: _struct_pb2.Struct
    module_version: str
    observed: _struct_pb2.Struct
    provider_version: str
    scope: KubeletScope
    state: _struct_pb2.Struct
    target: KubeletTarget
    def __init__(self, scope: _Optional[_Union[KubeletScope, str]] = ..., autopilot: bool = ..., desired: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., module_inputs: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., observed: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., state: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., provider_version: _Optional[str] = ..., module_version: _Optional[str] = ..., target: _Optional[_Union[KubeletTarget, _Mapping]] = ...) -> None: ...

class NormalizeKubeletConfigResponse(_message.Message):
    __slots__ = ["action", "canonical", "changes", "cpu_cfs_quota_ambiguous", "findings", "phantoms", "terraform_block", "unrecognized_fields", "update", "verdict"]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    CANONICAL_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    CPU_CFS_QUOTA_AMBIGUOUS_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    PHANTOMS_FIELD_NUMBER: _ClassVar[int]
    TERRAFORM_BLOCK_FIELD_NUMBER: _ClassVar[int]
    UNRECOGNIZED_FIELDS_FIELD_NUMBER: _ClassVar[int]
    UPDATE_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    action: KubeletAction
    canonical: _struct_pb2.Struct
    changes: _containers.RepeatedCompositeFieldContainer[KubeletChange]
    cpu_cfs_quota_ambiguous: bool
    findings: _containers.RepeatedCompositeFieldContainer[_finding_pb2.Finding]
    phantoms: _containers.RepeatedCompositeFieldContainer[KubeletPhantom]
    terraform_block: str
    unrecognized_fields: _containers.RepeatedScalarFieldContainer[str]
    update: KubeletUpdate
    verdict: _finding_pb2.Verdict
    def __init__(self, action: _Optional[_Union[KubeletAction, str]] = ..., canonical: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., changes: _Optional[_Iterable[_Union[KubeletChange, _Mapping]]] = ..., phantoms: _Optional[_Iterable[_Union[KubeletPhantom, _Mapping]]] = ..., update: _Optional[_Union[KubeletUpdate, _Mapping]] = ..., terraform_block: _Optional[str] = ..., cpu_cfs_quota_ambiguous: bool = ..., unrecognized_fields: _Optional[_Iterable[str]] = ..., findings: _Optional[_Iterable[_Union[_finding_pb2.Finding, _Mapping]]] = ..., verdict: _Optional[_Union[_finding_pb2.Verdict, str]] = ...) -> None: ...

class KubeletScope(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    KUBELET_SCOPE_DEFAULT_NODE_POOL: _ClassVar[KubeletScope]
    KUBELET_SCOPE_NODE_POOL: _ClassVar[KubeletScope]
    KUBELET_SCOPE_NODE_POOL_AUTO_CONFIG: _ClassVar[KubeletScope]
    KUBELET_SCOPE_NODE_POOL_DEFAULTS: _ClassVar[KubeletScope]
    KUBELET_SCOPE_UNSPECIFIED: _ClassVar[KubeletScope]
    __slots__ = []

class KubeletAction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    KUBELET_ACTION_CREATE: _ClassVar[KubeletAction]
    KUBELET_ACTION_INVALID: _ClassVar[KubeletAction]
    KUBELET_ACTION_NO_OP: _ClassVar[KubeletAction]
    KUBELET_ACTION_UNSPECIFIED: _ClassVar[KubeletAction]
    KUBELET_ACTION_UPDATE: _ClassVar[KubeletAction]
    __slots__ = []

class KubeletPhantomReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    KUBELET_PHANTOM_REASON_DEFAULT: _ClassVar[KubeletPhantomReason]
    KUBELET_PHANTOM_REASON_KEPT: _ClassVar[KubeletPhantomReason]
    KUBELET_PHANTOM_REASON_SPELLING: _ClassVar[KubeletPhantomReason]
    KUBELET_PHANTOM_REASON_UNSPECIFIED: _ClassVar[KubeletPhantomReason]
    KUBELET_PHANTOM_REASON_ZERO_VALUE: _ClassVar[KubeletPhantomReason]
    __slots__ = []
