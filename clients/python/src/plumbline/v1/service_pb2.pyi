from plumbline.v1 import batch_pb2 as _batch_pb2
from plumbline.v1 import check_pb2 as _check_pb2
from plumbline.v1 import disruption_pb2 as _disruption_pb2
from plumbline.v1 import eks_pb2 as _eks_pb2
from plumbline.v1 import kubelet_pb2 as _kubelet_pb2
from plumbline.v1 import machine_pb2 as _machine_pb2
from plumbline.v1 import needed_files_pb2 as _needed_files_pb2
from plumbline.v1 import nth_pb2 as _nth_pb2
from plumbline.v1 import replicas_pb2 as _replicas_pb2
from plumbline.v1 import rule_pb2 as _rule_pb2
from plumbline.v1 import upgrade_pb2 as _upgrade_pb2
from google.protobuf import descriptor as _descriptor
from typing import ClassVar as _ClassVar

DESCRIPTOR: _descriptor.FileDescriptor
