from plumbline.v1 import check_pb2 as _check_pb2
from plumbline.v1 import finding_pb2 as _finding_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
UPGRADE_EFFECT_FIXED: UpgradeEffect
UPGRADE_EFFECT_INTRODUCED: UpgradeEffect
UPGRADE_EFFECT_ON_THE_WAY: UpgradeEffect
UPGRADE_EFFECT_REMAINS: UpgradeEffect
UPGRADE_EFFECT_UNSPECIFIED: UpgradeEffect

class PlanUpgradeRequest(_message.Message):
    __slots__ = ["files", "options", "severities", "targets", "waivers"]
    class SeveritiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _finding_pb2.Severity
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_finding_pb2.Severity, str]] = ...) -> None: ...
    FILES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SEVERITIES_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    WAIVERS_FIELD_NUMBER: _ClassVar[int]
    files: _containers.RepeatedCompositeFieldContainer[_check_pb2.InputFile]
    options: _check_pb2.CheckOptions
    severities: _containers.ScalarMap[str, _finding_pb2.Severity]
    targets: UpgradeTargets
    waivers: _containers.RepeatedCompositeFieldContainer[_check_pb2.Waiver]
    def __init__(self, files: _Optional[_Iterable[_Union[_check_pb2.InputFile, _Mapping]]] = ..., options: _Optional[_Union[_check_pb2.CheckOptions, _Mapping]] = ..., waivers: _Optional[_Iterable[_Union[_check_pb2.Waiver, _Mapping]]] = ..., targets: _Optional[_Union[UpgradeTargets, _Mapping]] = ..., severities: _Optional[_Mapping[str, _finding_pb2.Severity]] = ...) -> None: ...

class PlanUpgradeResponse(_message.Message):
    __slots__ = ["files", "findings", "upgrades", "verdict"]
    FILES_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    UPGRADES_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    files: _containers.RepeatedCompositeFieldContainer[_check_pb2.FileReport]
    findings: _containers.RepeatedCompositeFieldContainer[_finding_pb2.Finding]
    upgrades: _containers.RepeatedCompositeFieldContainer[Upgrade]
    verdict: _finding_pb2.Verdict
    def __init__(self, verdict: _Optional[_Union[_finding_pb2.Verdict, str]] = ..., upgrades: _Optional[_Iterable[_Union[Upgrade, _Mapping]]] = ..., findings: _Optional[_Iterable[_Union[_finding_pb2.Finding, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[_check_pb2.FileReport, _Mapping]]] = ...) -> None: ...

class ReleaseSpan(_message.Message):
    __slots__ = ["errors", "first", "warnings"]
    ERRORS_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    errors: int
    first: str
    warnings: int
    def __init__(self, first: _Optional[str] = ..., errors: _Optional[int] = ..., warnings: _Optional[int] = ...) -> None: ...

class Upgrade(_message.Message):
    __slots__ = ["current", "current_origin", "findings", "includes_plans", "object_count", "recommended", "spans", "target", "tool"]
    CURRENT_FIELD_NUMBER: _ClassVar[int]
    CURRENT_ORIGIN_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    INCLUDES_PLANS_FIELD_NUMBER: _ClassVar[int]
    OBJECT_COUNT_FIELD_NUMBER: _ClassVar[int]
    RECOMMENDED_FIELD_NUMBER: _ClassVar[int]
    SPANS_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TOOL_FIELD_NUMBER: _ClassVar[int]
    current: str
    current_origin: _check_pb2.ReleaseOrigin
    findings: _containers.RepeatedCompositeFieldContainer[UpgradeFinding]
    includes_plans: bool
    object_count: int
    recommended: str
    spans: _containers.RepeatedCompositeFieldContainer[ReleaseSpan]
    target: str
    tool: str
    def __init__(self, tool: _Optional[str] = ..., current: _Optional[str] = ..., current_origin: _Optional[_Union[_check_pb2.ReleaseOrigin, str]] = ..., target: _Optional[str] = ..., recommended: _Optional[str] = ..., spans: _Optional[_Iterable[_Union[ReleaseSpan, _Mapping]]] = ..., findings: _Optional[_Iterable[_Union[UpgradeFinding, _Mapping]]] = ..., object_count: _Optional[int] = ..., includes_plans: bool = ...) -> None: ...

class UpgradeFinding(_message.Message):
    __slots__ = ["effect", "finding", "spans"]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    FINDING_FIELD_NUMBER: _ClassVar[int]
    SPANS_FIELD_NUMBER: _ClassVar[int]
    effect: UpgradeEffect
    finding: _finding_pb2.Finding
    spans: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, finding: _Optional[_Union[_finding_pb2.Finding, _Mapping]] = ..., effect: _Optional[_Union[UpgradeEffect, str]] = ..., spans: _Optional[_Iterable[str]] = ...) -> None: ...

class UpgradeTargets(_message.Message):
    __slots__ = ["aws_provider_version", "google_provider_version", "kops_version", "mcm_version"]
    AWS_PROVIDER_VERSION_FIELD_NUMBER: _ClassVar[int]
    GOOGLE_PROVIDER_VERSION_FIELD_NUMBER: _ClassVar[int]
    KOPS_VERSION_FIELD_NUMBER: _ClassVar[int]
    MCM_VERSION_FIELD_NUMBER: _ClassVar[int]
    aws_provider_version: str
    google_provider_version: str
    kops_version: str
    mcm_version: str
    def __init__(self, kops_version: _Optional[str] = ..., aws_provider_version: _Optional[str] = ..., google_provider_version: _Optional[str] = ..., mcm_version: _Optional[str] = ...) -> None: ...

class UpgradeEffect(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    UPGRADE_EFFECT_FIXED: _ClassVar[UpgradeEffect]
    UPGRADE_EFFECT_INTRODUCED: _ClassVar[UpgradeEffect]
    UPGRADE_EFFECT_ON_THE_WAY: _ClassVar[UpgradeEffect]
    UPGRADE_EFFECT_REMAINS: _ClassVar[UpgradeEffect]
    UPGRADE_EFFECT_UNSPECIFIED: _ClassVar[UpgradeEffect]
    __slots__ = []
