from plumbline.v1 import finding_pb2 as _finding_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ComputeControlPlaneReplicasRequest(_message.Message):
    __slots__ = ["addons", "cloud_provider", "cluster_name", "etcd_clusters", "etcd_member_groups", "filter", "instance_groups", "kops_version", "use_service_account_external_permissions"]
    ADDONS_FIELD_NUMBER: _ClassVar[int]
    CLOUD_PROVIDER_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_NAME_FIELD_NUMBER: _ClassVar[int]
    ETCD_CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    ETCD_MEMBER_GROUPS_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_GROUPS_FIELD_NUMBER: _ClassVar[int]
    KOPS_VERSION_FIELD_NUMBER: _ClassVar[int]
    USE_SERVICE_ACCOUNT_EXTERNAL_PERMISSIONS_FIELD_NUMBER: _ClassVar[int]
    addons: KopsAddons
    cloud_provider: str
    cluster_name: str
    etcd_clusters: _containers.RepeatedCompositeFieldContainer[KopsEtcdCluster]
    etcd_member_groups: _containers.RepeatedScalarFieldContainer[str]
    filter: KopsUpdateFilter
    instance_groups: _containers.RepeatedCompositeFieldContainer[KopsInstanceGroup]
    kops_version: str
    use_service_account_external_permissions: bool
    def __init__(self, instance_groups: _Optional[_Iterable[_Union[KopsInstanceGroup, _Mapping]]] = ..., filter: _Optional[_Union[KopsUpdateFilter, _Mapping]] = ..., addons: _Optional[_Union[KopsAddons, _Mapping]] = ..., etcd_member_groups: _Optional[_Iterable[str]] = ..., use_service_account_external_permissions: bool = ..., kops_version: _Optional[str] = ..., cloud_provider: _Optional[str] = ..., etcd_clusters: _Optional[_Iterable[_Union[KopsEtcdCluster, _Mapping]]] = ..., cluster_name: _Optional[str] = ...) -> None: ...

class ComputeControlPlaneReplicasResponse(_message.Message):
    __slots__ = ["control_plane_groups", "findings", "highly_available", "kops", "replicas", "selected_groups", "verdict"]
    CONTROL_PLANE_GROUPS_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    HIGHLY_AVAILABLE_FIELD_NUMBER: _ClassVar[int]
    KOPS_FIELD_NUMBER: _ClassVar[int]
    REPLICAS_FIELD_NUMBER: _ClassVar[int]
    SELECTED_GROUPS_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    control_plane_groups: _containers.RepeatedScalarFieldContainer[str]
    findings: _containers.RepeatedCompositeFieldContainer[_finding_pb2.Finding]
    highly_available: bool
    kops: KopsUpdateOutcome
    replicas: int
    selected_groups: _containers.RepeatedScalarFieldContainer[str]
    verdict: _finding_pb2.Verdict
    def __init__(self, replicas: _Optional[int] = ..., highly_available: bool = ..., control_plane_groups: _Optional[_Iterable[str]] = ..., selected_groups: _Optional[_Iterable[str]] = ..., kops: _Optional[_Union[KopsUpdateOutcome, _Mapping]] = ..., findings: _Optional[_Iterable[_Union[_finding_pb2.Finding, _Mapping]]] = ..., verdict: _Optional[_Union[_finding_pb2.Verdict, str]] = ...) -> None: ...

class KopsAddons(_message.Message):
    __slots__ = ["aws_ebs_csi_driver", "aws_load_balancer_controller", "cilium", "cluster_autoscaler", "karpenter", "node_termination_handler"]
    AWS_EBS_CSI_DRIVER_FIELD_NUMBER: _ClassVar[int]
    AWS_LOAD_BALANCER_CONTROLLER_FIELD_NUMBER: _ClassVar[int]
    CILIUM_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_AUTOSCALER_FIELD_NUMBER: _ClassVar[int]
    KARPENTER_FIELD_NUMBER: _ClassVar[int]
    NODE_TERMINATION_HANDLER_FIELD_NUMBER: _ClassVar[int]
    aws_ebs_csi_driver: bool
    aws_load_balancer_controller: bool
    cilium: bool
    cluster_autoscaler: bool
    karpenter: bool
    node_termination_handler: bool
    def __init__(self, aws_ebs_csi_driver: bool = ..., aws_load_balancer_controller: bool = ..., cilium: bool = ..., cluster_autoscaler: bool = ..., karpenter: bool = ..., node_termination_handler: bool = ...) -> None: ...

class KopsEtcdCluster(_message.Message):
    __slots__ = ["member_groups", "name"]
    MEMBER_GROUPS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    member_groups: _containers.RepeatedScalarFieldContainer[str]
    name: str
    def __init__(self, name: _Optional[str] = ..., member_groups: _Optional[_Iterable[str]] = ...) -> None: ...

class KopsInstanceGroup(_message.Message):
    __slots__ = ["autoscale", "manager", "max_size", "min_size", "name", "role"]
    AUTOSCALE_FIELD_NUMBER: _ClassVar[int]
    MANAGER_FIELD_NUMBER: _ClassVar[int]
    MAX_SIZE_FIELD_NUMBER: _ClassVar[int]
    MIN_SIZE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    autoscale: bool
    manager: str
    max_size: int
    min_size: int
    name: str
    role: str
    def __init__(self, name: _Optional[str] = ..., role: _Optional[str] = ..., min_size: _Optional[int] = ..., max_size: _Optional[int] = ..., autoscale: bool = ..., manager: _Optional[str] = ...) -> None: ...

class KopsUpdateFilter(_message.Message):
    __slots__ = ["instance_group_roles", "instance_groups"]
    INSTANCE_GROUPS_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_GROUP_ROLES_FIELD_NUMBER: _ClassVar[int]
    instance_group_roles: _containers.RepeatedScalarFieldContainer[str]
    instance_groups: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, instance_groups: _Optional[_Iterable[str]] = ..., instance_group_roles: _Optional[_Iterable[str]] = ...) -> None: ...

class KopsUpdateOutcome(_message.Message):
    __slots__ = ["deleted_node_pools", "dropped_autoscaler_groups", "replicas", "scaled_down_deployments"]
    DELETED_NODE_POOLS_FIELD_NUMBER: _ClassVar[int]
    DROPPED_AUTOSCALER_GROUPS_FIELD_NUMBER: _ClassVar[int]
    REPLICAS_FIELD_NUMBER: _ClassVar[int]
    SCALED_DOWN_DEPLOYMENTS_FIELD_NUMBER: _ClassVar[int]
    deleted_node_pools: _containers.RepeatedScalarFieldContainer[str]
    dropped_autoscaler_groups: _containers.RepeatedScalarFieldContainer[str]
    replicas: int
    scaled_down_deployments: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, replicas: _Optional[int] = ..., scaled_down_deployments: _Optional[_Iterable[str]] = ..., dropped_autoscaler_groups: _Optional[_Iterable[str]] = ..., deleted_node_pools: _Optional[_Iterable[str]] = ...) -> None: ...
