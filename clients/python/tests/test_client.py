import asyncio
import json
import pickle
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timezone
from importlib import metadata

import grpc
import pytest
from servers import CREDENTIALS, REPOSITORY, Server

import plumbline
from plumbline.v1 import (
    Effect,
    PlanDisruptionRequest,
    ValidateNTHRequest,
    Verdict,
    eks_pb2,
    finding_pb2,
    kubelet_pb2,
    nth_pb2,
)

FLEET = REPOSITORY / "examples" / "fleet"


def test_the_wheel_is_typed_and_holds_only_its_own_protos():
    files = [str(path) for path in metadata.files("plumbline-client")]
    assert {"plumbline/py.typed", "plumbline/v1/nth_pb2.pyi"} <= set(files)
    assert all(path.startswith("plumbline") for path in files)
    # Another package's google/rpc/status.proto and a file of one of our base names still load.
    from google.protobuf import descriptor_pb2, descriptor_pool

    for name, package in (("google/rpc/status.proto", "google.rpc"), ("service.proto", "other")):
        descriptor_pool.Default().Add(descriptor_pb2.FileDescriptorProto(name=name, package=package))


def test_errors_carry_code_and_field(client):
    with pytest.raises(plumbline.PlumblineError) as caught:
        client.validate_nth({"kopsVersion": "1.34"})
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.field) == (grpc.StatusCode.INVALID_ARGUMENT, "kopsVersion")
    with pytest.raises(ValueError, match="kopsVerison"):
        client.validate_nth({"kopsVerison": "1.28.4"})
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(plumbline.PlumblineError, match="DEADLINE"):
        plumbline.Client(f"127.0.0.1:{silent.getsockname()[1]}", timeout=0.1).list_rules()


@pytest.mark.parametrize(("count", "padding"), [(0, 0), (10_001, 0), (14, 5 << 20)])
def test_decide_all_splits_by_count_and_size(client, count, padding):
    versions = [f"{i}{'x' * padding}" for i in range(count)]
    requests = (nth_pb2.ValidateNTHRequest(node_termination_handler={"version": v}) for v in versions)
    assert [decision.nth.effective.version for decision in client.decide_all(requests)] == versions


def test_check_paths(client, server):
    options = {"kopsVersion": "1.33.0", "instanceGroups": ["nodes"], "terraform": {"mode": "TERRAFORM_MODE_OFF"}}
    reply = client.check_paths(FLEET, options=options)
    assert sum(f.severity == finding_pb2.SEVERITY_ERROR for f in reply.findings) == 5

    async def with_asyncio():
        async with plumbline.AsyncClient(server.grpc) as other:
            return await other.check_paths(FLEET / "gke" / "plan.json"), await other.decide_all([{"nth": {}}, {}])

    checked, decisions = asyncio.run(with_asyncio())
    assert checked.subjects[0].release == "5.38.0"
    assert [d.WhichOneof("result") for d in decisions] == ["nth", "refusal"]
    with pytest.raises(FileNotFoundError):
        client.check_paths(FLEET / "missing.yaml")


def test_plan_upgrade_paths(client, server):
    arguments = {"options": {"kopsVersion": "1.33"}, "targets": {"kopsVersion": "1.36"}}
    reply = client.plan_upgrade_paths(FLEET / "kops", **arguments)
    assert [(u.current, u.target, u.recommended) for u in reply.upgrades] == [("1.33", "1.36", "1.36.0")]

    async def with_asyncio():
        async with plumbline.AsyncClient(server.grpc) as other:
            return await other.plan_upgrade_paths(FLEET / "kops", **arguments)

    assert asyncio.run(with_asyncio()) == reply


def test_a_machine_request_carries_the_namespace_and_the_method(client):
    status = {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2020-01-01T00:00:00Z"}}
    machine = {"metadata": {"name": "m", "namespace": "shoot--a"}, "status": status}
    node = {"metadata": {"name": "n", "annotations": {"node.machine.sapcloud.io/disable-health-timeout": "true"}}}
    request = plumbline.machine_request(machine, node, maintenance_method="MAINTENANCE_METHOD_RENEW")
    assert " m -n shoot--a " in client.evaluate_machine_health(request).maintenance.due.command


def test_a_walk_lists_links_and_leaves_out_caches(client, tmp_path):
    (tmp_path / ".terragrunt-cache").mkdir()
    (tmp_path / ".terragrunt-cache" / "plan.json").touch()
    (tmp_path / "fleet").symlink_to(FLEET)
    (tmp_path / "gone").symlink_to(tmp_path / "nothing")
    details = [file.detail for file in client.check_paths(tmp_path).files]
    assert details == ["a symbolic link to a folder; name it to have it checked", "a symbolic link that leads nowhere"]


def test_a_busy_server_is_tried_again_but_not_with_an_oversized_request():
    slow = {"files": [{"text": "- a\n" * 200_000}]}
    flags = ("--max-in-flight", "1", "--max-request-size", "1MiB")
    with Server(*flags) as server, plumbline.Client(server.grpc) as client:
        with ThreadPoolExecutor(4) as pool:
            assert len(list(pool.map(client.check, [slow] * 4))) == 4
        with pytest.raises(plumbline.PlumblineError, match="max-request-size"):
            client.check({"files": [{"text": " " * (2 << 20)}]})
        assert 'plumbline_refusals_total{limit="max-in-flight"}' in server.metrics()
        assert 'plumbline_refusals_total{limit="max-request-size"} 1\n' in server.metrics()


def test_requests_from_plain_objects(client):
    class Model:  # as the kubernetes package returns a Node
        def to_dict(self):
            return {
                "api_version": "v1",
                "metadata": {"name": "n", "creation_timestamp": datetime.now(timezone.utc), "labels": None},
                "status": {"conditions": [{"type": "Ready", "status": True, "last_heartbeat_time": None}]},
            }

    machine = {
        "metadata": {"name": "m", "annotations": {"kubectl.kubernetes.io/last-applied-configuration": "hunter2"}},
        "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T08:00:00Z"}},
    }
    request = plumbline.machine_request(machine, Model(), siblings=[machine])
    assert "hunter2" not in str(request)
    assert request.siblings[0].phase == "Unknown"
    assert client.evaluate_machine_health(request).phase == "Running"
    with pytest.raises(plumbline.PlumblineError, match="node is required"):
        client.evaluate_machine_health(plumbline.machine_request(machine, None))
    with pytest.raises(ValueError, match="not a Node"):
        plumbline.machine_request(machine, {})
    with pytest.raises(ValueError, match="time zone"):
        plumbline.machine_request(machine, node_missing=True, now=datetime(2026, 9, 14))

    description = json.loads((REPOSITORY / "testdata/samples/eks/describe-cluster-auto.json").read_text())
    plan = client.plan_eks_compute_config_update(plumbline.eks_request(description, {}))
    assert plan.steps[0].kind == eks_pb2.EKS_STEP_KIND_DISABLE_AUTO_MODE

    pool = {"name": "p", "config": {"metadata": "hunter2", "kubeletConfig": {"podPidsLimit": "4096"}}}
    request = plumbline.kubelet_request({"pod_pids_limit": 4096}, pool)
    assert "hunter2" not in str(request)
    assert client.normalize_kubelet_config(request).action == kubelet_pb2.KUBELET_ACTION_NO_OP


