from plumbline.v1 import check_pb2 as _check_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ListNeededFilesRequest(_message.Message):
    __slots__ = ["files", "options"]
    FILES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    files: _containers.RepeatedCompositeFieldContainer[_check_pb2.InputFile]
    options: _check_pb2.CheckOptions
    def __init__(self, files: _Optional[_Iterable[_Union[_check_pb2.InputFile, _Mapping]]] = ..., options: _Optional[_Union[_check_pb2.CheckOptions, _Mapping]] = ...) -> None: ...

class ListNeededFilesResponse(_message.Message):
    __slots__ = ["files", "modules", "states", "unneeded_states"]
    FILES_FIELD_NUMBER: _ClassVar[int]
    MODULES_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    UNNEEDED_STATES_FIELD_NUMBER: _ClassVar[int]
    files: _containers.RepeatedCompositeFieldContainer[NeededFile]
    modules: _containers.RepeatedCompositeFieldContainer[NeededModule]
    states: _containers.RepeatedCompositeFieldContainer[NeededState]
    unneeded_states: _containers.RepeatedCompositeFieldContainer[UnneededState]
    def __init__(self, modules: _Optional[_Iterable[_Union[NeededModule, _Mapping]]] = ..., states: _Optional[_Iterable[_Union[NeededState, _Mapping]]] = ..., unneeded_states: _Optional[_Iterable[_Union[UnneededState, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[NeededFile, _Mapping]]] = ...) -> None: ...

class NeededFile(_message.Message):
    __slots__ = ["pattern", "reader"]
    PATTERN_FIELD_NUMBER: _ClassVar[int]
    READER_FIELD_NUMBER: _ClassVar[int]
    pattern: str
    reader: str
    def __init__(self, reader: _Optional[str] = ..., pattern: _Optional[str] = ...) -> None: ...

class NeededModule(_message.Message):
    __slots__ = ["caller", "downloaded", "path"]
    CALLER_FIELD_NUMBER: _ClassVar[int]
    DOWNLOADED_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    caller: str
    downloaded: bool
    path: str
    def __init__(self, caller: _Optional[str] = ..., path: _Optional[str] = ..., downloaded: bool = ...) -> None: ...

class NeededState(_message.Message):
    __slots__ = ["path", "root"]
    PATH_FIELD_NUMBER: _ClassVar[int]
    ROOT_FIELD_NUMBER: _ClassVar[int]
    path: str
    root: str
    def __init__(self, root: _Optional[str] = ..., path: _Optional[str] = ...) -> None: ...

class UnneededState(_message.Message):
    __slots__ = ["name", "reason"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    name: str
    reason: str
    def __init__(self, name: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...
