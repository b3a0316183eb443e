from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
SEVERITY_ERROR: Severity
SEVERITY_INFO: Severity
SEVERITY_UNSPECIFIED: Severity
SEVERITY_WARNING: Severity
VERDICT_FAIL: Verdict
VERDICT_INCOMPLETE: Verdict
VERDICT_PASS: Verdict
VERDICT_UNSPECIFIED: Verdict
VERDICT_WARN: Verdict

class Finding(_message.Message):
    __slots__ = ["existing", "field", "fingerprint", "fix", "incomplete", "location", "message", "remedy", "rule", "severity", "unlisted", "waiver_reason"]
    EXISTING_FIELD_NUMBER: _ClassVar[int]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    FIX_FIELD_NUMBER: _ClassVar[int]
    INCOMPLETE_FIELD_NUMBER: _ClassVar[int]
    LOCATION_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    REMEDY_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    SEVERITY_FIELD_NUMBER: _ClassVar[int]
    UNLISTED_FIELD_NUMBER: _ClassVar[int]
    WAIVER_REASON_FIELD_NUMBER: _ClassVar[int]
    existing: bool
    field: str
    fingerprint: str
    fix: Fix
    incomplete: bool
    location: SourceLocation
    message: str
    remedy: str
    rule: str
    severity: Severity
    unlisted: int
    waiver_reason: str
    def __init__(self, rule: _Optional[str] = ..., severity: _Optional[_Union[Severity, str]] = ..., field: _Optional[str] = ..., message: _Optional[str] = ..., remedy: _Optional[str] = ..., location: _Optional[_Union[SourceLocation, _Mapping]] = ..., waiver_reason: _Optional[str] = ..., fix: _Optional[_Union[Fix, _Mapping]] = ..., existing: bool = ..., fingerprint: _Optional[str] = ..., unlisted: _Optional[int] = ..., incomplete: bool = ...) -> None: ...

class Fix(_message.Message):
    __slots__ = ["description", "edits"]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    description: str
    edits: _containers.RepeatedCompositeFieldContainer[TextEdit]
    def __init__(self, description: _Optional[str] = ..., edits: _Optional[_Iterable[_Union[TextEdit, _Mapping]]] = ...) -> None: ...

class SourceLocation(_message.Message):
    __slots__ = ["column", "file", "in_base", "line", "subject"]
    COLUMN_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    IN_BASE_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    column: int
    file: str
    in_base: bool
    line: int
    subject: str
    def __init__(self, file: _Optional[str] = ..., line: _Optional[int] = ..., column: _Optional[int] = ..., subject: _Optional[str] = ..., in_base: bool = ...) -> None: ...

class TextEdit(_message.Message):
    __slots__ = ["end_byte", "file", "new_text", "start_byte"]
    END_BYTE_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    NEW_TEXT_FIELD_NUMBER: _ClassVar[int]
    START_BYTE_FIELD_NUMBER: _ClassVar[int]
    end_byte: int
    file: str
    new_text: str
    start_byte: int
    def __init__(self, file: _Optional[str] = ..., start_byte: _Optional[int] = ..., end_byte: _Optional[int] = ..., new_text: _Optional[str] = ...) -> None: ...

class Severity(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    SEVERITY_ERROR: _ClassVar[Severity]
    SEVERITY_INFO: _ClassVar[Severity]
    SEVERITY_UNSPECIFIED: _ClassVar[Severity]
    SEVERITY_WARNING: _ClassVar[Severity]
    __slots__ = []

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    VERDICT_FAIL: _ClassVar[Verdict]
    VERDICT_INCOMPLETE: _ClassVar[Verdict]
    VERDICT_PASS: _ClassVar[Verdict]
    VERDICT_UNSPECIFIED: _ClassVar[Verdict]
    VERDICT_WARN: _ClassVar[Verdict]
    __slots__ = []
