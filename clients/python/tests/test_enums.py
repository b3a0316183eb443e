import copy
import json
import pickle

import pytest
from google.protobuf import json_format
from google.protobuf.message import Message

from plumbline import v1
from plumbline.v1 import Finding, Severity, finding_pb2

ENUM_FIELDS = [
    pytest.param(message, field, id=field.full_name)
    for message in vars(v1).values()
    if isinstance(message, type) and issubclass(message, Message)
    for field in message.DESCRIPTOR.fields
    if field.enum_type is not None and field.enum_type.file.package == "plumbline.v1"
]


@pytest.mark.parametrize(("message", "field"), ENUM_FIELDS)
def test_every_enum_field_prints_as_a_name(message, field):
    for value in field.enum_type.values:
        got = getattr(message(**{field.name: value.number}), field.name)
        assert (str(got), f"{got}", got) == (value.name, value.name, value.number)
        assert got is getattr(v1, value.name) is getattr(getattr(v1, field.enum_type.name), value.name)


def test_a_nested_field_of_a_reply_prints_as_a_name(client):
    reply = client.validate_nth({"nodeTerminationHandler": {"enableScheduledEventDraining": False}})
    printed = f"{reply.mode} {reply.events.scheduled_event} {reply.findings[0].severity}"
    assert printed == "NTH_MODE_QUEUE_PROCESSOR NTH_ACTION_DRAIN SEVERITY_WARNING"


def test_a_value_still_works_as_an_int():
    number = finding_pb2.SEVERITY_ERROR
    severity = Finding(severity=Severity.SEVERITY_ERROR).severity
    assert severity > Severity.SEVERITY_WARNING
    assert {number: "found"}[severity] == "found"
    assert json.dumps(severity) == f"{severity:d}" == str(number)
    assert pickle.loads(pickle.dumps(severity)) is copy.deepcopy(severity) is severity
    assert json_format.MessageToDict(Finding(severity=severity)) == {"severity": "SEVERITY_ERROR"}
    assert str(Finding(severity=99).severity) == "99"


def test_an_enum_keeps_what_the_generated_one_has():
    generated = finding_pb2.Severity
    assert Severity.Name(Severity.Value("SEVERITY_INFO")) == "SEVERITY_INFO"
    assert (Severity.keys(), Severity.values()) == (generated.keys(), generated.values())
    assert Severity.items() == generated.items()
    assert Severity.DESCRIPTOR is generated.DESCRIPTOR