def test_a_disruption_alone_and_in_a_batch(client: plumbline.Client) -> None:
    request = PlanDisruptionRequest(kind="InstanceGroup")
    request.before.update({"spec": {"machineType": "m6i.large"}})
    request.after.update({"spec": {"machineType": "m7i.large"}})
    reply = client.plan_disruption(request)
    assert (reply.effect, str(reply.verdict)) == (Effect.EFFECT_ROLL, "VERDICT_WARN")
    assert [decision.disruption for decision in client.decide_all([request])] == [reply]

    with pytest.raises(plumbline.PlumblineError) as refusal:
        client.plan_disruption({"kind": "Shoot", "after": {"spec": {"kubernetes": {"version": 1.3}}}})
    assert refusal.value.field == "after.spec.kubernetes.version"


def test_tls_certificate_and_token():
    ca, cert, key, tokens = (CREDENTIALS / name for name in ("ca.crt", "own.crt", "own.key", "tokens"))
    with Server("--tls-cert", cert, "--tls-key", key, "--tls-client-ca", ca, "--token-file", tokens) as secured:
        assert (
            plumbline.Client(secured.grpc, ca_file=ca, cert_file=cert, key_file=key, token="test-token")
            .list_rules()
            .rules
        )
        for partial in ({"token": "test-token"}, {"cert_file": cert, "key_file": key}):
            with pytest.raises(plumbline.PlumblineError, match="UNAUTHENTICATED"):
                plumbline.Client(secured.grpc, ca_file=ca, **partial).list_rules()


def test_a_token_goes_in_clear_only_to_loopback():
    # A client connects on its first call, so nothing is sent to any of these.
    for address in ("plumbline.invalid:1", "localhost.invalid:1", "127.0.0.1.invalid:1"):
        with pytest.raises(ValueError, match="in clear"):
            plumbline.Client(address, token="t")
    plumbline.Client("plumbline.invalid:1", token="t", cleartext_token=True).close()
    plumbline.Client("[::1]:1", token="t").close()


def test_balances_and_retries():
    with Server() as first, Server() as second, plumbline.Client(f"ipv4:{first.grpc},{second.grpc}") as client:
        for _ in range(200):
            assert client.validate_nth({}).valid
        assert first.has_answered()
        assert second.has_answered()
        first.kill()
        assert client.validate_nth({}).valid

        second.kill()
        restarted = []
        restart = threading.Timer(0.3, lambda: restarted.append(Server(address=second.grpc)))
        restart.start()
        try:
            assert client.validate_nth({}).valid
        finally:
            restart.join()
            restarted[0].kill()
        with pytest.raises(plumbline.PlumblineError, match="UNAVAILABLE"):
            client.validate_nth({})


def test_the_snippets_of_the_docs(server):
    page = (REPOSITORY / "docs" / "clients.md").read_text()
    snippets = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL)
    assert len(snippets) == page.count("```python") > 0
    for code, output in snippets:
        command = [sys.executable, "-c", code.replace("localhost:50051", server.grpc)]
        assert subprocess.run(command, cwd=REPOSITORY, stdout=subprocess.PIPE, text=True, check=True).stdout == output


def test_messages_come_from_one_module_and_a_verdict_prints_as_a_name(client):
    reply = client.validate_nth(ValidateNTHRequest(kops_version="1.33"))
    assert f"{reply.verdict} {reply.verdict!s} {reply.verdict:d}" == "VERDICT_PASS VERDICT_PASS 1"
    assert reply.verdict == Verdict.VERDICT_PASS == Verdict(1) == finding_pb2.VERDICT_PASS
    assert Verdict.Name(reply.verdict) == finding_pb2.Verdict.Name(reply.verdict) == "VERDICT_PASS"
    assert str(client.decide_all([{"nth": {}}])[0].nth.verdict) == "VERDICT_PASS"
    assert [str(type(reply)(verdict=verdict).verdict) for verdict in (reply.verdict, 99)] == ["VERDICT_PASS", "99"]
    assert [(verdict.name, verdict.value) for verdict in Verdict] == finding_pb2.Verdict.items()
