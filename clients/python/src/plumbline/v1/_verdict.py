"""Verdicts that print as names. Protobuf gives every enum as a bare int, and lets nobody subclass a message."""

from collections.abc import Callable
from enum import IntEnum

from google.protobuf import symbol_database
from google.protobuf.message import Message

from plumbline.v1 import finding_pb2, service_pb2


class Verdict(IntEnum):
    """The findings in one word. It is still an int, and equal to the generated constant."""

    VERDICT_UNSPECIFIED = finding_pb2.VERDICT_UNSPECIFIED
    VERDICT_PASS = finding_pb2.VERDICT_PASS
    VERDICT_WARN = finding_pb2.VERDICT_WARN
    VERDICT_FAIL = finding_pb2.VERDICT_FAIL
    VERDICT_INCOMPLETE = finding_pb2.VERDICT_INCOMPLETE

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name if not spec or spec[-1] not in "bcdoxXn" else int(self), spec)

    # As protobuf's other enums have them.
    Name = staticmethod(finding_pb2.Verdict.Name)
    Value = staticmethod(finding_pb2.Verdict.Value)


_BY_NUMBER: dict[object, object] = {int(verdict): verdict for verdict in Verdict}


def name_verdicts() -> None:
    """Makes the field `verdict` of each reply a Verdict. One that only a later server knows stays an int."""
    for method in service_pb2.DESCRIPTOR.services_by_name["DecisionService"].methods:
        if "verdict" in method.output_type.fields_by_name:
            reply = symbol_database.Default().GetSymbol(method.output_type.full_name)
            reply.__getattribute__ = _naming(reply.__getattribute__)


def _naming(get: Callable[[Message, str], object]) -> Callable[[Message, str], object]:
    def get_attribute(reply: Message, name: str) -> object:
        value = get(reply, name)
        return _BY_NUMBER.get(value, value) if name == "verdict" else value

    return get_attribute
