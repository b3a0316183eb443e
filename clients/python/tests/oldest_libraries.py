"""A call and an error, on the oldest grpcio and protobuf that the wheel allows."""

from servers import Server

import plumbline

with Server() as server, plumbline.Client(server.grpc) as client:
    assert client.decide_all([{"nth": {}}])[0].nth.valid
    try:
        client.validate_nth({"kopsVersion": "1.34"})
    except plumbline.PlumblineError as error:
        assert error.field == "kopsVersion"
    else:
        raise AssertionError("no error")
