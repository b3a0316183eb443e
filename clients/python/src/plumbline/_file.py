"""One file of a check, and what its name says of it."""

import os
import posixpath
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from plumbline._marks import TABLE, Document, fits
from plumbline.v1 import check_pb2


class Role(Enum):
    """What a file is to Terraform."""

    DOCUMENT = auto()
    SOURCE = auto()
    VARIABLES = auto()
    STATE = auto()
    BESIDE_SOURCE = auto()
    # Any other file that source reads or includes.
    NEEDED = auto()
    TOOL_VERSIONS = auto()


@dataclass(eq=False)
class File:
    path: Path
    role: Role
    # The file as it is on disk, or what stands in its place.
    input: check_pb2.InputFile
    is_withheld: bool = False
    # True of a file of the base that is the same as the change's.
    is_unchanged: bool = False
    # True of a large document whose content was dropped as soon as it was read.
    is_forgotten: bool = False

    def is_read(self) -> bool:
        return self.input.HasField("data")

    def is_terraforms(self) -> bool:
        """Says whether it may be sent only with a mode."""
        return self.role not in (Role.DOCUMENT, Role.TOOL_VERSIONS)

    def is_includable(self) -> bool:
        """Says whether it is one of Terragrunt's, which can name others."""
        return fits("includedName", self.path.name)

    def may_name_files(self) -> bool:
        """Says whether it may give the path of another. A template or a variable file must be one that is sent."""
        if self.is_includable():
            return True
        if not self.is_terraforms() or self.role is Role.STATE or self.is_withheld:
            return False
        return role_of(self.path) is Role.VARIABLES or self.document().is_in("readsFiles")

    def may_be_unneeded_state(self) -> bool:
        """Is false of damaged JSON that is only like state: it may be a plan, so Check must see it."""
        if self.role is not Role.STATE or not self.input.discovered or self.input.skip_reason:
            return False
        return role_of(self.path) is Role.STATE or self.document().is_in("isWholeJSON")

    def source_folder(self) -> str:
        """Returns the service's name for the folder whose source the file is, or lies beside."""
        name = self.input.name.replace("\\", "/")
        for way in TABLE["besideSource"] if self.role is Role.BESIDE_SOURCE else []:
            if name.endswith(way):
                return posixpath.normpath(name.removesuffix(way))
        return posixpath.normpath(posixpath.dirname(name))

    def document(self) -> Document:
        return Document(self.path.name, self.input.data)


def role_of(path: Path) -> Role:
    if path.name == TABLE["unitFile"]:
        return Role.SOURCE
    if path.name in TABLE["toolFiles"]:
        return Role.TOOL_VERSIONS
    roles = {"sourceName": Role.SOURCE, "variablesName": Role.VARIABLES, "stateName": Role.STATE}
    return next((role for pattern, role in roles.items() if fits(pattern, path.name)), Role.DOCUMENT)


def is_yaml_or_json(path: Path) -> bool:
    return fits("yamlName", path.name) or fits("jsonName", path.name)


def is_input(path: Path) -> bool:
    if path.name == TABLE["settingsFile"]:
        return False
    return path.name == TABLE["lockFile"] or is_yaml_or_json(path) or role_of(path) is not Role.DOCUMENT


def name_of(path: Path) -> str:
    """Returns a path as it stands in requests and findings."""
    return os.fsencode(path.as_posix()).decode(errors="replace")


def join(folder: Path, way: str = "") -> Path:
    return Path(os.path.normpath(folder / way))
