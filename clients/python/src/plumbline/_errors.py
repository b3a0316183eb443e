"""The error of a failed call."""

import grpc
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet


class PlumblineError(Exception):
    """A call that failed. A bad configuration is no error: it is an answer, with findings."""

    def __init__(self, code: grpc.StatusCode, message: str, field: str = "") -> None:
        super().__init__(code, message, field)
        self.code = code
        self.message = message
        self.field = field
        """Path of the request's field at fault, if the code is INVALID_ARGUMENT and one is."""

    def __str__(self) -> str:
        return f"{self.code.name}: {self.message}"


def from_rpc_error(error: grpc.RpcError) -> PlumblineError:
    fields = [
        field.decode()
        for bad_request in _details(error, b"/google.rpc.BadRequest")
        for violation in _members(bad_request, 1)
        for field in _members(violation, 1)
    ]
    return PlumblineError(error.code(), error.details() or "", fields[0] if fields else "")


def is_busy(error: grpc.RpcError) -> bool:
    """Tells a server's load from a request that is too large, which has the same code."""
    return any(b"SERVER_BUSY" in _members(info, 1) for info in _details(error, b"/google.rpc.ErrorInfo"))


def _details(error: grpc.RpcError, type_name: bytes) -> list[bytes]:
    statuses = [value for key, value in error.trailing_metadata() or () if key == "grpc-status-details-bin"]
    return [
        value
        for status in statuses
        for detail in _members(status, 3)
        if b"".join(_members(detail, 1)).endswith(type_name)
        for value in _members(detail, 2)
    ]


def _members(message: bytes, number: int) -> list[bytes]:
    """Reads a field by its number: a copy of google.rpc's protos would clash with other packages' copies."""
    unknown = UnknownFieldSet(Empty.FromString(message))
    fields = (unknown[i] for i in range(len(unknown)))
    return [field.data for field in fields if field.field_number == number and isinstance(field.data, bytes)]
