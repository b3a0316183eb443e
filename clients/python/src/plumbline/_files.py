"""Finding files as `plumbline check` does. The table and the service decide; this only walks and reads."""

import logging
import os
import posixpath
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from plumbline._marks import TABLE, TEXTS, Document, fits
from plumbline._screen import screen
from plumbline.v1 import check_pb2, needed_files_pb2


class _Role(Enum):
    """What a file is to Terraform. All but a document may be sent only with a mode."""

    DOCUMENT = auto()
    SOURCE = auto()
    VARIABLES = auto()
    STATE = auto()
    BESIDE_SOURCE = auto()


@dataclass
class _File:
    path: Path
    role: _Role
    # The file as it is on disk, or what stands in its place.
    input: check_pb2.InputFile
    is_withheld: bool = False

    def is_read(self) -> bool:
        return self.input.HasField("data")

    def may_be_unneeded_state(self) -> bool:
        """Is false of damaged JSON that is only like state: it may be a plan, so Check must see it."""
        if self.role is not _Role.STATE or not self.input.discovered or self.input.skip_reason:
            return False
        return _role_of(self.path) is _Role.STATE or self.document().is_in("isWholeJSON")

    def document(self) -> Document:
        return Document(self.path.name, self.input.data)


class Collector:
    """Collects the files of one check. Ask each `question`, give its answer to `follow`, and then take the `inputs`.

    An answer is not trusted: it can add only files that are named as source is, and state that a root points to.
    """

    def __init__(self, paths: Iterable[Path], options: check_pb2.CheckOptions) -> None:
        self._options = options.terraform
        self._files: dict[Path, _File] = {}
        # The files that the next question is about.
        self._new: list[_File] = []
        self._is_first_answer = True
        for path in paths:
            if path.is_dir():
                self._add_folder(path)
            else:
                self._add_named(path)
        for folder in dict.fromkeys(files[0].path.parent for files in self._new_source().values()):
            for name in TABLE["besideSource"]:
                self._add_found(folder / name, _Role.BESIDE_SOURCE)
        for path in map(Path, self._options.var_files):
            self._add_given_variables(path)

    def question(self) -> needed_files_pb2.ListNeededFilesRequest | None:
        """Returns None once there is nothing more to ask. It holds no state's content, and nothing that is withheld."""
        request = needed_files_pb2.ListNeededFilesRequest()
        request.options.terraform.workspace = self._options.workspace
        for file in self._new:
            is_found_state = file.may_be_unneeded_state()
            if not is_found_state and not (file.is_read() and file.role in (_Role.SOURCE, _Role.BESIDE_SOURCE)):
                continue
            listed = request.files.add(name=file.input.name, discovered=file.input.discovered)
            if is_found_state:
                listed.withheld.SetInParent()
            elif file.is_withheld:
                listed.withheld.CopyFrom(check_pb2.Withheld(module_paths=file.document().module_paths()))
            else:
                listed.data = file.input.data
        return request if request.files else None

    def follow(self, answer: needed_files_pb2.ListNeededFilesResponse) -> None:
        source_in = self._new_source()
        if self._is_first_answer:  # only the walk finds roots
            self._leave_out({state.name: state.reason for state in answer.unneeded_states})
            for state in answer.states:
                if state.root in source_in:
                    self._add_state(source_in[state.root], posixpath.normpath(state.path))
        self._is_first_answer = False
        modules = [(source_in[m.caller][0].path.parent, m) for m in answer.modules if m.caller in source_in]
        for caller, module in modules:
            if module.downloaded:
                self._add_source(_join(caller, module.path))
        self._new = []
        for caller, module in modules:
            if not module.downloaded:
                self._add_local_module(caller, module.path)

    def inputs(self) -> list[check_pb2.InputFile]:
        """Returns the files as they may be sent."""
        files = self._files.values()
        if any(file.is_withheld for file in files):
            logging.getLogger("plumbline").warning(TEXTS["withheld"])
        charts = {file.path.parent for file in files if file.path.name == TABLE["chartFile"]}
        for file in files:
            if file.is_withheld:
                names_cluster = file.role in (_Role.SOURCE, _Role.STATE) and file.document().is_in("namesCluster")
                file.input.withheld.CopyFrom(check_pb2.Withheld(names_cluster=names_cluster))
            elif file.role is _Role.DOCUMENT and _is_yaml_or_json(file.path):
                screen(file.input, in_chart=not charts.isdisjoint(file.path.parents))
        return [file.input for file in files]

    def _new_source(self) -> dict[str, list[_File]]:
        """Is by the name that the service gives a folder."""
        by_folder = defaultdict(list)
        for file in self._new:
            if file.role is _Role.SOURCE and file.is_read():
                by_folder[posixpath.normpath(posixpath.dirname(file.input.name.replace("\\", "/")))].append(file)
        return by_folder

    def _list(self, path: Path, role: _Role, *, discovered: bool) -> _File:
        name = os.fsencode(path.as_posix()).decode(errors="replace")
        file = _File(path, role, check_pb2.InputFile(name=name, discovered=discovered))
        if earlier := self._files.get(_join(path)):
            self._new = [other for other in self._new if other is not earlier]
        self._files[_join(path)] = file
        self._new.append(file)
        return file

    def _add_named(self, path: Path) -> None:
        self._list(path, _role_of(path), discovered=False).input.data = path.read_bytes()
        if not fits("yamlName", path.name):  # anything else may be a plan
            self._add_found(path.with_name(TABLE["lockFile"]), _Role.DOCUMENT)
        if _role_of(path) is _Role.SOURCE:
            for companion in _entries_of(path.parent):
                if _role_of(companion) is not _Role.DOCUMENT:
                    self._add_found(companion, _role_of(companion))

    def _add_folder(self, folder: Path) -> None:
        for path in sorted(folder.iterdir()):
            if path.is_symlink() and not path.is_file():
                if _join(path) not in self._files:
                    self._list(path, _Role.DOCUMENT, discovered=True).input.skip_reason = _describe_link(path)
            elif path.is_dir():
                if path.name not in TABLE["skippedFolders"]:
                    self._add_folder(path)
            elif _is_input(path):
                self._add_found(path, _role_of(path))

    def _add_found(self, path: Path, role: _Role) -> None:
        if _join(path) in self._files or not path.is_file():
            return
        file = self._list(path, role, discovered=True)
        try:
            file.input.data = path.read_bytes()
        except OSError:
            if role is _Role.DOCUMENT:
                raise
            file.input.open_failure.SetInParent()  # whether that fails the check depends on the mode
        if role is _Role.DOCUMENT and file.document().kind() == "state":
            file.role = _Role.STATE
        if file.role is _Role.DOCUMENT:
            return
        if self._options.mode == check_pb2.TERRAFORM_MODE_OFF:
            file.input.skip_reason = TEXTS["modeOff"]
        file.is_withheld = file.is_read() and self._options.mode == check_pb2.TERRAFORM_MODE_UNSPECIFIED

    def _add_given_variables(self, path: Path) -> None:
        """To give a variable file is to name it."""
        found = self._files.get(_join(path))
        if found and found.is_read() and not found.is_withheld:
            found.role = _Role.VARIABLES
        else:
            self._list(path, _Role.VARIABLES, discovered=False).input.data = path.read_bytes()

    def _leave_out(self, reasons: dict[str, str]) -> None:
        for file in self._new:
            if file.role is _Role.STATE and file.input.discovered and reasons.get(file.input.name):
                file.input.skip_reason = reasons[file.input.name]
                file.is_withheld = False

    def _add_state(self, root_source: list[_File], way: str) -> None:
        """Adds a root's state, if that lies where it usually does or where the root's own text says."""

        def is_written(place: str) -> bool:
            texts = (f'{place}"'.encode(), f'{place}/"'.encode())
            is_named = posixpath.basename(place) not in ("", ".", "..")
            return is_named and any(text in file.input.data for file in root_source for text in texts)

        workspaces_folder = posixpath.dirname(posixpath.dirname(way))
        if not (fits("usualStatePath", way) or is_written(way) or is_written(workspaces_folder)):
            return
        path = _join(root_source[0].path.parent, way)
        if _role_of(path) is _Role.STATE or _holds_state(path):
            self._add_found(path, _Role.STATE)

    def _add_source(self, folder: Path) -> bool:
        """Adds the source in a folder, and says whether there is any."""
        paths = [path for path in _entries_of(folder) if _role_of(path) is _Role.SOURCE]
        for path in paths:
            self._add_found(path, _Role.SOURCE)
        return bool(paths)

    def _add_local_module(self, caller: Path, way: str) -> None:
        """Adds a module under the name of its real folder, from which Terraform follows the module's own calls."""
        written = _join(caller, way)
        target = _real_folder(caller, way)
        if target and self._add_source(target) and target != written:
            link = self._files.get(written) or self._list(written, _Role.DOCUMENT, discovered=True)
            link.input.link_target = target.as_posix()


