from plumbline.v1 import finding_pb2 as _finding_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
NTH_ACTION_CORDON: NTHAction
NTH_ACTION_DRAIN: NTHAction
NTH_ACTION_IGNORE: NTHAction
NTH_ACTION_UNSPECIFIED: NTHAction
NTH_MODE_DISABLED: NTHMode
NTH_MODE_IMDS: NTHMode
NTH_MODE_QUEUE_PROCESSOR: NTHMode
NTH_MODE_UNSPECIFIED: NTHMode

class NTHEventActions(_message.Message):
    __slots__ = ["asg_termination", "instance_state_change", "rebalance_recommendation", "scheduled_event", "spot_interruption"]
    ASG_TERMINATION_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_STATE_CHANGE_FIELD_NUMBER: _ClassVar[int]
    REBALANCE_RECOMMENDATION_FIELD_NUMBER: _ClassVar[int]
    SCHEDULED_EVENT_FIELD_NUMBER: _ClassVar[int]
    SPOT_INTERRUPTION_FIELD_NUMBER: _ClassVar[int]
    asg_termination: NTHAction
    instance_state_change: NTHAction
    rebalance_recommendation: NTHAction
    scheduled_event: NTHAction
    spot_interruption: NTHAction
    def __init__(self, spot_interruption: _Optional[_Union[NTHAction, str]] = ..., scheduled_event: _Optional[_Union[NTHAction, str]] = ..., rebalance_recommendation: _Optional[_Union[NTHAction, str]] = ..., asg_termination: _Optional[_Union[NTHAction, str]] = ..., instance_state_change: _Optional[_Union[NTHAction, str]] = ...) -> None: ...

class NTHSpec(_message.Message):
    __slots__ = ["cpu_request", "delete_sqs_msg_if_node_not_found", "enable_out_of_service_taint", "enable_rebalance_draining", "enable_rebalance_monitoring", "enable_scheduled_event_draining", "enable_spot_interruption_draining", "enable_sqs_termination_draining", "enabled", "exclude_from_load_balancers", "managed_asg_tag", "memory_limit", "memory_request", "pod_termination_grace_period", "prometheus_enable", "taint_node", "version", "webhook_template", "webhook_url"]
    CPU_REQUEST_FIELD_NUMBER: _ClassVar[int]
    DELETE_SQS_MSG_IF_NODE_NOT_FOUND_FIELD_NUMBER: _ClassVar[int]
    ENABLED_FIELD_NUMBER: _ClassVar[int]
    ENABLE_OUT_OF_SERVICE_TAINT_FIELD_NUMBER: _ClassVar[int]
    ENABLE_REBALANCE_DRAINING_FIELD_NUMBER: _ClassVar[int]
    ENABLE_REBALANCE_MONITORING_FIELD_NUMBER: _ClassVar[int]
    ENABLE_SCHEDULED_EVENT_DRAINING_FIELD_NUMBER: _ClassVar[int]
    ENABLE_SPOT_INTERRUPTION_DRAINING_FIELD_NUMBER: _ClassVar[int]
    ENABLE_SQS_TERMINATION_DRAINING_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_FROM_LOAD_BALANCERS_FIELD_NUMBER: _ClassVar[int]
    MANAGED_ASG_TAG_FIELD_NUMBER: _ClassVar[int]
    MEMORY_LIMIT_FIELD_NUMBER: _ClassVar[int]
    MEMORY_REQUEST_FIELD_NUMBER: _ClassVar[int]
    POD_TERMINATION_GRACE_PERIOD_FIELD_NUMBER: _ClassVar[int]
    PROMETHEUS_ENABLE_FIELD_NUMBER: _ClassVar[int]
    TAINT_NODE_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    WEBHOOK_TEMPLATE_FIELD_NUMBER: _ClassVar[int]
    WEBHOOK_URL_FIELD_NUMBER: _ClassVar[int]
    cpu_request: str
    delete_sqs_msg_if_node_not_found: bool
    enable_out_of_service_taint: bool
    enable_rebalance_draining: bool
    enable_rebalance_monitoring: bool
    enable_scheduled_event_draining: bool
    enable_spot_interruption_draining: bool
    enable_sqs_termination_draining: bool
    enabled: bool
    exclude_from_load_balancers: bool
    managed_asg_tag: str
    memory_limit: str
    memory_request: str
    pod_termination_grace_period: int
    prometheus_enable: bool
    taint_node: bool
    version: str
    webhook_template: str
    webhook_url: str
    def __init__(self, enabled: bool = ..., enable_sqs_termination_draining: bool = ..., enable_spot_interruption_draining: bool = ..., enable_scheduled_event_draining: bool = ..., enable_rebalance_monitoring: bool = ..., enable_rebalance_draining: bool = ..., enable_out_of_service_taint: bool = ..., taint_node: bool = ..., exclude_from_load_balancers: bool = ..., prometheus_enable: bool = ..., delete_sqs_msg_if_node_not_found: bool = ..., managed_asg_tag: _Optional[str] = ..., pod_termination_grace_period: _Optional[int] = ..., cpu_request: _Optional[str] = ..., memory_request: _Optional[str] = ..., memory_limit: _Optional[str] = ..., version: _Optional[str] = ..., webhook_url: _Optional[str] = ..., webhook_template: _Optional[str] = ...) -> None: ...

