from google.protobuf import struct_pb2 as _struct_pb2
from plumbline.v1 import finding_pb2 as _finding_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
EFFECT_CREATE: Effect
EFFECT_DELETE: Effect
EFFECT_NONE: Effect
EFFECT_REPLACE: Effect
EFFECT_ROLL: Effect
EFFECT_UNSPECIFIED: Effect
EFFECT_UPDATE: Effect

class DisruptionCause(_message.Message):
    __slots__ = ["effect", "field", "pool", "refused", "uncertain"]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    POOL_FIELD_NUMBER: _ClassVar[int]
    REFUSED_FIELD_NUMBER: _ClassVar[int]
    UNCERTAIN_FIELD_NUMBER: _ClassVar[int]
    effect: Effect
    field: str
    pool: str
    refused: bool
    uncertain: bool
    def __init__(self, field: _Optional[str] = ..., effect: _Optional[_Union[Effect, str]] = ..., pool: _Optional[str] = ..., refused: bool = ..., uncertain: bool = ...) -> None: ...

class PlanDisruptionRequest(_message.Message):
    __slots__ = ["after", "before", "before_is_state", "create_before_destroy", "kind", "release", "unknown"]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    BEFORE_IS_STATE_FIELD_NUMBER: _ClassVar[int]
    CREATE_BEFORE_DESTROY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    RELEASE_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_FIELD_NUMBER: _ClassVar[int]
    after: _struct_pb2.Struct
    before: _struct_pb2.Struct
    before_is_state: bool
    create_before_destroy: bool
    kind: str
    release: str
    unknown: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, kind: _Optional[str] = ..., before: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., after: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., before_is_state: bool = ..., release: _Optional[str] = ..., unknown: _Optional[_Iterable[str]] = ..., create_before_destroy: bool = ...) -> None: ...

class PlanDisruptionResponse(_message.Message):
    __slots__ = ["causes", "effect", "findings", "refused", "verdict"]
    CAUSES_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    REFUSED_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    causes: _containers.RepeatedCompositeFieldContainer[DisruptionCause]
    effect: Effect
    findings: _containers.RepeatedCompositeFieldContainer[_finding_pb2.Finding]
    refused: bool
    verdict: _finding_pb2.Verdict
    def __init__(self, effect: _Optional[_Union[Effect, str]] = ..., causes: _Optional[_Iterable[_Union[DisruptionCause, _Mapping]]] = ..., refused: bool = ..., findings: _Optional[_Iterable[_Union[_finding_pb2.Finding, _Mapping]]] = ..., verdict: _Optional[_Union[_finding_pb2.Verdict, str]] = ...) -> None: ...

class Effect(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    EFFECT_CREATE: _ClassVar[Effect]
    EFFECT_DELETE: _ClassVar[Effect]
    EFFECT_NONE: _ClassVar[Effect]
    EFFECT_REPLACE: _ClassVar[Effect]
    EFFECT_ROLL: _ClassVar[Effect]
    EFFECT_UNSPECIFIED: _ClassVar[Effect]
    EFFECT_UPDATE: _ClassVar[Effect]
    __slots__ = []