def _role_of(path: Path) -> _Role:
    roles = {"sourceName": _Role.SOURCE, "variablesName": _Role.VARIABLES, "stateName": _Role.STATE}
    return next((role for pattern, role in roles.items() if fits(pattern, path.name)), _Role.DOCUMENT)


def _is_yaml_or_json(path: Path) -> bool:
    return fits("yamlName", path.name) or fits("jsonName", path.name)


def _is_input(path: Path) -> bool:
    if path.name == TABLE["settingsFile"]:
        return False
    return path.name == TABLE["lockFile"] or _is_yaml_or_json(path) or _role_of(path) is not _Role.DOCUMENT


def _holds_state(path: Path) -> bool:
    try:
        return path.is_file() and Document(path.name, path.read_bytes()).kind() == "state"
    except OSError:
        return False


def _join(folder: Path, way: str = "") -> Path:
    return Path(os.path.normpath(folder / way))


def _entries_of(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []  # Check reports a module that is missing from its files


def _real_folder(folder: Path, way: str) -> Path | None:
    """Follows symbolic links. The result begins as the folder does if it can, so that a module keeps its name."""
    try:
        start = folder.resolve(strict=True)
        target = _join(start, way).resolve(strict=True)
        from_folder = _join(folder, os.path.relpath(target, start))
        if from_folder.resolve() == target:
            return from_folder
        return target if folder.is_absolute() else Path(os.path.relpath(target))
    except (OSError, ValueError, RuntimeError):  # RuntimeError is a circle of links before Python 3.13
        return None


def _describe_link(path: Path) -> str:
    if not path.exists():
        return TEXTS["brokenLink"]
    return TEXTS["folderLink"] if path.is_dir() else TEXTS["otherLink"]
