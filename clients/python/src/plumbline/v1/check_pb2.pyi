from google.protobuf import timestamp_pb2 as _timestamp_pb2
from plumbline.v1 import batch_pb2 as _batch_pb2
from plumbline.v1 import disruption_pb2 as _disruption_pb2
from plumbline.v1 import finding_pb2 as _finding_pb2
from plumbline.v1 import machine_pb2 as _machine_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
FILE_STATUS_CHECKED: FileStatus
FILE_STATUS_SKIPPED: FileStatus
FILE_STATUS_UNREADABLE: FileStatus
FILE_STATUS_UNSPECIFIED: FileStatus
RELEASE_ORIGIN_ASSUMED: ReleaseOrigin
RELEASE_ORIGIN_CONSTRAINT: ReleaseOrigin
RELEASE_ORIGIN_LOCK_FILE: ReleaseOrigin
RELEASE_ORIGIN_OPTION: ReleaseOrigin
RELEASE_ORIGIN_TOOL_VERSIONS: ReleaseOrigin
RELEASE_ORIGIN_UNSPECIFIED: ReleaseOrigin
TERRAFORM_MODE_LENIENT: TerraformMode
TERRAFORM_MODE_OFF: TerraformMode
TERRAFORM_MODE_STANDARD: TerraformMode
TERRAFORM_MODE_STRICT: TerraformMode
TERRAFORM_MODE_UNSPECIFIED: TerraformMode

class Base(_message.Message):
    __slots__ = ["files"]
    FILES_FIELD_NUMBER: _ClassVar[int]
    files: _containers.RepeatedCompositeFieldContainer[InputFile]
    def __init__(self, files: _Optional[_Iterable[_Union[InputFile, _Mapping]]] = ...) -> None: ...

class ChangeScope(_message.Message):
    __slots__ = ["changed_roots", "roots"]
    CHANGED_ROOTS_FIELD_NUMBER: _ClassVar[int]
    ROOTS_FIELD_NUMBER: _ClassVar[int]
    changed_roots: int
    roots: int
    def __init__(self, roots: _Optional[int] = ..., changed_roots: _Optional[int] = ...) -> None: ...

class CheckOptions(_message.Message):
    __slots__ = ["aws_provider_version", "google_provider_version", "instance_group_roles", "instance_groups", "kops_version", "mcm_settings", "mcm_version", "now", "terraform"]
    AWS_PROVIDER_VERSION_FIELD_NUMBER: _ClassVar[int]
    GOOGLE_PROVIDER_VERSION_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_GROUPS_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_GROUP_ROLES_FIELD_NUMBER: _ClassVar[int]
    KOPS_VERSION_FIELD_NUMBER: _ClassVar[int]
    MCM_SETTINGS_FIELD_NUMBER: _ClassVar[int]
    MCM_VERSION_FIELD_NUMBER: _ClassVar[int]
    NOW_FIELD_NUMBER: _ClassVar[int]
    TERRAFORM_FIELD_NUMBER: _ClassVar[int]
    aws_provider_version: str
    google_provider_version: str
    instance_group_roles: _containers.RepeatedScalarFieldContainer[str]
    instance_groups: _containers.RepeatedScalarFieldContainer[str]
    kops_version: str
    mcm_settings: _machine_pb2.McmSettings
    mcm_version: str
    now: _timestamp_pb2.Timestamp
    terraform: TerraformOptions
    def __init__(self, kops_version: _Optional[str] = ..., aws_provider_version: _Optional[str] = ..., google_provider_version: _Optional[str] = ..., mcm_version: _Optional[str] = ..., now: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., instance_groups: _Optional[_Iterable[str]] = ..., instance_group_roles: _Optional[_Iterable[str]] = ..., mcm_settings: _Optional[_Union[_machine_pb2.McmSettings, _Mapping]] = ..., terraform: _Optional[_Union[TerraformOptions, _Mapping]] = ...) -> None: ...

