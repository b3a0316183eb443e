"""Keeping a walk inside the checked folders and their repository."""

from pathlib import Path

from plumbline._tree import Tree


class Bounds:
    def __init__(self) -> None:
        self._folders: set[Path] = set()

    def add(self, tree: Tree, checked: Path, *, only_repository: bool) -> None:
        """Lets the walk read in a folder, and in its repository."""
        folder = tree.real_path(checked)
        if folder is None:
            return
        # The folder may be a submodule's, within the working folder's repository.
        tops = (
            None if only_repository else folder,
            tree.repository_of(folder),
            tree.repository_of(tree.working_folder),
        )
        self._folders.update(top for top in tops if top and folder.is_relative_to(top))

    def hold(self, real_path: Path | None) -> bool:
        """Says whether a path lies within them, and is not Git's own."""
        for path in (real_path, *real_path.parents) if real_path else ():
            if path in self._folders:
                return True
            if path.name.lower() == ".git":
                return False
        return False

    def are_left_by(self, tree: Tree, path: Path) -> bool:
        """Says whether a path leaves them through a symbolic link of their repository."""
        real_path = tree.real_path(path)
        if real_path is None or self.hold(real_path):
            return False
        folders = (tree.real_path(link.parent) for link in (path, *path.parents) if tree.is_link(link))
        return any(folder and self.hold(folder) and tree.repository_of(folder) for folder in folders)
