from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from plumbline.v1 import finding_pb2 as _finding_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
MACHINE_HEALTH_ACTION_DELETE: MachineHealthAction
MACHINE_HEALTH_ACTION_NONE: MachineHealthAction
MACHINE_HEALTH_ACTION_RESTART_TIMEOUT: MachineHealthAction
MACHINE_HEALTH_ACTION_SET_PHASE: MachineHealthAction
MACHINE_HEALTH_ACTION_UNSPECIFIED: MachineHealthAction
MACHINE_HEALTH_REASON_CREATION_TIMEOUT: MachineHealthReason
MACHINE_HEALTH_REASON_CRITICAL_COMPONENTS_NOT_READY: MachineHealthReason
MACHINE_HEALTH_REASON_DELETION_REQUESTED: MachineHealthReason
MACHINE_HEALTH_REASON_DISABLED_BY_SPEC: MachineHealthReason
MACHINE_HEALTH_REASON_HEALTHY: MachineHealthReason
MACHINE_HEALTH_REASON_HEALTH_TIMEOUT: MachineHealthReason
MACHINE_HEALTH_REASON_IN_PLACE_UPDATE_FAILED: MachineHealthReason
MACHINE_HEALTH_REASON_IN_PLACE_UPDATE_SUCCESSFUL: MachineHealthReason
MACHINE_HEALTH_REASON_IN_PLACE_UPDATE_TIMEOUT: MachineHealthReason
MACHINE_HEALTH_REASON_IN_PLACE_UPDATING: MachineHealthReason
MACHINE_HEALTH_REASON_NODE_MISSING: MachineHealthReason
MACHINE_HEALTH_REASON_NODE_UNHEALTHY: MachineHealthReason
MACHINE_HEALTH_REASON_NOT_CREATED: MachineHealthReason
MACHINE_HEALTH_REASON_SUSPENDED: MachineHealthReason
MACHINE_HEALTH_REASON_SUSPENSION_ENDED: MachineHealthReason
MACHINE_HEALTH_REASON_TERMINATING: MachineHealthReason
MACHINE_HEALTH_REASON_UNSPECIFIED: MachineHealthReason
MACHINE_HEALTH_REASON_WAITING_FOR_SIBLINGS: MachineHealthReason
MAINTENANCE_METHOD_PRESERVE: MaintenanceMethod
MAINTENANCE_METHOD_RENEW: MaintenanceMethod
MAINTENANCE_METHOD_UNSPECIFIED: MaintenanceMethod

class EvaluateMachineHealthRequest(_message.Message):
    __slots__ = ["auto_preserve_failed_machine_max", "gardener_version", "machine", "maintenance_method", "mcm_version", "node", "node_missing", "now", "settings", "siblings", "suspended_since"]
    AUTO_PRESERVE_FAILED_MACHINE_MAX_FIELD_NUMBER: _ClassVar[int]
    GARDENER_VERSION_FIELD_NUMBER: _ClassVar[int]
    MACHINE_FIELD_NUMBER: _ClassVar[int]
    MAINTENANCE_METHOD_FIELD_NUMBER: _ClassVar[int]
    MCM_VERSION_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    NODE_MISSING_FIELD_NUMBER: _ClassVar[int]
    NOW_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SIBLINGS_FIELD_NUMBER: _ClassVar[int]
    SUSPENDED_SINCE_FIELD_NUMBER: _ClassVar[int]
    auto_preserve_failed_machine_max: int
    gardener_version: str
    machine: McmMachine
    maintenance_method: MaintenanceMethod
    mcm_version: str
    node: McmNode
    node_missing: bool
    now: _timestamp_pb2.Timestamp
    settings: McmSettings
    siblings: _containers.RepeatedCompositeFieldContainer[McmSibling]
    suspended_since: _timestamp_pb2.Timestamp
    def __init__(self, machine: _Optional[_Union[McmMachine, _Mapping]] = ..., node: _Optional[_Union[McmNode, _Mapping]] = ..., node_missing: bool = ..., siblings: _Optional[_Iterable[_Union[McmSibling, _Mapping]]] = ..., settings: _Optional[_Union[McmSettings, _Mapping]] = ..., now: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., suspended_since: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., mcm_version: _Optional[str] = ..., maintenance_method: _Optional[_Union[MaintenanceMethod, str]] = ..., gardener_version: _Optional[str] = ..., auto_preserve_failed_machine_max: _Optional[int] = ...) -> None: ...

