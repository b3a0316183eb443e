"""Every message and enum of the contract, as in `from plumbline.v1 import ValidateNTHRequest, Verdict`."""

from plumbline.v1 import _enums
from plumbline.v1.batch_pb2 import *
from plumbline.v1.check_pb2 import *
from plumbline.v1.disruption_pb2 import *
from plumbline.v1.eks_pb2 import *
from plumbline.v1.finding_pb2 import *
from plumbline.v1.kubelet_pb2 import *
from plumbline.v1.machine_pb2 import *
from plumbline.v1.needed_files_pb2 import *
from plumbline.v1.nth_pb2 import *
from plumbline.v1.replicas_pb2 import *
from plumbline.v1.rule_pb2 import *
from plumbline.v1.upgrade_pb2 import *

# A type checker keeps the generated enums, which are the declared types of the fields.
_enums.name_enums(globals())
