"""Refusing the answer of a server that has ignored a part of the request, since it is too old to know it."""

import grpc

from plumbline._errors import PlumblineError
from plumbline.v1 import check_pb2


def refuse_if_outdated(request: check_pb2.CheckRequest, response: check_pb2.CheckResponse) -> None:
    """Such a server would pass a change that it has not judged, or waive every finding of a rule."""
    if request.HasField("base") and not response.HasField("scope"):
        raise PlumblineError(grpc.StatusCode.UNIMPLEMENTED, "the server is too old to judge a change; upgrade it")
    waives_blindly = any(finding.waiver_reason and not finding.fingerprint for finding in response.findings)
    if waives_blindly and any(waiver.fingerprint for waiver in request.waivers):
        message = "the server is too old to know a waiver's fingerprint; upgrade it"
        raise PlumblineError(grpc.StatusCode.UNIMPLEMENTED, message)
