"""Collecting files as `plumbline check` does. The table and the service decide; this only walks and reads."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from plumbline._connection import StrPath
from plumbline._file import File, Role, is_yaml_or_json
from plumbline._marks import TABLE, TEXTS, fits
from plumbline._needs import Dialogue, Needs
from plumbline._screen import screen
from plumbline._tree import BaseTree, Tree
from plumbline._walk import Walk
from plumbline.v1 import check_pb2
from plumbline.v1.needed_files_pb2 import ListNeededFilesRequest, ListNeededFilesResponse


class Collector:
    """Fills a request with files as they may be sent. Ask each `question`, and give its answer to `follow`."""

    def __init__(self, paths: Iterable[StrPath], base_dir: StrPath | None, request: check_pb2.CheckRequest) -> None:
        if base_dir == "":  # it would be taken for the working folder, so that nothing has changed
            raise ValueError("base_dir is empty")
        self._dialogue = _collect(list(map(Path, paths)), None if base_dir is None else Path(base_dir), request)
        self._question = next(self._dialogue, None)

    def question(self) -> ListNeededFilesRequest | None:
        """Returns None once the request is whole."""
        return self._question

    def follow(self, answer: ListNeededFilesResponse) -> None:
        try:
            self._question = self._dialogue.send(answer)
        except StopIteration:
            self._question = None


def _collect(paths: list[Path], base_dir: Path | None, request: check_pb2.CheckRequest) -> Dialogue:
    options = request.options.terraform
    working = Tree()
    former = BaseTree(base_dir, working) if base_dir else None
    change = Walk(working, options, former)
    change.add_paths(paths)
    needs = Needs(change)
    yield from needs.add()
    base_files: list[File] = []
    if former:
        base = Walk(former, options, working, change)
        base.add_paths(_covered(paths, working, former))
        yield from Needs(base, needs).add()
        base_files = list(_with_present_state(base, change))
        request.base.SetInParent()
        request.base.files.extend(_inputs(base_files))
    request.files.extend(_inputs(list(change.files.values())))
    if any(file.is_withheld for file in (*change.files.values(), *base_files)):
        logging.getLogger("plumbline").warning(TEXTS["withheld"])


def _covered(paths: list[Path], working: Tree, former: BaseTree) -> list[Path]:
    """Returns the paths that the base knows. Any other file belongs to the change alone."""
    for path in paths:
        if working.is_folder(path) and not former.covers(path):
            raise ValueError(f"{path}: it lies outside the folder that the base stands for")
    return [path for path in paths if former.covers(path)]


def _with_present_state(base: Walk, change: Walk) -> Iterator[File]:
    """Yields the base's files, with the change's state in place of its own state and plans, which are out of date."""
    for path, file in base.files.items():
        twin = change.files.get(path)
        if twin and (file.input.skip_reason or file.input.link_target):
            is_same_reason = file.input.skip_reason == twin.input.skip_reason
            file.is_unchanged = is_same_reason and file.input.link_target == twin.input.link_target
        if file.role is not Role.STATE and not _is_outdated(file):
            yield file
    for file in change.files.values():
        if file.role is Role.STATE:
            listed = check_pb2.InputFile(name=file.input.name, discovered=file.input.discovered)
            listed.repository_path = file.input.repository_path
            yield File(file.path, file.role, listed, is_unchanged=True)


def _is_outdated(file: File) -> bool:
    if file.is_unchanged or file.role is not Role.DOCUMENT or not file.is_read() or fits("yamlName", file.path.name):
        return False
    return file.document().is_in("isPlan") or file.document().kind() == "state"


def _inputs(files: list[File]) -> list[check_pb2.InputFile]:
    """Returns the files as they may be sent."""
    charts = {file.path.parent for file in files if file.path.name == TABLE["chartFile"]}
    for file in files:
        if file.is_unchanged:
            file.input.unchanged = True
        elif file.is_withheld:
            may_name_cluster = file.role in (Role.SOURCE, Role.STATE) or file.is_includable()
            names_cluster = may_name_cluster and any(map(file.document().is_in, ("namesCluster", "hidesItsModule")))
            file.input.withheld.CopyFrom(check_pb2.Withheld(names_cluster=names_cluster))
        elif file.role is Role.DOCUMENT and is_yaml_or_json(file.path):
            screen(file.input, in_chart=not charts.isdisjoint(file.path.parents))
    return [file.input for file in files]
