"""Applies the table of names and marks, which is generated from the Go package internal/text/marks."""

import json
import re
from collections.abc import Iterator
from importlib import resources
from typing import Any

TABLE: dict[str, Any] = json.loads(resources.files("plumbline").joinpath("_marks.gen.json").read_text())
TEXTS: dict[str, str] = TABLE["texts"]


def fits(pattern: str, name: str) -> bool:
    """Says whether one of the table's patterns for names, such as "sourceName", is found in a name."""
    return re.search(TABLE[pattern], name) is not None


class Document:
    """A file, or one YAML document of a file, made ready for the marks."""

    def __init__(self, name: str, data: bytes, *, in_chart: bool = False) -> None:
        self._name = name
        self._in_chart = in_chart
        self._text = _plain_text(data)

    def kind(self) -> str:
        kinds = (rule["kind"] for rule in TABLE["rules"] if all(map(self.is_in, rule["needs"])))
        return next(kinds, "other")

    def is_in(self, marks: str) -> bool:
        return any(map(self._has, TABLE["marks"][marks]))

    def module_paths(self) -> list[str]:
        return [path.decode(errors="replace") for path in re.findall(TABLE["modulePath"].encode(), self._text)]

    def _has(self, mark: dict[str, Any]) -> bool:
        if (mark.get("outsideCharts") and self._in_chart) or not re.search(mark.get("name", ""), self._name):
            return False
        return all(map(self._finds, mark.get("all", []))) and not any(map(self._finds, mark.get("none", [])))

    def _finds(self, pattern: str) -> bool:
        return re.search(pattern.encode(), self._text) is not None


def split_documents(data: bytes) -> Iterator[slice]:
    """Yields the places of a file's YAML documents, without the three characters that part them."""
    document_start = re.compile(TABLE["documentStart"].encode())
    start = 0
    while match := document_start.search(data, start):
        yield slice(start, match.start() + 1)
        start = match.end() - 1
    yield slice(start, len(data))


def only_kops_release(data: bytes) -> bytes:
    """Leaves of a file of tool versions only kOps' release and the headings of tables; nothing if it names none."""
    text = _plain_text(data.replace(b"\r", b""))
    if not re.search(TABLE["kopsRelease"].encode(), text):
        return b""
    lines = [b""] * text.count(b"\n")
    for match in re.finditer(f"{TABLE['kopsRelease']}|{TABLE['tableHeading']}".encode(), text):
        line = text.count(b"\n", 0, match.start())
        kept = b"".join(match.groups(b"")).split(b"\n")
        lines[line : line + len(kept)] = kept
    return b"\n".join(lines).rstrip(b"\n") + b"\n"


def _plain_text(data: bytes) -> bytes:
    """Without zeros and a byte order mark, ASCII is readable in any encoding. Every line follows a line break."""
    return b"\n" + data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").replace(b"\r", b"\n")