class EvaluateMachineHealthResponse(_message.Message):
    __slots__ = ["action", "deadline", "findings", "last_update_time", "maintenance", "phase", "reason", "recheck_after", "replace", "suspended_since", "verdict"]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    LAST_UPDATE_TIME_FIELD_NUMBER: _ClassVar[int]
    MAINTENANCE_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    RECHECK_AFTER_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    SUSPENDED_SINCE_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    action: MachineHealthAction
    deadline: _timestamp_pb2.Timestamp
    findings: _containers.RepeatedCompositeFieldContainer[_finding_pb2.Finding]
    last_update_time: _timestamp_pb2.Timestamp
    maintenance: MaintenancePlan
    phase: str
    reason: MachineHealthReason
    recheck_after: _duration_pb2.Duration
    replace: bool
    suspended_since: _timestamp_pb2.Timestamp
    verdict: _finding_pb2.Verdict
    def __init__(self, action: _Optional[_Union[MachineHealthAction, str]] = ..., reason: _Optional[_Union[MachineHealthReason, str]] = ..., phase: _Optional[str] = ..., last_update_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., suspended_since: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., deadline: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., recheck_after: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., replace: bool = ..., findings: _Optional[_Iterable[_Union[_finding_pb2.Finding, _Mapping]]] = ..., verdict: _Optional[_Union[_finding_pb2.Verdict, str]] = ..., maintenance: _Optional[_Union[MaintenancePlan, _Mapping]] = ...) -> None: ...

class KubernetesPatch(_message.Message):
    __slots__ = ["await_condition", "body", "command", "name", "patch_type", "resource"]
    AWAIT_CONDITION_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PATCH_TYPE_FIELD_NUMBER: _ClassVar[int]
    RESOURCE_FIELD_NUMBER: _ClassVar[int]
    await_condition: str
    body: _struct_pb2.Value
    command: str
    name: str
    patch_type: str
    resource: str
    def __init__(self, resource: _Optional[str] = ..., name: _Optional[str] = ..., patch_type: _Optional[str] = ..., body: _Optional[_Union[_struct_pb2.Value, _Mapping]] = ..., await_condition: _Optional[str] = ..., command: _Optional[str] = ...) -> None: ...

class MaintenancePlan(_message.Message):
    __slots__ = ["begin", "caveats", "due", "end"]
    BEGIN_FIELD_NUMBER: _ClassVar[int]
    CAVEATS_FIELD_NUMBER: _ClassVar[int]
    DUE_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    begin: KubernetesPatch
    caveats: _containers.RepeatedScalarFieldContainer[str]
    due: KubernetesPatch
    end: KubernetesPatch
    def __init__(self, begin: _Optional[_Union[KubernetesPatch, _Mapping]] = ..., due: _Optional[_Union[KubernetesPatch, _Mapping]] = ..., end: _Optional[_Union[KubernetesPatch, _Mapping]] = ..., caveats: _Optional[_Iterable[str]] = ...) -> None: ...

