"""Finding and reading the files of one side, as `plumbline check` does."""

from collections.abc import Sequence
from pathlib import Path

from plumbline._bounds import Bounds
from plumbline._file import File, Role, is_input, is_yaml_or_json, join, name_of, role_of
from plumbline._marks import TABLE, TEXTS, fits, only_kops_release
from plumbline._screen import is_large_and_unrelated
from plumbline._tree import BaseTree, Tree
from plumbline.v1 import check_pb2


class Walk:
    """The files of one side, by their cleaned paths. A named path need be on only one side of a change."""

    def __init__(
        self,
        tree: Tree,
        options: check_pb2.TerraformOptions,
        other_side: Tree | None = None,
        change: "Walk | None" = None,
    ) -> None:
        self.tree = tree
        self.options = options
        self.files: dict[Path, File] = {}
        self.bounds: Bounds = change.bounds if change else Bounds()
        # The walk of the changed side, if this one is the base's.
        self.change = change
        self._other_side = other_side
        self._base_copy = next((side.copy for side in (tree, other_side) if isinstance(side, BaseTree)), None)

    def add_paths(self, paths: Sequence[Path]) -> None:
        for path in paths:
            folder = self._folder_of(path)
            self.bounds.add(self.tree, folder, only_repository=folder != path and role_of(path) is not Role.SOURCE)
        for path in paths:
            self._add_path(path)
        source = [file for file in self.files.values() if file.role is Role.SOURCE and file.is_read()]
        for folder in dict.fromkeys(file.path.parent for file in source):
            for name in TABLE["besideSource"]:
                self.add_found(folder / name, Role.BESIDE_SOURCE)
        for path in paths:
            self._add_tool_versions_above(self._folder_of(path))
        for name in self.options.var_files:
            self._add_given_variables(Path(name))

    def add_listed(self, path: Path, role: Role, *, discovered: bool = True) -> File:
        """Adds a file with no content yet."""
        file = File(path, role, check_pb2.InputFile(name=name_of(path), discovered=discovered))
        if in_repository := self.tree.path_in_repository(path):
            file.input.repository_path = name_of(in_repository)
        self.files[join(path)] = file
        return file

    def add_found(self, path: Path, role: Role) -> None:
        """Adds a file that nobody named, if it is a regular one."""
        if join(path) in self.files or not self.tree.is_file(path) or (self.change and role is Role.STATE):
            return
        file = self.add_listed(path, role)
        if self.bounds.are_left_by(self.tree, path):
            file.input.skip_reason = TEXTS["linkOut"]
        elif role is Role.NEEDED:
            self._read_needed(file)
        else:
            self._read_found(file)
        if file.is_terraforms() and self.options.mode == check_pb2.TERRAFORM_MODE_OFF:
            file.input.skip_reason = TEXTS["modeOff"]
        file.is_withheld = file.is_terraforms() and file.is_read() and self.withholds_terraform()
        self._compare(file)

    def withholds_terraform(self) -> bool:
        return self.options.mode == check_pb2.TERRAFORM_MODE_UNSPECIFIED

    def restore(self, file: File) -> None:
        """Gives a file that was forgotten its content again, since source reads it."""
        if file.is_forgotten:
            file.is_forgotten = False
            file.input.data = self.tree.on_disk(file.path).read_bytes()
            self._compare(file)

    def send_whole(self, file: File) -> None:
        """Keeps a document that source reads from being screened, if Terraform's files may be sent."""
        if file.role is not Role.DOCUMENT or not file.is_read() or self.withholds_terraform():
            return
        if not file.document().is_in("holdsCredential"):
            file.role = Role.NEEDED
            if self.change and file.is_unchanged:
                self.change.files[join(file.path)].role = Role.NEEDED

    def _folder_of(self, path: Path) -> Path:
        is_folder = self.tree.is_folder(path) or (self._other_side and self._other_side.is_folder(path))
        return path if is_folder else path.parent

    def _add_path(self, path: Path) -> None:
        is_on_other_side_only = self._other_side and self._other_side.real_path(path) and not self.tree.real_path(path)
        if self.tree.is_folder(path):
            self._add_folder(path)
        elif not is_on_other_side_only:
            self._add_named(path, role_of(path))
            self._add_companions(path)
        elif self._folder_of(path) != path:
            self._add_companions(path)

    def _add_named(self, path: Path, role: Role) -> None:
        if self.bounds.are_left_by(self.tree, (self.tree.real_path(path.parent) or path.parent) / path.name):
            raise ValueError(f"{path}: it is {TEXTS['linkOut']}")
        file = self.add_listed(path, role, discovered=False)
        self._read(file)
        self._compare(file)

    def _add_companions(self, path: Path) -> None:
        """Adds the files that Terraform reads with a named one."""
        if not fits("yamlName", path.name):  # anything else may be a plan
            self.add_found(path.with_name(TABLE["lockFile"]), Role.DOCUMENT)
        for companion in self.tree.paths_in_or_none(path.parent) if role_of(path) is Role.SOURCE else []:
            if role_of(companion) not in (Role.DOCUMENT, Role.TOOL_VERSIONS):
                self.add_found(companion, role_of(companion))

    def _add_folder(self, folder: Path) -> None:
        for path in self.tree.paths_in(folder):
            if self.tree.is_link(path) and not self.tree.is_file(path):
                if join(path) not in self.files:
                    self.add_listed(path, Role.DOCUMENT).input.skip_reason = self._describe_link(path)
            elif self.tree.is_folder(path):
                if path.name not in TABLE["skippedFolders"] and self.tree.real_path(path) != self._base_copy:
                    self._add_folder(path)
            elif is_input(path):
                self.add_found(path, role_of(path))

    def _describe_link(self, path: Path) -> str:
        if not self.tree.real_path(path):
            return TEXTS["brokenLink"]
        return TEXTS["folderLink"] if self.tree.is_folder(path) else TEXTS["otherLink"]

    def _add_tool_versions_above(self, folder: Path) -> None:
        """Adds those in a folder, and above it up to its repository's top."""
        top = self.tree.repository_of(join(self.tree.working_folder / folder))
        while True:
            for name in TABLE["toolFiles"]:
                self.add_found(join(folder, name), Role.TOOL_VERSIONS)
            if top in (None, join(self.tree.working_folder / folder)):
                return
            folder = join(folder, "..")

    def _add_given_variables(self, path: Path) -> None:
        """To give a variable file is to name it. One that the base lacks is read from the working tree."""
        found = self.files.get(join(path))
        if found and found.is_read() and not found.is_withheld:
            found.role = Role.VARIABLES
        else:
            self._add_named(path, Role.VARIABLES)

    def _read(self, file: File) -> None:
        data = self.tree.on_disk(file.path).read_bytes()
        may_forget = file.input.discovered and file.role is Role.DOCUMENT and is_yaml_or_json(file.path)
        if may_forget and is_large_and_unrelated(file.path.name, data):
            file.input.skip_reason = TEXTS["notOurs"]  # a message never frees what it was once given
            file.is_forgotten = True
        else:
            file.input.data = only_kops_release(data) if file.role is Role.TOOL_VERSIONS else data

    def _read_found(self, file: File) -> None:
        try:
            self._read(file)
        except OSError:
            if file.role is Role.DOCUMENT:
                raise
            file.input.open_failure.SetInParent()  # whether that fails the check depends on the mode
        if file.role is Role.DOCUMENT and file.is_read() and file.document().kind() == "state":
            file.role = Role.STATE
        if file.role is Role.TOOL_VERSIONS and not file.input.data:
            del self.files[join(file.path)]

    def _read_needed(self, file: File) -> None:
        try:
            if self.tree.on_disk(file.path).stat().st_size <= TABLE["largestNeededFile"]:
                self._read(file)
        except OSError:
            pass  # it is listed as kept back
        if not file.is_read() or file.document().is_in("holdsCredential"):
            file.input.skip_reason = TEXTS["neededKeptBack"]

    def _compare(self, file: File) -> None:
        """Finds out whether a file of the base is the same as the change's."""
        twin = self.change.files.get(join(file.path)) if self.change else None
        if self.change is None or twin is None:
            return
        is_same_content = file.is_read() and twin.is_read() and file.input.data == twin.input.data
        if is_same_content and file.role is Role.NEEDED and twin.role is Role.DOCUMENT:
            self.change.send_whole(twin)
            file.role = twin.role
            file.is_withheld = twin.is_withheld
        are_unopened = file.input.HasField("open_failure") and twin.input.HasField("open_failure")
        file.is_unchanged = (is_same_content and file.is_withheld == twin.is_withheld) or are_unopened
