"""The files of one side of a change, with symbolic links followed within that side."""

import errno
import os
import stat
from pathlib import Path
from typing import NamedTuple

from plumbline._file import Role, join, role_of
from plumbline._marks import TABLE

# As many as Linux follows for one path.
_MOST_LINKS = 40


class _Place(NamedTuple):
    """Where a path leads once symbolic links are followed."""

    path: Path
    mode: int


class Tree:
    """The working tree. A real path is absolute, and has no symbolic link."""

    def __init__(self) -> None:
        self.working_folder = Path.cwd().resolve()
        self._folders: dict[Path, _Place] = {}
        self._repositories: dict[Path, Path | None] = {}

    def real_path(self, path: Path) -> Path | None:
        place = self._locate(path)
        return place.path if place else None

    def is_file(self, path: Path) -> bool:
        place = self._locate(path)
        return place is not None and stat.S_ISREG(place.mode)

    def is_folder(self, path: Path) -> bool:
        place = self._locate(path)
        return place is not None and stat.S_ISDIR(place.mode)

    def is_link(self, path: Path) -> bool:
        folder = self.real_path(path.parent)
        on_disk = folder and self._on_disk(folder / path.name)
        return on_disk is not None and on_disk.is_symlink()

    def paths_in(self, folder: Path) -> list[Path]:
        """Returns them in name order."""
        return [folder / name for name in sorted(self._names_in(self.real_path(folder) or folder))]

    def paths_in_or_none(self, folder: Path) -> list[Path]:
        try:
            return self.paths_in(folder) if self.is_folder(folder) else []
        except OSError:
            return []  # Check reports a module that is missing from its files

    def on_disk(self, path: Path) -> Path:
        """Returns the path at which a file is opened."""
        return path

    def repository_of(self, folder: Path) -> Path | None:
        """Returns the nearest folder with a .git, from an absolute folder upwards."""
        if folder not in self._repositories:
            if os.path.lexists(folder / ".git"):
                self._repositories[folder] = folder
            else:
                self._repositories[folder] = None if folder == folder.parent else self.repository_of(folder.parent)
        return self._repositories[folder]

    def path_in_repository(self, path: Path) -> Path | None:
        """Outside any repository, the working folder takes the place of its top."""
        folder = self.real_path(path.parent) or join(self.working_folder / path.parent)
        # The working folder's repository comes first: a file in a submodule is known by its path in the outer one.
        tops = (self.repository_of(self.working_folder), self.repository_of(folder), self.working_folder)
        return next(((folder / path.name).relative_to(top) for top in tops if top and folder.is_relative_to(top)), None)

    def real_folder(self, folder: Path, way: str) -> Path | None:
        """Follows symbolic links. The result begins as the folder does if it can, so that a module keeps its name."""
        start = self.real_path(folder)
        target = start and self.real_path(join(start, way))
        if target is None:
            return None
        from_folder = join(folder, os.path.relpath(target, start))
        if self.real_path(from_folder) == target:
            return from_folder
        return target if folder.is_absolute() else Path(os.path.relpath(target, self.working_folder))

    def _on_disk(self, path: Path) -> Path | None:
        """Takes a name in a real folder."""
        return path

    def _names_in(self, folder: Path) -> set[str]:
        return {path.name for path in folder.iterdir()}

    def _target_of(self, link_on_disk: Path) -> Path:
        return link_on_disk.readlink()

    def _locate(self, path: Path) -> _Place | None:
        try:
            return self._resolve(self.working_folder / path, [])
        except (OSError, ValueError):
            return None

    def _resolve(self, path: Path, followed: list[Path]) -> _Place:
        if path == path.parent:
            return _Place(path, stat.S_IFDIR)
        if path in self._folders:
            return self._folders[path]
        folder = self._resolve(path.parent, followed).path
        found = join(folder, path.name)
        on_disk = self._on_disk(found)
        if on_disk is None or len(followed) > _MOST_LINKS:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
        place = _Place(found, on_disk.lstat().st_mode)
        if stat.S_ISLNK(place.mode):
            followed.append(found)
            place = self._resolve(folder / self._target_of(on_disk), followed)
        if stat.S_ISDIR(place.mode):
            self._folders[path] = place
        return place


class BaseTree(Tree):
    """A folder that stands for the working folder as it was.

    So do the folders above the two, as far as their names are alike. State, variable files and downloaded modules that
    it lacks are taken from the working tree, and so is all that lies outside it.
    """

    def __init__(self, folder: Path, working: Tree) -> None:
        super().__init__()
        self._working = working
        self.top = self.working_folder
        self.copy = folder.resolve(strict=True)
        if not self.copy.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder))
        while self.top != self.copy and self.top.name and self.top.name == self.copy.name:
            self.top = self.top.parent
            self.copy = self.copy.parent

    def covers(self, path: Path) -> bool:
        """Says whether the base knows what a path was."""
        real_paths = [real_path for side in (self._working, self) if (real_path := side.real_path(path))]
        return bool(real_paths) and all(real_path.is_relative_to(self.top) for real_path in real_paths)

    def on_disk(self, path: Path) -> Path:
        real_path = self.real_path(path)
        return (real_path and self._on_disk(real_path)) or path

    def _in_copy(self, path: Path) -> Path:
        return self.copy / path.relative_to(self.top)

    def _on_disk(self, path: Path) -> Path | None:
        if not path.is_relative_to(self.top):
            return path
        if os.path.lexists(self._in_copy(path)):
            return self._in_copy(path)
        return path if self._working.real_path(path.parent) == path.parent and self._borrows(path) else None

    def _borrows(self, path: Path) -> bool:
        """Is true of any folder, for the sake of what it holds. A downloaded module is taken whole or not at all."""
        is_downloaded = TABLE["dataFolder"] in path.relative_to(self.top).parts
        if is_downloaded and role_of(path) is Role.SOURCE:
            return not os.path.lexists(self._in_copy(path.parent))
        return is_downloaded or role_of(path) in (Role.STATE, Role.VARIABLES) or self._is_real_folder(path)

    def _is_real_folder(self, path: Path) -> bool:
        return self._working.is_folder(path) and self._working.real_path(path) == path

    def _names_in(self, folder: Path) -> set[str]:
        if not folder.is_relative_to(self.top):
            return super()._names_in(folder)
        names = super()._names_in(self._in_copy(folder)) if os.path.lexists(self._in_copy(folder)) else set()
        current = super()._names_in(folder) if self._is_real_folder(folder) else set()
        return names | {name for name in current if name not in names and self._borrows(folder / name)}

    def _target_of(self, link_on_disk: Path) -> Path:
        target = link_on_disk.readlink()
        return self.top / target.relative_to(self.copy) if target.is_relative_to(self.copy) else target
