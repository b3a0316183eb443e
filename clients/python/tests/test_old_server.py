"""A server from before the base and fingerprints ignores both."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import plumbline
from plumbline.v1 import check_pb2


@pytest.fixture
def old_server() -> Iterator[str]:
    reply = check_pb2.CheckResponse(findings=[{"waiver_reason": "meant"}]).SerializeToString()
    methods = {"Check": grpc.unary_unary_rpc_method_handler(lambda _request, _context: reply)}
    handler = grpc.method_handlers_generic_handler("plumbline.v1.DecisionService", methods)
    server = grpc.server(ThreadPoolExecutor(1), handlers=[handler])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    yield f"127.0.0.1:{port}"
    server.stop(None).wait()


@pytest.mark.parametrize("ignored", [{"base": {}}, {"waivers": [{"fingerprint": "3fa94c07b2e1"}]}])
def test_its_answer_is_refused(old_server: str, ignored: dict[str, object]) -> None:
    async def check_with_asyncio() -> None:
        async with plumbline.AsyncClient(old_server) as client:
            await client.check(ignored)

    with plumbline.Client(old_server) as client:
        assert client.check({"waivers": [{"reason": "meant"}]}).findings
        with pytest.raises(plumbline.PlumblineError, match="UNIMPLEMENTED: the server is too old"):
            client.check(ignored)
    with pytest.raises(plumbline.PlumblineError, match="UNIMPLEMENTED: the server is too old"):
        asyncio.run(check_with_asyncio())
