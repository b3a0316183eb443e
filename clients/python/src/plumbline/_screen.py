"""Keeping from a server what the check does not need."""

import posixpath

from plumbline._marks import TABLE, TEXTS, Document, split_documents
from plumbline.v1 import check_pb2


def is_large_and_unrelated(name: str, data: bytes) -> bool:
    """Says whether a found file is worth forgetting at once, since nothing of it would be sent."""
    if len(data) <= TABLE["largestNeededFile"]:
        return False
    return all(Document(name, data[span]).kind() not in ("ours", "mixed", "state") for span in split_documents(data))


def screen(file: check_pb2.InputFile, *, in_chart: bool) -> None:
    """Leaves of a found file only the documents that Plumbline reads, and of a named one all but its credentials."""
    data = file.data
    if not data.strip():
        return
    sent = bytearray(data)
    for span in split_documents(data):
        document = data[span]
        kind = Document(posixpath.basename(file.name), document, in_chart=in_chart).kind()
        if kind == "mixed" and file.discovered:
            file.open_failure.problem = TEXTS["mixedProblem"]
            file.open_failure.remedy = TEXTS["mixedRemedy"]
            return
        if kind == "secret" or (kind != "ours" and file.discovered):
            # It keeps its size and its number of lines, so that places and fixes are true of the real file.
            # No YAML begins with @, so a damaged file stays as unreadable as it is.
            breaks = b"\n" * document.count(b"\n")
            size = len(document) - len(breaks)
            sent[span] = b" ".ljust(size, b"@" if kind == "damaged" else b" ")[:size] + breaks
    if sent != data and not sent.strip(b"-.@ \t\r\n"):
        file.skip_reason = TEXTS["notOurs"]
    else:
        file.data = bytes(sent)
