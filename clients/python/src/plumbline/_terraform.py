"""The files that go with Terraform source. The Go and TypeScript clients find the same ones, by the same patterns."""

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

_DATA_FOLDER = ".terraform"
_DEFAULT_STATE = "terraform.tfstate"
_WORKSPACES_FOLDER = "terraform.tfstate.d"

_LARGEST_SOURCE = 4 << 20
_STATE_HEAD = 4 << 10
# The paths by which symbolic links may lead to one folder.
_MOST_ALIASES = 8

_SOURCE_NAME = re.compile(r"[^.].*\.(tf|tofu)(\.json)?")
_TERRAFORM_NAME = re.compile(r"[^.].*\.(tf|tofu|tfvars|tfstate)(\.json)?")
_LOCAL_SOURCE = re.compile(r'\bsource"?\s*[=:]\s*"(\.\.?(?:[/\\][^"\n]*)?)"')
_BACKEND = re.compile(
    r'(?m)^[ \t]*(?:backend\s+"?(\w+)"?|cloud)\s*\{|"backend"\s*:\s*\{\s*"(\w+)"|"cloud"\s*:\s*\{',
)
_STATE_START = re.compile(r'"lineage"\s*:|"terraform_version"\s*:\s*"[^"]*",\s*"values"')


def is_terraform(path: Path) -> bool:
    return bool(_TERRAFORM_NAME.fullmatch(path.name))


def _is_source(path: Path) -> bool:
    return bool(_SOURCE_NAME.fullmatch(path.name))


def _head(path: Path, most: int = _LARGEST_SOURCE) -> str:
    """Returns the start of a file for the patterns to search. UTF-16 is ASCII between zeros."""
    try:
        with path.open("rb") as file:
            return file.read(most).replace(b"\0", b"").decode(errors="replace")
    except OSError:
        return ""  # reading it for the request reports that


def _files_in(folder: Path, accepts: Callable[[Path], bool]) -> list[Path]:
    try:
        return [path for path in sorted(folder.iterdir()) if accepts(path) and path.is_file()]
    except (OSError, ValueError):
        return []  # a module that cannot be listed is reported as not sent


def is_state(path: Path) -> bool:
    return path.name.endswith((".tfstate", ".tfstate.json")) or (
        path.suffix == ".json" and bool(_STATE_START.search(_head(path, _STATE_HEAD)))
    )


def _workspace_state(folder: Path, workspace: str) -> Path:
    if workspace in ("", "default"):
        return folder / _DEFAULT_STATE
    return folder / _WORKSPACES_FOLDER / workspace / _DEFAULT_STATE


def is_current_state(path: Path, workspace: str) -> bool:
    """Is false of empty state, of another workspace's, and of what a move to a remote backend left behind."""
    if path.stat().st_size == 0:
        return False
    folder = path.parent
    if folder.parent.name == _WORKSPACES_FOLDER:
        folder = folder.parent.parent
    elif path.name != _DEFAULT_STATE:
        return True
    backends = (match for source in _files_in(folder, _is_source) for match in _BACKEND.findall(_head(source)))
    return path == _workspace_state(folder, workspace) and all("local" in match for match in backends)


def companions(named: Path, workspace: str) -> list[Path]:
    """Returns the rest of a named source file's root."""
    if not _is_source(named):
        return []
    state = _workspace_state(named.parent, workspace)
    return _files_in(named.parent, is_terraform) + ([state] if state.is_file() else [])


def called_modules(files: list[Path]) -> Iterator[Path]:
    """Yields only files of source and manifests, so that a module's path cannot have anything else sent."""
    queue = [path for path in files if _is_source(path) and path.is_file() and _DATA_FOLDER not in path.parts]
    callers: set[Path] = set()
    modules: set[Path] = set()
    aliases: Counter[str] = Counter()
    for source in queue:
        for called in _LOCAL_SOURCE.findall(_head(source)):
            folder = Path(os.path.normpath(source.parent / called.replace("\\", "/")))
            target = os.path.realpath(folder)
            if folder not in modules and aliases[target] < _MOST_ALIASES:
                modules.add(folder)
                aliases[target] += 1
                found = _files_in(folder, _is_source)
                queue.extend(path for path in found if _DATA_FOLDER not in path.parts)
                yield from found
        if source.parent not in callers:
            callers.add(source.parent)
            yield from _downloaded_modules(source.parent)


def _downloaded_modules(root: Path) -> Iterator[Path]:
    manifest = root / _DATA_FOLDER / "modules" / "modules.json"
    if not manifest.is_file():
        return
    try:
        folders = [Path(os.path.normpath(module["Dir"])) for module in json.loads(_head(manifest))["Modules"]]
    except (ValueError, KeyError, TypeError):
        return  # its modules count as not downloaded
    yield manifest
    for folder in folders:
        if not folder.is_absolute() and ".." not in folder.parts and _DATA_FOLDER in folder.parts:
            yield from _files_in(root / folder, _is_source)