class ValidateNTHRequest(_message.Message):
    __slots__ = ["cloud_provider", "group_tag_keys", "karpenter_enabled", "kops_version", "node_termination_handler"]
    CLOUD_PROVIDER_FIELD_NUMBER: _ClassVar[int]
    GROUP_TAG_KEYS_FIELD_NUMBER: _ClassVar[int]
    KARPENTER_ENABLED_FIELD_NUMBER: _ClassVar[int]
    KOPS_VERSION_FIELD_NUMBER: _ClassVar[int]
    NODE_TERMINATION_HANDLER_FIELD_NUMBER: _ClassVar[int]
    cloud_provider: str
    group_tag_keys: _containers.RepeatedScalarFieldContainer[str]
    karpenter_enabled: bool
    kops_version: str
    node_termination_handler: NTHSpec
    def __init__(self, node_termination_handler: _Optional[_Union[NTHSpec, _Mapping]] = ..., cloud_provider: _Optional[str] = ..., karpenter_enabled: bool = ..., kops_version: _Optional[str] = ..., group_tag_keys: _Optional[_Iterable[str]] = ...) -> None: ...

class ValidateNTHResponse(_message.Message):
    __slots__ = ["effective", "events", "findings", "mode", "valid", "verdict"]
    EFFECTIVE_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    MODE_FIELD_NUMBER: _ClassVar[int]
    VALID_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    effective: NTHSpec
    events: NTHEventActions
    findings: _containers.RepeatedCompositeFieldContainer[_finding_pb2.Finding]
    mode: NTHMode
    valid: bool
    verdict: _finding_pb2.Verdict
    def __init__(self, valid: bool = ..., mode: _Optional[_Union[NTHMode, str]] = ..., effective: _Optional[_Union[NTHSpec, _Mapping]] = ..., events: _Optional[_Union[NTHEventActions, _Mapping]] = ..., findings: _Optional[_Iterable[_Union[_finding_pb2.Finding, _Mapping]]] = ..., verdict: _Optional[_Union[_finding_pb2.Verdict, str]] = ...) -> None: ...

class NTHMode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    NTH_MODE_DISABLED: _ClassVar[NTHMode]
    NTH_MODE_IMDS: _ClassVar[NTHMode]
    NTH_MODE_QUEUE_PROCESSOR: _ClassVar[NTHMode]
    NTH_MODE_UNSPECIFIED: _ClassVar[NTHMode]
    __slots__ = []

class NTHAction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    NTH_ACTION_CORDON: _ClassVar[NTHAction]
    NTH_ACTION_DRAIN: _ClassVar[NTHAction]
    NTH_ACTION_IGNORE: _ClassVar[NTHAction]
    NTH_ACTION_UNSPECIFIED: _ClassVar[NTHAction]
    __slots__ = []