class McmCurrentStatus(_message.Message):
    __slots__ = ["last_update_time", "phase", "preserve_expiry_time"]
    LAST_UPDATE_TIME_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    PRESERVE_EXPIRY_TIME_FIELD_NUMBER: _ClassVar[int]
    last_update_time: _timestamp_pb2.Timestamp
    phase: str
    preserve_expiry_time: _timestamp_pb2.Timestamp
    def __init__(self, phase: _Optional[str] = ..., last_update_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., preserve_expiry_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class McmMachine(_message.Message):
    __slots__ = ["metadata", "spec", "status"]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    SPEC_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    metadata: McmMetadata
    spec: McmMachineSpec
    status: McmMachineStatus
    def __init__(self, metadata: _Optional[_Union[McmMetadata, _Mapping]] = ..., spec: _Optional[_Union[McmMachineSpec, _Mapping]] = ..., status: _Optional[_Union[McmMachineStatus, _Mapping]] = ...) -> None: ...

class McmMachineSpec(_message.Message):
    __slots__ = ["creation_timeout", "disable_health_timeout", "drain_timeout", "health_timeout", "in_place_update_timeout", "machine_preserve_timeout", "node_conditions", "node_template"]
    CREATION_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    DISABLE_HEALTH_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    DRAIN_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    HEALTH_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    IN_PLACE_UPDATE_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    MACHINE_PRESERVE_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    NODE_CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    NODE_TEMPLATE_FIELD_NUMBER: _ClassVar[int]
    creation_timeout: str
    disable_health_timeout: bool
    drain_timeout: str
    health_timeout: str
    in_place_update_timeout: str
    machine_preserve_timeout: str
    node_conditions: str
    node_template: McmNodeTemplate
    def __init__(self, health_timeout: _Optional[str] = ..., creation_timeout: _Optional[str] = ..., in_place_update_timeout: _Optional[str] = ..., disable_health_timeout: bool = ..., node_conditions: _Optional[str] = ..., node_template: _Optional[_Union[McmNodeTemplate, _Mapping]] = ..., drain_timeout: _Optional[str] = ..., machine_preserve_timeout: _Optional[str] = ...) -> None: ...

class McmMachineStatus(_message.Message):
    __slots__ = ["conditions", "current_status"]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    CURRENT_STATUS_FIELD_NUMBER: _ClassVar[int]
    conditions: _containers.RepeatedCompositeFieldContainer[McmNodeCondition]
    current_status: McmCurrentStatus
    def __init__(self, current_status: _Optional[_Union[McmCurrentStatus, _Mapping]] = ..., conditions: _Optional[_Iterable[_Union[McmNodeCondition, _Mapping]]] = ...) -> None: ...

class McmMetadata(_message.Message):
    __slots__ = ["annotations", "creation_timestamp", "deletion_timestamp", "labels", "name", "namespace"]
    class AnnotationsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class LabelsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ANNOTATIONS_FIELD_NUMBER: _ClassVar[int]
    CREATION_TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    DELETION_TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    NAMESPACE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    annotations: _containers.ScalarMap[str, str]
    creation_timestamp: _timestamp_pb2.Timestamp
    deletion_timestamp: _timestamp_pb2.Timestamp
    labels: _containers.ScalarMap[str, str]
    name: str
    namespace: str
    def __init__(self, name: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ..., annotations: _Optional[_Mapping[str, str]] = ..., creation_timestamp: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., deletion_timestamp: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., namespace: _Optional[str] = ...) -> None: ...

class McmNode(_message.Message):
    __slots__ = ["metadata", "spec", "status"]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    SPEC_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    metadata: McmMetadata
    spec: McmNodeSpec
    status: McmNodeStatus
    def __init__(self, metadata: _Optional[_Union[McmMetadata, _Mapping]] = ..., spec: _Optional[_Union[McmNodeSpec, _Mapping]] = ..., status: _Optional[_Union[McmNodeStatus, _Mapping]] = ...) -> None: ...

class McmNodeCondition(_message.Message):
    __slots__ = ["status", "type"]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    status: str
    type: str
    def __init__(self, type: _Optional[str] = ..., status: _Optional[str] = ...) -> None: ...

class McmNodeSpec(_message.Message):
    __slots__ = ["taints"]
    TAINTS_FIELD_NUMBER: _ClassVar[int]
    taints: _containers.RepeatedCompositeFieldContainer[McmTaint]
    def __init__(self, taints: _Optional[_Iterable[_Union[McmTaint, _Mapping]]] = ...) -> None: ...

class McmNodeStatus(_message.Message):
    __slots__ = ["conditions"]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    conditions: _containers.RepeatedCompositeFieldContainer[McmNodeCondition]
    def __init__(self, conditions: _Optional[_Iterable[_Union[McmNodeCondition, _Mapping]]] = ...) -> None: ...

class McmNodeTemplate(_message.Message):
    __slots__ = ["metadata"]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    metadata: McmMetadata
    def __init__(self, metadata: _Optional[_Union[McmMetadata, _Mapping]] = ...) -> None: ...

class McmSettings(_message.Message):
    __slots__ = ["machine_creation_timeout", "machine_drain_timeout", "machine_health_timeout", "machine_inplace_update_timeout", "node_conditions", "suspension_warn_after"]
    MACHINE_CREATION_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    MACHINE_DRAIN_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    MACHINE_HEALTH_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    MACHINE_INPLACE_UPDATE_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    NODE_CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    SUSPENSION_WARN_AFTER_FIELD_NUMBER: _ClassVar[int]
    machine_creation_timeout: str
    machine_drain_timeout: str
    machine_health_timeout: str
    machine_inplace_update_timeout: str
    node_conditions: str
    suspension_warn_after: str
    def __init__(self, machine_health_timeout: _Optional[str] = ..., machine_creation_timeout: _Optional[str] = ..., machine_inplace_update_timeout: _Optional[str] = ..., node_conditions: _Optional[str] = ..., suspension_warn_after: _Optional[str] = ..., machine_drain_timeout: _Optional[str] = ...) -> None: ...

class McmSibling(_message.Message):
    __slots__ = ["name", "phase", "preserve_expiry_time"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    PRESERVE_EXPIRY_TIME_FIELD_NUMBER: _ClassVar[int]
    name: str
    phase: str
    preserve_expiry_time: _timestamp_pb2.Timestamp
    def __init__(self, name: _Optional[str] = ..., phase: _Optional[str] = ..., preserve_expiry_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class McmTaint(_message.Message):
    __slots__ = ["effect", "key"]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    effect: str
    key: str
    def __init__(self, key: _Optional[str] = ..., effect: _Optional[str] = ...) -> None: ...

class MaintenanceMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    MAINTENANCE_METHOD_PRESERVE: _ClassVar[MaintenanceMethod]
    MAINTENANCE_METHOD_RENEW: _ClassVar[MaintenanceMethod]
    MAINTENANCE_METHOD_UNSPECIFIED: _ClassVar[MaintenanceMethod]
    __slots__ = []

class MachineHealthAction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    MACHINE_HEALTH_ACTION_DELETE: _ClassVar[MachineHealthAction]
    MACHINE_HEALTH_ACTION_NONE: _ClassVar[MachineHealthAction]
    MACHINE_HEALTH_ACTION_RESTART_TIMEOUT: _ClassVar[MachineHealthAction]
    MACHINE_HEALTH_ACTION_SET_PHASE: _ClassVar[MachineHealthAction]
    MACHINE_HEALTH_ACTION_UNSPECIFIED: _ClassVar[MachineHealthAction]
    __slots__ = []

class MachineHealthReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    MACHINE_HEALTH_REASON_CREATION_TIMEOUT: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_CRITICAL_COMPONENTS_NOT_READY: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_DELETION_REQUESTED: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_DISABLED_BY_SPEC: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_HEALTHY: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_HEALTH_TIMEOUT: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_IN_PLACE_UPDATE_FAILED: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_IN_PLACE_UPDATE_SUCCESSFUL: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_IN_PLACE_UPDATE_TIMEOUT: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_IN_PLACE_UPDATING: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_NODE_MISSING: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_NODE_UNHEALTHY: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_NOT_CREATED: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_SUSPENDED: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_SUSPENSION_ENDED: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_TERMINATING: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_UNSPECIFIED: _ClassVar[MachineHealthReason]
    MACHINE_HEALTH_REASON_WAITING_FOR_SIBLINGS: _ClassVar[MachineHealthReason]
    __slots__ = []
