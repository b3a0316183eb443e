"""What the two clients share: credentials, channel options, deadlines and retries."""

import ipaddress
import os
import random
import re
import time
from pathlib import Path
from typing import Any, TypedDict

import grpc
from google.protobuf.message import Message

from plumbline._errors import PlumblineError, from_rpc_error, is_busy
from plumbline.v1.service_pb2_grpc import DecisionServiceStub

StrPath = str | os.PathLike[str]

_MAX_MESSAGE = 64 << 20
# The waits double, and add up to about three seconds: enough for a replica to restart.
_RETRIES = 6
_FIRST_WAIT = 0.05
# A busy server is tried until the deadline, at least this often.
_LONGEST_WAIT = 2.0


class _Call(TypedDict):
    timeout: float
    metadata: tuple[tuple[str, str], ...]


class Connection:
    """The base of both clients, which holds their one constructor."""

    _channel: Any
    _grpc: Any
    """The module that opens channels: grpc, or grpc.aio."""

    def __init__(
        self,
        address: str = "localhost:50051",
        *,
        tls: bool = False,
        ca_file: StrPath | None = None,
        cert_file: StrPath | None = None,
        key_file: StrPath | None = None,
        token: str | None = None,
        cleartext_token: bool = False,
        cleartext_files: bool = False,
        timeout: float = 30.0,
    ) -> None:
        """Connects, on the first call, to every address of "host:port" or of any gRPC target.

        `ca_file` and a client certificate imply `tls`. Without TLS, a token goes only to loopback,
        unless `cleartext_token` is set; and so do files, unless `cleartext_files` is.
        `timeout` is a call's deadline in seconds, retries included.
        """
        secure = tls or any((ca_file, cert_file, key_file))
        token = token.strip() if token else None
        if address.startswith(("http://", "https://")):
            raise ValueError("the address is the gRPC port as host:port, not a URL")
        if (cert_file is None) != (key_file is None):
            raise ValueError("cert_file and key_file must be given together")
        if token and not re.fullmatch(r"[!-~]+", token):
            raise ValueError("a token is printable ASCII without spaces")
        if token and not (secure or cleartext_token or _is_loopback(address)):
            raise ValueError("refusing to send a token in clear beyond loopback: use TLS, or cleartext_token=True")

        self._takes_files = secure or cleartext_files or _is_loopback(address)
        self._timeout = timeout
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        options = [
            ("grpc.lb_policy_name", "round_robin"),
            ("grpc.service_config_disable_resolution", 1),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 1000),
            ("grpc.max_send_message_length", _MAX_MESSAGE),
            ("grpc.max_receive_message_length", _MAX_MESSAGE),
            # gRPC would send even a loopback call, and its token, to the proxy in the environment.
            ("grpc.enable_http_proxy", int(not _is_loopback(address))),
        ]
        if secure:
            pems = [Path(path).read_bytes() if path else None for path in (ca_file, key_file, cert_file)]
            self._channel = self._grpc.secure_channel(address, grpc.ssl_channel_credentials(*pems), options)
        else:
            self._channel = self._grpc.insecure_channel(address, options)
        self._stub = DecisionServiceStub(self._channel)  # type: ignore[no-untyped-call]

    def _method(self, request: Message) -> Any:
        """Each RPC's request is named after it."""
        has_files = getattr(request, "files", None) or getattr(getattr(request, "base", None), "files", None)
        if has_files and not self._takes_files:
            refusal = "refusing to send files in clear beyond loopback: use TLS, or cleartext_files=True"
            raise PlumblineError(grpc.StatusCode.FAILED_PRECONDITION, refusal)
        return getattr(self._stub, request.DESCRIPTOR.name.removesuffix("Request"))

    def _attempts(self, timeout: float | None) -> "Attempts":
        return Attempts(self._timeout if timeout is None else timeout, self._metadata)


class Attempts:
    """The tries of one call. Every RPC is a pure function, so any of them may be repeated."""

    def __init__(self, timeout: float, metadata: tuple[tuple[str, str], ...]) -> None:
        self._deadline = time.monotonic() + timeout
        self._metadata = metadata
        self._retries = 0
        self._wait = _FIRST_WAIT

    def arguments(self) -> _Call:
        return {"timeout": self._deadline - time.monotonic(), "metadata": self._metadata}

    def wait_or_raise(self, error: grpc.RpcError) -> float:
        """Returns how long to wait before the next try, or raises PlumblineError if there is to be none."""
        wait = self._wait * random.uniform(0.8, 1.2)
        may_return = error.code() == grpc.StatusCode.UNAVAILABLE and self._retries < _RETRIES
        if not (may_return or is_busy(error)) or time.monotonic() + wait >= self._deadline:
            raise from_rpc_error(error) from None
        self._retries += 1
        self._wait = min(2 * self._wait, _LONGEST_WAIT)
        return wait


def _is_loopback(address: str) -> bool:
    host = address.removeprefix("dns:///").rpartition(":")[0].strip("[]")
    try:
        return address.startswith("unix:") or host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