class CheckRequest(_message.Message):
    __slots__ = ["base", "files", "options", "severities", "unmatched_paths", "waivers"]
    class SeveritiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _finding_pb2.Severity
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_finding_pb2.Severity, str]] = ...) -> None: ...
    BASE_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SEVERITIES_FIELD_NUMBER: _ClassVar[int]
    UNMATCHED_PATHS_FIELD_NUMBER: _ClassVar[int]
    WAIVERS_FIELD_NUMBER: _ClassVar[int]
    base: Base
    files: _containers.RepeatedCompositeFieldContainer[InputFile]
    options: CheckOptions
    severities: _containers.ScalarMap[str, _finding_pb2.Severity]
    unmatched_paths: _containers.RepeatedCompositeFieldContainer[UnmatchedPath]
    waivers: _containers.RepeatedCompositeFieldContainer[Waiver]
    def __init__(self, files: _Optional[_Iterable[_Union[InputFile, _Mapping]]] = ..., options: _Optional[_Union[CheckOptions, _Mapping]] = ..., waivers: _Optional[_Iterable[_Union[Waiver, _Mapping]]] = ..., unmatched_paths: _Optional[_Iterable[_Union[UnmatchedPath, _Mapping]]] = ..., base: _Optional[_Union[Base, _Mapping]] = ..., severities: _Optional[_Mapping[str, _finding_pb2.Severity]] = ...) -> None: ...

