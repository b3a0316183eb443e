"""The blocking client."""

import time
from collections.abc import Iterable

import grpc
from google.protobuf.message import Message

from plumbline._calls import AnyRequest, Json, M, batches, check_request, message, upgrade_request
from plumbline._connection import Connection, StrPath
from plumbline._files import Collector
from plumbline._old_server import refuse_if_outdated
from plumbline.v1 import (
    batch_pb2,
    check_pb2,
    disruption_pb2,
    eks_pb2,
    kubelet_pb2,
    machine_pb2,
    needed_files_pb2,
    nth_pb2,
    replicas_pb2,
    rule_pb2,
    upgrade_pb2,
)


class Client(Connection):
    """Makes decisions, from any thread. A request is a message or the dictionary of its JSON.

    A failed call raises PlumblineError.
    """

    _grpc = grpc

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def validate_nth(
        self, request: nth_pb2.ValidateNTHRequest | Json, *, timeout: float | None = None
    ) -> nth_pb2.ValidateNTHResponse:
        """Says whether a kOps Node Termination Handler block is sound, and what it will do."""
        request = message(nth_pb2.ValidateNTHRequest, request)
        return self._call(request, nth_pb2.ValidateNTHResponse, timeout)

    def compute_control_plane_replicas(
        self, request: replicas_pb2.ComputeControlPlaneReplicasRequest | Json, *, timeout: float | None = None
    ) -> replicas_pb2.ComputeControlPlaneReplicasResponse:
        """Says how many replicas a kOps cluster's controllers should run."""
        request = message(replicas_pb2.ComputeControlPlaneReplicasRequest, request)
        return self._call(request, replicas_pb2.ComputeControlPlaneReplicasResponse, timeout)

    def plan_eks_compute_config_update(
        self, request: eks_pb2.PlanEKSComputeConfigUpdateRequest | Json, *, timeout: float | None = None
    ) -> eks_pb2.PlanEKSComputeConfigUpdateResponse:
        """Gives the EKS calls that turn Auto Mode on or off, or change it."""
        request = message(eks_pb2.PlanEKSComputeConfigUpdateRequest, request)
        return self._call(request, eks_pb2.PlanEKSComputeConfigUpdateResponse, timeout)

    def normalize_kubelet_config(
        self, request: kubelet_pb2.NormalizeKubeletConfigRequest | Json, *, timeout: float | None = None
    ) -> kubelet_pb2.NormalizeKubeletConfigResponse:
        """Tells real changes to a GKE kubelet configuration from phantom ones."""
        request = message(kubelet_pb2.NormalizeKubeletConfigRequest, request)
        return self._call(request, kubelet_pb2.NormalizeKubeletConfigResponse, timeout)

    def evaluate_machine_health(
        self, request: machine_pb2.EvaluateMachineHealthRequest | Json, *, timeout: float | None = None
    ) -> machine_pb2.EvaluateMachineHealthResponse:
        """Gives the next step for a Gardener Machine."""
        request = message(machine_pb2.EvaluateMachineHealthRequest, request)
        return self._call(request, machine_pb2.EvaluateMachineHealthResponse, timeout)

    def plan_disruption(
        self, request: disruption_pb2.PlanDisruptionRequest | Json, *, timeout: float | None = None
    ) -> disruption_pb2.PlanDisruptionResponse:
        """Says whether a change destroys a cluster, replaces a pool, rolls nodes or will be refused."""
        request = message(disruption_pb2.PlanDisruptionRequest, request)
        return self._call(request, disruption_pb2.PlanDisruptionResponse, timeout)

    def batch_decide(
        self, request: batch_pb2.BatchDecideRequest | Json, *, timeout: float | None = None
    ) -> batch_pb2.BatchDecideResponse:
        """Makes one batch of decisions; `decide_all` takes any number."""
        request = message(batch_pb2.BatchDecideRequest, request)
        return self._call(request, batch_pb2.BatchDecideResponse, timeout)

    def check(self, request: check_pb2.CheckRequest | Json, *, timeout: float | None = None) -> check_pb2.CheckResponse:
        """Checks files that are already in memory; `check_paths` reads them."""
        request = message(check_pb2.CheckRequest, request)
        response = self._call(request, check_pb2.CheckResponse, timeout)
        refuse_if_outdated(request, response)
        return response

    def plan_upgrade(
        self, request: upgrade_pb2.PlanUpgradeRequest | Json, *, timeout: float | None = None
    ) -> upgrade_pb2.PlanUpgradeResponse:
        """Says what later releases fix and break in files that are in memory; `plan_upgrade_paths` reads them."""
        request = message(upgrade_pb2.PlanUpgradeRequest, request)
        return self._call(request, upgrade_pb2.PlanUpgradeResponse, timeout)

    def list_needed_files(
        self, request: needed_files_pb2.ListNeededFilesRequest | Json, *, timeout: float | None = None
    ) -> needed_files_pb2.ListNeededFilesResponse:
        """Says which modules and which state some Terraform source needs; `check_paths` asks this itself."""
        request = message(needed_files_pb2.ListNeededFilesRequest, request)
        return self._call(request, needed_files_pb2.ListNeededFilesResponse, timeout)

    def list_rules(
        self, request: rule_pb2.ListRulesRequest | Json | None = None, *, timeout: float | None = None
    ) -> rule_pb2.ListRulesResponse:
        """Describes the rules."""
        request = message(rule_pb2.ListRulesRequest, request or {})
        return self._call(request, rule_pb2.ListRulesResponse, timeout)

    def decide_all(self, requests: Iterable[AnyRequest], *, timeout: float | None = None) -> list[batch_pb2.Decision]:
        """Makes any number of decisions, of any kinds, and returns them in order. `timeout` is for each batch."""
        decisions: list[batch_pb2.Decision] = []
        for batch in batches(requests):
            decisions += (self.batch_decide(batch, timeout=timeout)).decisions
        return decisions

    def check_paths(
        self,
        *paths: StrPath,
        options: check_pb2.CheckOptions | Json | None = None,
        base_dir: StrPath | None = None,
        timeout: float | None = None,
    ) -> check_pb2.CheckResponse:
        """Checks files and folders as `plumbline check` does. `now` defaults to this machine's clock.

        A file that is found is sent only if it is of a kind that Plumbline reads. Terraform's source, variable files
        and state hold secrets: those that are not named are sent only if the options have a Terraform mode.

        With `base_dir`, a folder that stands for the working folder as it was, it judges the change.
        """
        return self.check(self._read_paths(paths, base_dir, options, timeout), timeout=timeout)

    def plan_upgrade_paths(
        self,
        *paths: StrPath,
        options: check_pb2.CheckOptions | Json | None = None,
        targets: upgrade_pb2.UpgradeTargets | Json | None = None,
        timeout: float | None = None,
    ) -> upgrade_pb2.PlanUpgradeResponse:
        """Compares releases as `plumbline upgrade` does, for the files that `check_paths` would send."""
        request = upgrade_request(self._read_paths(paths, None, options, timeout), targets)
        return self.plan_upgrade(request, timeout=timeout)

    def _read_paths(
        self,
        paths: Iterable[StrPath],
        base_dir: StrPath | None,
        options: check_pb2.CheckOptions | Json | None,
        timeout: float | None,
    ) -> check_pb2.CheckRequest:
        request = check_request(options)
        collector = Collector(paths, base_dir, request)
        while question := collector.question():
            collector.follow(self.list_needed_files(question, timeout=timeout))
        return request

    def _call(self, request: Message, _reply: type[M], timeout: float | None) -> M:
        attempts = self._attempts(timeout)
        while True:
            try:
                reply: M = self._method(request)(request, **attempts.arguments())
                return reply
            except grpc.RpcError as error:
                time.sleep(attempts.wait_or_raise(error))
