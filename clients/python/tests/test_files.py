"""What leaves the machine. The command and the other clients replay the same cases."""

import asyncio
import base64
import json
import os
import subprocess

import grpc
import pytest
from servers import REPOSITORY

import plumbline
from plumbline.v1 import SEVERITY_INFO

CASES = json.loads((REPOSITORY / "testdata/walk.json").read_text())
assert CASES


def check_blocking(address, case):
    with plumbline.Client(address) as client:
        return client.check_paths(*case["paths"], options=case["options"], base_dir=case.get("base"))


def check_with_asyncio(address, case):
    async def check():
        async with plumbline.AsyncClient(address) as client:
            return await client.check_paths(*case["paths"], options=case["options"], base_dir=case.get("base"))

    return asyncio.run(check())


@pytest.mark.parametrize("check", [check_blocking, check_with_asyncio])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_only_what_a_check_needs_arrives(monkeypatch, caplog, tmp_path, case, check):
    monkeypatch.chdir(REPOSITORY / "testdata/walk")
    record = tmp_path / "record"
    command = [os.environ["TEST_RECORDER"], f"-greedy={case.get('greedy', False)}", record]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as recorder:
        reply = check(recorder.stdout.readline().strip(), case)

    listed = [json.loads(line) for line in record.read_text().splitlines()]
    assert all(file["repositoryPath"] in (file["name"], "testdata/walk/" + file["name"]) for file in listed)
    assert sorted(file["name"] for file in listed if file["unchanged"]) == case.get("unchanged", [])
    arrivals = [file for file in listed if file["data"] is not None]
    assert not [file for file in arrivals if b"hunter2" in base64.b64decode(file["data"]).replace(b"\0", b"")]
    assert sorted(file["name"] for file in arrivals if file["part"] == "base") == case.get("baseSends", [])
    sent = {file["name"] for file in arrivals if file["part"] == "files" or "base" not in case}
    assert sorted(sent) == case["sends"]
    assert sorted({file.name for file in reply.files} - sent) == case["lists"]
    places = {f"{f.location.file}:{f.location.line}" for f in reply.findings if f.severity > SEVERITY_INFO}
    assert (str(reply.verdict), sorted(places)) == (case["verdict"], case["findings"])
    assert ("not sent and not checked" in caplog.text) == case["warns"]


def test_files_go_in_clear_only_to_loopback(server):
    # The client does not take this spelling of the server's address for loopback.
    address = f"ipv4:{server.grpc}"
    request = {"files": [{"name": "nth.yaml", "text": "nodeTerminationHandler: {}"}]}
    with plumbline.Client(address) as client:
        for call in (client.check, client.plan_upgrade, client.list_needed_files):
            with pytest.raises(plumbline.PlumblineError, match="cleartext_files") as caught:
                call(request)
            assert caught.value.code == grpc.StatusCode.FAILED_PRECONDITION
        with pytest.raises(plumbline.PlumblineError, match="cleartext_files"):
            client.check({"base": request})
        assert client.validate_nth({}).valid
    with plumbline.Client(address, cleartext_files=True) as client:
        assert client.check(request).subjects


def test_a_base_that_cannot_be_used_is_refused(server, monkeypatch):
    monkeypatch.chdir(REPOSITORY / "testdata/walk")
    with plumbline.Client(server.grpc) as client:
        with pytest.raises(FileNotFoundError):
            client.check_paths("sound", base_dir="missing")
        with pytest.raises(ValueError, match="empty"):
            client.check_paths("sound", base_dir="")
        with pytest.raises(ValueError, match="outside"):
            client.check_paths("../samples", base_dir="../walk-base")


def test_a_large_file_is_forgotten_unless_source_reads_it(server, monkeypatch, tmp_path):
    pool = 'resource "aws_eks_node_group" "a" {\n  node_group_name = filemd5("read.json")\n}\n'
    for side in ("before", "after"):
        (tmp_path / side).mkdir()
        (tmp_path / side / "main.tf").write_text(pool)
        for name in ("read.json", "other.json"):
            (tmp_path / side / name).write_text(json.dumps({side: "a" * (4 << 20)}))
    monkeypatch.chdir(tmp_path / "after")
    with plumbline.Client(server.grpc) as client:
        reply = client.check_paths(
            ".", base_dir="../before", options={"terraform": {"mode": "TERRAFORM_MODE_STANDARD"}}
        )
    statuses = {file.name: str(file.status) for file in reply.files}
    assert (statuses["read.json"], statuses["other.json"]) == ("FILE_STATUS_CHECKED", "FILE_STATUS_SKIPPED")
