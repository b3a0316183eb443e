"""The tests run against the installed wheel and the real binary; .ci/clients.sh sets both up."""

import pytest
from servers import Server

import plumbline


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    with plumbline.Client(server.grpc) as connected:
        yield connected
