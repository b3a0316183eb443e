"""Client of Plumbline's DecisionService. The messages are in `plumbline.v1`."""

from plumbline._async_client import AsyncClient
from plumbline._client import Client
from plumbline._errors import PlumblineError
from plumbline._requests import eks_request, kubelet_request, machine_request

__all__ = ["AsyncClient", "Client", "PlumblineError", "eks_request", "kubelet_request", "machine_request"]
