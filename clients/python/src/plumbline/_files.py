"""Finding files as `plumbline check` does."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from plumbline import _terraform
from plumbline.v1 import check_pb2

_LOCK_FILE = ".terraform.lock.hcl"
_YAML = (".yaml", ".yml")
_SKIPPED_FOLDERS = {".git", ".terraform", ".terragrunt-cache", "node_modules"}
_LEFT_OUT = (
    "plumbline: Terraform's source, variable files and state hold secrets, so they were not sent and not checked. "
    "Give the Terraform mode strict or lenient to send them, or off to leave them out without this warning."
)
_WITHHELD = check_pb2.OpenFailure(
    problem="it belongs with a file that was named, but may hold secrets and was not sent",
    remedy="To send it, give the Terraform mode strict or lenient (--terraform-mode).",
)


def read_inputs(paths: Iterable[Path], terraform: check_pb2.TerraformOptions) -> Iterator[check_pb2.InputFile]:
    # Terraform's files hold secrets, so those that nobody named are sent only if a mode asks for them.
    sends_terraform = terraform.mode in (check_pb2.TERRAFORM_MODE_STRICT, check_pb2.TERRAFORM_MODE_LENIENT)

    def is_wanted(path: Path) -> bool:
        if not path.is_file():
            return True
        if _terraform.is_state(path):
            return sends_terraform and _terraform.is_current_state(path, terraform.workspace)
        return sends_terraform or not _terraform.is_terraform(path)

    discovered: dict[Path, bool] = {}
    left_out: set[Path] = set()
    for named in paths:
        for path in _files_of(named, terraform.workspace):
            if path == named or is_wanted(path):
                discovered[path] = discovered.get(path, True) and path != named
            else:
                left_out.add(path)
    for path in map(Path, terraform.var_files):
        discovered.setdefault(path, False)
    if sends_terraform:
        for path in _terraform.called_modules(list(discovered)):
            discovered.setdefault(path, True)
    yield from (_read(path, found) for path, found in discovered.items())
    if terraform.mode == check_pb2.TERRAFORM_MODE_UNSPECIFIED:
        if left_out.difference(discovered):
            logging.getLogger("plumbline").warning(_LEFT_OUT)
        for path in _withheld(discovered, terraform.workspace):
            yield check_pb2.InputFile(name=path.as_posix(), open_failure=_WITHHELD, discovered=True)


def _withheld(discovered: dict[Path, bool], workspace: str) -> list[Path]:
    """Lists what named source needs and lacks, without which the rest of its root would be judged wrongly."""
    needed = {
        path for named, found in discovered.items() if not found for path in _terraform.companions(named, workspace)
    }
    return sorted(
        path
        for path in needed - discovered.keys()
        if path.is_file() and (not _terraform.is_state(path) or _terraform.is_current_state(path, workspace))
    )


def _read(path: Path, discovered: bool) -> check_pb2.InputFile:
    name = path.as_posix()
    if discovered and not path.is_file():
        return check_pb2.InputFile(name=name, skip_reason=_describe_link(path), discovered=True)
    try:
        return check_pb2.InputFile(name=name, data=path.read_bytes(), discovered=discovered)
    except OSError:
        if discovered and _terraform.is_terraform(path):  # whether that fails the check depends on the mode
            return check_pb2.InputFile(name=name, open_failure=check_pb2.OpenFailure(), discovered=True)
        raise


def _files_of(named: Path, workspace: str) -> Iterator[Path]:
    """Yields a file with those that go with it, or the inputs in a folder."""
    if not named.is_dir():
        yield named
        if named.suffix.lower() not in _YAML and named.with_name(_LOCK_FILE).is_file():
            yield named.with_name(_LOCK_FILE)
        yield from _terraform.companions(named, workspace)
        return
    for path in sorted(named.iterdir()):
        if path.is_symlink() and not path.is_file():
            yield path
        elif path.is_dir():
            if path.name not in _SKIPPED_FOLDERS:
                yield from _files_of(path, workspace)
        elif path.is_file() and (_is_input(path) or _terraform.is_terraform(path)):
            yield path


def _describe_link(path: Path) -> str:
    if not path.exists():
        return "a symbolic link that leads nowhere"
    if path.is_dir():
        return "a symbolic link to a folder; name it to have it checked"
    return "a symbolic link to something that is not a file"


def _is_input(path: Path) -> bool:
    return path.name == _LOCK_FILE or (path.suffix.lower() in (*_YAML, ".json") and path.name != ".plumbline.yaml")
