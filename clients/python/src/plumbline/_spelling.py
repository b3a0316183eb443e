"""Whether source spells the name of a file, as it must of any that a server says it reads."""

from collections.abc import Sequence

from plumbline._file import File
from plumbline._marks import TABLE
from plumbline.v1 import check_pb2


class Spelling:
    def __init__(self, source: Sequence[File], options: check_pb2.TerraformOptions) -> None:
        """The values that the options give to variables count as strings of the source."""
        values = (*options.vars.values(), *options.env_vars.values())
        self._texts = [file.input.data for file in source] + [f'"{value}"'.encode() for value in values]
        self._is_terragrunts = any(file.is_includable() for file in source)

    def spells(self, way: str) -> bool:
        """Each folder must be written, or stand where the source has a placeholder beside a name that is."""
        parts = way.split("/")
        for before, folder, after in zip(["..", *parts], parts, parts[1:], strict=False):
            is_written = self._has(f'"{folder}"', f'/{folder}"', f'"{folder}/', f"/{folder}/")
            is_placeholder = self._has(f"}}/{after}") or (before != ".." and self._has(f"{before}/$"))
            if folder != ".." and not is_written and (not is_placeholder or folder.startswith(".")):
                return False
        return self._spells_name(parts[-1])

    def _spells_name(self, name: str) -> bool:
        """Says whether a file's name ends a string, or at least its extension does after a placeholder."""
        if self._has(f'"{name}"', f'/{name}"'):
            return True
        if name == TABLE["unitFile"]:  # Terragrunt looks for it where it is given no name
            return self._is_terragrunts
        endings = [] if name.startswith(".") else [name[start:] for start in range(1, name.rfind(".") + 1)]
        return self._has(*(f'{placeholder}{ending}"' for placeholder in TABLE["placeholders"] for ending in endings))

    def _has(self, *choices: str) -> bool:
        return any(choice.encode(errors="surrogateescape") in text for choice in choices for text in self._texts)