class CheckResponse(_message.Message):
    __slots__ = ["files", "findings", "harms", "scope", "subjects", "unread_modules", "verdict"]
    FILES_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    HARMS_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    SUBJECTS_FIELD_NUMBER: _ClassVar[int]
    UNREAD_MODULES_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    files: _containers.RepeatedCompositeFieldContainer[FileReport]
    findings: _containers.RepeatedCompositeFieldContainer[_finding_pb2.Finding]
    harms: _containers.RepeatedCompositeFieldContainer[Harm]
    scope: ChangeScope
    subjects: _containers.RepeatedCompositeFieldContainer[CheckedSubject]
    unread_modules: _containers.RepeatedCompositeFieldContainer[_finding_pb2.SourceLocation]
    verdict: _finding_pb2.Verdict
    def __init__(self, verdict: _Optional[_Union[_finding_pb2.Verdict, str]] = ..., findings: _Optional[_Iterable[_Union[_finding_pb2.Finding, _Mapping]]] = ..., subjects: _Optional[_Iterable[_Union[CheckedSubject, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[FileReport, _Mapping]]] = ..., unread_modules: _Optional[_Iterable[_Union[_finding_pb2.SourceLocation, _Mapping]]] = ..., harms: _Optional[_Iterable[_Union[Harm, _Mapping]]] = ..., scope: _Optional[_Union[ChangeScope, _Mapping]] = ...) -> None: ...

class CheckedSubject(_message.Message):
    __slots__ = ["decision", "environment", "finding_indexes", "location", "release", "release_origin"]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    ENVIRONMENT_FIELD_NUMBER: _ClassVar[int]
    FINDING_INDEXES_FIELD_NUMBER: _ClassVar[int]
    LOCATION_FIELD_NUMBER: _ClassVar[int]
    RELEASE_FIELD_NUMBER: _ClassVar[int]
    RELEASE_ORIGIN_FIELD_NUMBER: _ClassVar[int]
    decision: _batch_pb2.Decision
    environment: str
    finding_indexes: _containers.RepeatedScalarFieldContainer[int]
    location: _finding_pb2.SourceLocation
    release: str
    release_origin: ReleaseOrigin
    def __init__(self, location: _Optional[_Union[_finding_pb2.SourceLocation, _Mapping]] = ..., decision: _Optional[_Union[_batch_pb2.Decision, _Mapping]] = ..., release: _Optional[str] = ..., release_origin: _Optional[_Union[ReleaseOrigin, str]] = ..., finding_indexes: _Optional[_Iterable[int]] = ..., environment: _Optional[str] = ...) -> None: ...

class FileReport(_message.Message):
    __slots__ = ["detail", "name", "status"]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    detail: str
    name: str
    status: FileStatus
    def __init__(self, name: _Optional[str] = ..., status: _Optional[_Union[FileStatus, str]] = ..., detail: _Optional[str] = ...) -> None: ...

class Harm(_message.Message):
    __slots__ = ["cause", "cluster", "effect", "environment", "finding_index", "folder", "is_pool", "pool", "refused", "uncertain"]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    ENVIRONMENT_FIELD_NUMBER: _ClassVar[int]
    FINDING_INDEX_FIELD_NUMBER: _ClassVar[int]
    FOLDER_FIELD_NUMBER: _ClassVar[int]
    IS_POOL_FIELD_NUMBER: _ClassVar[int]
    POOL_FIELD_NUMBER: _ClassVar[int]
    REFUSED_FIELD_NUMBER: _ClassVar[int]
    UNCERTAIN_FIELD_NUMBER: _ClassVar[int]
    cause: str
    cluster: str
    effect: _disruption_pb2.Effect
    environment: str
    finding_index: int
    folder: str
    is_pool: bool
    pool: str
    refused: bool
    uncertain: bool
    def __init__(self, finding_index: _Optional[int] = ..., effect: _Optional[_Union[_disruption_pb2.Effect, str]] = ..., refused: bool = ..., uncertain: bool = ..., is_pool: bool = ..., cluster: _Optional[str] = ..., pool: _Optional[str] = ..., cause: _Optional[str] = ..., folder: _Optional[str] = ..., environment: _Optional[str] = ...) -> None: ...

class InputFile(_message.Message):
    __slots__ = ["data", "discovered", "link_target", "name", "open_failure", "options", "repository_path", "skip_reason", "text", "unchanged", "waiver_path", "withheld"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    DISCOVERED_FIELD_NUMBER: _ClassVar[int]
    LINK_TARGET_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPEN_FAILURE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    REPOSITORY_PATH_FIELD_NUMBER: _ClassVar[int]
    SKIP_REASON_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_FIELD_NUMBER: _ClassVar[int]
    WAIVER_PATH_FIELD_NUMBER: _ClassVar[int]
    WITHHELD_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    discovered: bool
    link_target: str
    name: str
    open_failure: OpenFailure
    options: CheckOptions
    repository_path: str
    skip_reason: str
    text: str
    unchanged: bool
    waiver_path: str
    withheld: Withheld
    def __init__(self, name: _Optional[str] = ..., text: _Optional[str] = ..., data: _Optional[bytes] = ..., open_failure: _Optional[_Union[OpenFailure, _Mapping]] = ..., skip_reason: _Optional[str] = ..., withheld: _Optional[_Union[Withheld, _Mapping]] = ..., link_target: _Optional[str] = ..., unchanged: bool = ..., options: _Optional[_Union[CheckOptions, _Mapping]] = ..., discovered: bool = ..., waiver_path: _Optional[str] = ..., repository_path: _Optional[str] = ...) -> None: ...

class OpenFailure(_message.Message):
    __slots__ = ["problem", "remedy"]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    REMEDY_FIELD_NUMBER: _ClassVar[int]
    problem: str
    remedy: str
    def __init__(self, problem: _Optional[str] = ..., remedy: _Optional[str] = ...) -> None: ...

class TerraformOptions(_message.Message):
    __slots__ = ["assume_new", "env_vars", "mode", "var_files", "var_positions", "vars", "workspace"]
    class EnvVarsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class VarPositionsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    class VarsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ASSUME_NEW_FIELD_NUMBER: _ClassVar[int]
    ENV_VARS_FIELD_NUMBER: _ClassVar[int]
    MODE_FIELD_NUMBER: _ClassVar[int]
    VARS_FIELD_NUMBER: _ClassVar[int]
    VAR_FILES_FIELD_NUMBER: _ClassVar[int]
    VAR_POSITIONS_FIELD_NUMBER: _ClassVar[int]
    WORKSPACE_FIELD_NUMBER: _ClassVar[int]
    assume_new: bool
    env_vars: _containers.ScalarMap[str, str]
    mode: TerraformMode
    var_files: _containers.RepeatedScalarFieldContainer[str]
    var_positions: _containers.ScalarMap[str, int]
    vars: _containers.ScalarMap[str, str]
    workspace: str
    def __init__(self, mode: _Optional[_Union[TerraformMode, str]] = ..., var_files: _Optional[_Iterable[str]] = ..., vars: _Optional[_Mapping[str, str]] = ..., env_vars: _Optional[_Mapping[str, str]] = ..., workspace: _Optional[str] = ..., assume_new: bool = ..., var_positions: _Optional[_Mapping[str, int]] = ...) -> None: ...

class UnmatchedPath(_message.Message):
    __slots__ = ["location", "pattern"]
    LOCATION_FIELD_NUMBER: _ClassVar[int]
    PATTERN_FIELD_NUMBER: _ClassVar[int]
    location: _finding_pb2.SourceLocation
    pattern: str
    def __init__(self, pattern: _Optional[str] = ..., location: _Optional[_Union[_finding_pb2.SourceLocation, _Mapping]] = ...) -> None: ...

class Waiver(_message.Message):
    __slots__ = ["covers_other_files", "fingerprint", "location", "path", "reason", "rule", "subject", "until"]
    COVERS_OTHER_FILES_FIELD_NUMBER: _ClassVar[int]
    FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    LOCATION_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    covers_other_files: bool
    fingerprint: str
    location: _finding_pb2.SourceLocation
    path: str
    reason: str
    rule: str
    subject: str
    until: str
    def __init__(self, rule: _Optional[str] = ..., subject: _Optional[str] = ..., reason: _Optional[str] = ..., location: _Optional[_Union[_finding_pb2.SourceLocation, _Mapping]] = ..., path: _Optional[str] = ..., until: _Optional[str] = ..., covers_other_files: bool = ..., fingerprint: _Optional[str] = ...) -> None: ...

class Withheld(_message.Message):
    __slots__ = ["module_paths", "names_cluster"]
    MODULE_PATHS_FIELD_NUMBER: _ClassVar[int]
    NAMES_CLUSTER_FIELD_NUMBER: _ClassVar[int]
    module_paths: _containers.RepeatedScalarFieldContainer[str]
    names_cluster: bool
    def __init__(self, names_cluster: bool = ..., module_paths: _Optional[_Iterable[str]] = ...) -> None: ...

class TerraformMode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    TERRAFORM_MODE_LENIENT: _ClassVar[TerraformMode]
    TERRAFORM_MODE_OFF: _ClassVar[TerraformMode]
    TERRAFORM_MODE_STANDARD: _ClassVar[TerraformMode]
    TERRAFORM_MODE_STRICT: _ClassVar[TerraformMode]
    TERRAFORM_MODE_UNSPECIFIED: _ClassVar[TerraformMode]
    __slots__ = []

class ReleaseOrigin(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    RELEASE_ORIGIN_ASSUMED: _ClassVar[ReleaseOrigin]
    RELEASE_ORIGIN_CONSTRAINT: _ClassVar[ReleaseOrigin]
    RELEASE_ORIGIN_LOCK_FILE: _ClassVar[ReleaseOrigin]
    RELEASE_ORIGIN_OPTION: _ClassVar[ReleaseOrigin]
    RELEASE_ORIGIN_TOOL_VERSIONS: _ClassVar[ReleaseOrigin]
    RELEASE_ORIGIN_UNSPECIFIED: _ClassVar[ReleaseOrigin]
    __slots__ = []

class FileStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    FILE_STATUS_CHECKED: _ClassVar[FileStatus]
    FILE_STATUS_SKIPPED: _ClassVar[FileStatus]
    FILE_STATUS_UNREADABLE: _ClassVar[FileStatus]
    FILE_STATUS_UNSPECIFIED: _ClassVar[FileStatus]
    __slots__ = []
