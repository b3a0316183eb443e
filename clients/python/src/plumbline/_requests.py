"""Requests from the plain objects that callers hold: parsed YAML or JSON, or a Kubernetes client's models."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timezone
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from plumbline._calls import Json, M, message
from plumbline.v1 import eks_pb2, kubelet_pb2, machine_pb2

# It repeats the whole object, whatever that holds.
_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def machine_request(
    machine: object,
    node: object = None,
    *,
    node_missing: bool = False,
    siblings: Iterable[object] = (),
    now: datetime | None = None,
    maintenance_method: "machine_pb2.MaintenanceMethod | str" = machine_pb2.MAINTENANCE_METHOD_UNSPECIFIED,
) -> machine_pb2.EvaluateMachineHealthRequest:
    """Builds a request from a Gardener Machine, its Node, and the other Machines of its MachineDeployment.

    Set `node_missing` only if the Node was looked up and does not exist: a failed lookup is not a missing Node.
    With a `maintenance_method`, such as "MAINTENANCE_METHOD_RENEW", the reply has a maintenance plan.
    """
    request = machine_pb2.EvaluateMachineHealthRequest(
        machine=_convert(machine_pb2.McmMachine, machine),
        node_missing=node_missing,
        maintenance_method=maintenance_method,
    )
    request.now.FromJsonString(_timestamp(now or datetime.now(timezone.utc)))
    if node is not None:
        request.node.CopyFrom(_convert(machine_pb2.McmNode, node))
        if not request.node.metadata.name:  # an empty object would pass for an unhealthy Node
            raise ValueError("node has no metadata.name, so it is not a Node that was found")
    for other in siblings:
        sibling = _convert(machine_pb2.McmMachine, other)
        status = sibling.status.current_status
        expiry = status.preserve_expiry_time if status.HasField("preserve_expiry_time") else None
        request.siblings.add(name=sibling.metadata.name, phase=status.phase, preserve_expiry_time=expiry)
    return request


def eks_request(
    description: Json, desired: eks_pb2.EKSClusterConfig | Json
) -> eks_pb2.PlanEKSComputeConfigUpdateRequest:
    """Builds a request from what boto3's describe_cluster returns, or the cluster in it, and the settings wanted."""
    cluster = _member(description, "cluster") or description
    if not (name := _member(cluster, "name")):
        raise ValueError("description has no cluster name, so it is not the output of DescribeCluster")
    return eks_pb2.PlanEKSComputeConfigUpdateRequest(
        name=name,
        current=_convert(eks_pb2.EKSClusterConfig, cluster),
        desired=message(eks_pb2.EKSClusterConfig, desired),
    )


def kubelet_request(
    desired: Json | None = None, observed: Json | None = None
) -> kubelet_pb2.NormalizeKubeletConfigRequest:
    """Builds a request from kubelet blocks in any spelling. Of a whole node pool, only that block is kept."""
    blocks = {"desired": desired, "observed": observed}
    return message(
        kubelet_pb2.NormalizeKubeletConfigRequest,
        {side: _only_kubelet(block) for side, block in blocks.items() if block is not None},
    )


def _only_kubelet(block: Json) -> Json:
    """Drops what stands beside the wrappers that the service enters: a node's metadata can hold secrets."""
    for wrapper in ("config", "nodeconfig", "kubeletconfig", "nodekubeletconfig"):
        for key, value in block.items():
            if _fold(key) == wrapper:
                inner = value[0] if isinstance(value, list) and len(value) == 1 else value
                if isinstance(inner, Mapping) and "kubelet" not in wrapper:
                    inner = {"kubeletConfig": _member(inner, "kubeletconfig")}
                return {key: inner}
    return dict(block)


def _fold(key: object) -> str:
    return str(key).replace("_", "").lower()


def _member(mapping: Json, folded_key: str) -> Any:
    return next((value for key, value in mapping.items() if _fold(key) == folded_key), None)


def _convert(kind: type[M], source: object) -> M:
    plain = source.to_dict() if hasattr(source, "to_dict") else source
    if not isinstance(plain, Mapping):
        raise TypeError(f"want a mapping or a model with to_dict() for a {kind.__name__}")
    return message(kind, _prune(plain, kind.DESCRIPTOR))


def _prune(source: Json, descriptor: Any) -> dict[str, Any]:
    """Keeps the members that the message has."""
    members = ((field, _member(source, _fold(field.name))) for field in descriptor.fields)
    return {field.name: _prune_value(value, field) for field, value in members if value is not None}


def _prune_value(value: Any, field: Any) -> Any:
    if isinstance(value, list):
        return [_prune_value(item, field) for item in value]
    if isinstance(value, datetime):
        return _timestamp(value)
    if isinstance(value, bool) and field.type == FieldDescriptor.TYPE_STRING:
        return str(value)  # what YAML makes of a condition's unquoted True
    if not isinstance(value, Mapping) or field.message_type is None:
        return value
    if field.message_type.GetOptions().map_entry:
        return {key: _label(text) for key, text in value.items() if key != _LAST_APPLIED and text is not None}
    return _prune(value, field.message_type)


def _label(value: object) -> str:
    if isinstance(value, datetime):
        return _timestamp(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _timestamp(moment: datetime) -> str:
    if moment.utcoffset() is None:  # a wrong guess at the zone would move a deadline by hours
        raise ValueError("a datetime needs a time zone, as datetime.now(timezone.utc) has")
    return moment.astimezone(timezone.utc).isoformat().replace("+00:00", "Z")
