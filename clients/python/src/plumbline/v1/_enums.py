"""Enums that print as names. Protobuf gives every enum as a bare int, and lets nobody subclass a message."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any

from google.protobuf.internal.enum_type_wrapper import EnumTypeWrapper
from google.protobuf.message import Message

# An enum's members by their numbers.
_Members = Mapping[object, object]

# What callers use of a generated enum, besides its values.
_GENERATED_ATTRIBUTES = ("DESCRIPTOR", "Name", "Value", "ValueType", "items", "keys", "values")


class _Named(IntEnum):
    """A value that prints as its name. It is still an int, and equal to the generated constant."""

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        is_numeric = spec.endswith(tuple("bcdeEfFgGnoxX%"))
        return format(int(self) if is_numeric else self.name, spec)


def name_enums(namespace: dict[str, Any]) -> None:
    """Replaces a module's generated enums and their constants, and makes its messages' fields give the new values.

    A value that only a later server knows stays an int.
    """
    members: dict[str, _Members] = {}
    for name, generated in list(namespace.items()):
        if isinstance(generated, EnumTypeWrapper):
            named = _named(generated, namespace["__name__"])
            namespace[name] = named
            namespace.update(named.__members__)
            members[generated.DESCRIPTOR.full_name] = {int(member): member for member in named}
    for message in namespace.values():
        if isinstance(message, type) and issubclass(message, Message):
            _name_fields(message, members)


def _named(generated: Any, module: str) -> type[IntEnum]:
    make_enum: Any = _Named  # a type checker takes the call for the lookup of a member
    named: type[IntEnum] = make_enum(generated.DESCRIPTOR.name, generated.items(), module=module)
    for attribute in _GENERATED_ATTRIBUTES:
        if hasattr(generated, attribute):  # older releases of protobuf have no ValueType
            setattr(named, attribute, getattr(generated, attribute))
    return named


def _name_fields(message: Any, members: Mapping[str, _Members]) -> None:
    by_field = {
        field.name: members[field.enum_type.full_name]
        for field in message.DESCRIPTOR.fields
        if field.enum_type is not None and field.enum_type.full_name in members
    }
    if by_field:
        message.__getattribute__ = _naming(message.__getattribute__, by_field)


def _naming(
    get: Callable[[Message, str], object], by_field: Mapping[str, _Members]
) -> Callable[[Message, str], object]:
    def get_attribute(message: Message, name: str) -> object:
        value = get(message, name)
        if name in by_field and isinstance(value, int):
            return by_field[name].get(value, value)
        return value

    return get_attribute
