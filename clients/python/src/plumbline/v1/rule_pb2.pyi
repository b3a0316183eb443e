from plumbline.v1 import finding_pb2 as _finding_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ListRulesRequest(_message.Message):
    __slots__ = ["prefix", "query"]
    PREFIX_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    prefix: str
    query: str
    def __init__(self, prefix: _Optional[str] = ..., query: _Optional[str] = ...) -> None: ...

class ListRulesResponse(_message.Message):
    __slots__ = ["rules", "upstreams", "version"]
    RULES_FIELD_NUMBER: _ClassVar[int]
    UPSTREAMS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    rules: _containers.RepeatedCompositeFieldContainer[Rule]
    upstreams: _containers.RepeatedCompositeFieldContainer[Upstream]
    version: str
    def __init__(self, rules: _Optional[_Iterable[_Union[Rule, _Mapping]]] = ..., upstreams: _Optional[_Iterable[_Union[Upstream, _Mapping]]] = ..., version: _Optional[str] = ...) -> None: ...

class Rule(_message.Message):
    __slots__ = ["example", "explanation", "id", "severity", "sources", "summary"]
    EXAMPLE_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    SEVERITY_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    example: _finding_pb2.Finding
    explanation: str
    id: str
    severity: _finding_pb2.Severity
    sources: _containers.RepeatedScalarFieldContainer[str]
    summary: str
    def __init__(self, id: _Optional[str] = ..., severity: _Optional[_Union[_finding_pb2.Severity, str]] = ..., summary: _Optional[str] = ..., explanation: _Optional[str] = ..., sources: _Optional[_Iterable[str]] = ..., example: _Optional[_Union[_finding_pb2.Finding, _Mapping]] = ...) -> None: ...

class Upstream(_message.Message):
    __slots__ = ["name", "newest_verified", "turning_points"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NEWEST_VERIFIED_FIELD_NUMBER: _ClassVar[int]
    TURNING_POINTS_FIELD_NUMBER: _ClassVar[int]
    name: str
    newest_verified: str
    turning_points: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., newest_verified: _Optional[str] = ..., turning_points: _Optional[_Iterable[str]] = ...) -> None: ...
