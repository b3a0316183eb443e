import asyncio
import json
import os
import re
from pathlib import Path

import pytest
from google.protobuf import json_format

import plumbline

CASES = [json.loads(line) for line in Path(os.environ["TEST_CASES"]).read_text().splitlines()]


def call(client, case):
    method = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", case["rpc"]).lower()
    return getattr(client, method)(case["request"])


def assert_subset(want, got):
    if isinstance(want, dict):
        assert isinstance(got, dict)
        for key, value in want.items():
            assert_subset(value, got.get(key))
    elif isinstance(want, list):
        for pair in zip(want, got, strict=True):
            assert_subset(*pair)
    else:
        assert got == want


def verify(case, outcome):
    if case["error"]:
        assert outcome.code.name == case["error"]
        assert outcome.field
        return
    reply = json_format.MessageToDict(outcome, always_print_fields_with_no_presence=True)
    assert_subset(case["expect"] or {}, reply)
    assert reply.get("effect") not in (case["effectNot"] or ())
    findings = reply["findings"] + [f["finding"] for upgrade in reply.get("upgrades", ()) for f in upgrade["findings"]]
    fired = {f["rule"] for f in findings}
    assert fired.issuperset(case["fires"] or ())
    assert fired.isdisjoint(case["silent"] or ())
    if case["rules"] is not None:
        assert {f["rule"] for f in findings if f["severity"] != "SEVERITY_INFO"} == set(case["rules"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(client, case):
    try:
        outcome = call(client, case)
    except plumbline.PlumblineError as error:
        outcome = error
    verify(case, outcome)


def test_cases_with_asyncio(server):
    async def replay():
        async with plumbline.AsyncClient(server.grpc) as client:
            return await asyncio.gather(*(call(client, case) for case in CASES), return_exceptions=True)

    assert len(CASES) >= 580
    for case, outcome in zip(CASES, asyncio.run(replay()), strict=True):
        verify(case, outcome)
