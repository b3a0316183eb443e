"""Asking the service what Terraform source needs, and following its answers.

An answer is not trusted: it can add only files that are named as source is, state that a root points to, and files
within the bounds whose names the source spells.
"""

import fnmatch
import posixpath
from collections import defaultdict
from collections.abc import Generator, Iterable
from functools import cached_property
from pathlib import Path

from plumbline._file import File, Role, join, name_of, role_of
from plumbline._marks import TABLE, TEXTS, Document, fits
from plumbline._spelling import Spelling
from plumbline._walk import Walk
from plumbline.v1 import check_pb2
from plumbline.v1.needed_files_pb2 import ListNeededFilesRequest, ListNeededFilesResponse, NeededModule

# It yields each request, and is sent the answer.
Dialogue = Generator[ListNeededFilesRequest, ListNeededFilesResponse, None]


class _Reply:
    """The service's response to one request, by folder and by reader."""

    def __init__(self, request: ListNeededFilesRequest, response: ListNeededFilesResponse) -> None:
        self.shown = {file.name for file in request.files}
        self.modules: defaultdict[str, list[NeededModule]] = defaultdict(list)
        self.patterns: defaultdict[str, list[str]] = defaultdict(list)
        for module in response.modules:
            self.modules[module.caller].append(module)
        for file in response.files:
            self.patterns[file.reader].append(file.pattern)


class _Question:
    """The source in one folder. It grows by its includes, and by the modules and other files that may give a path."""

    def __init__(self, folder: str, files: list[File]) -> None:
        # The service's name for it.
        self.folder = folder
        self.files = files
        self.source = [file for file in files if file.role is Role.SOURCE]
        # The folders of the local modules that the source calls.
        self.calls: list[str] = []
        self.has_downloads = False

    @cached_property
    def reads_files(self) -> bool:
        return any(not file.is_withheld and file.document().is_in("readsFiles") for file in self.source)

    def key(self) -> tuple[str, ...]:
        return (self.folder, *sorted(file.input.name for file in self.files))

    def show(self, files: Iterable[File]) -> bool:
        """Adds files, and says whether any is new."""
        count = len(self.files)
        self.files = list(dict.fromkeys((*self.files, *files)))
        return len(self.files) > count

    def reading_modules(self, by_folder: dict[str, "_Question"]) -> list[File]:
        """Returns the source of all the modules below, if one reads files: its paths may be the caller's to give."""
        reached = [self]
        for caller in reached:
            called = dict.fromkeys(by_folder[folder] for folder in caller.calls if folder in by_folder)
            reached += [module for module in called if module not in reached]  # the loop goes on to them
        modules = reached[1:] if any(module.reads_files for module in reached[1:]) else []
        return [file for module in modules for file in module.source]


class Needs:
    """Adds to a walk what its source needs. The base's asks nothing that the change's has asked."""

    def __init__(self, walk: Walk, change: "Needs | None" = None) -> None:
        self._walk = walk
        self._change = change
        # The reply that answers each question, by its key.
        self._replies: dict[tuple[str, ...], _Reply] = {}
        self._last_reply = _Reply(ListNeededFilesRequest(), ListNeededFilesResponse())
        self._needed_count = 0
        self._variable_files = [
            file
            for file in walk.files.values()
            if file.role is Role.VARIABLES and file.is_read() and not file.is_withheld
        ]

    def add(self) -> Dialogue:
        files = self._walk.files
        by_folder = _questions_about(files.values())
        questions = list(by_folder.values())
        finds_state = self._change is None  # only the walk finds roots, and a base has no state of its own
        states = [file for file in files.values() if finds_state and file.may_be_unneeded_state()]
        while questions or states:
            recalled = {question: self._recall(question) for question in questions}
            request = self._request_for([question for question, reply in recalled.items() if not reply], states)
            if request.files:
                response = yield request
                self._last_reply = _Reply(request, response)
                if finds_state:
                    self._follow_states(by_folder, states, response)
            finds_state = False
            states = []
            replies = {question: reply or self._last_reply for question, reply in recalled.items() if question.source}
            self._replies.update((question.key(), reply) for question, reply in replies.items())
            questions = self._follow(replies, by_folder)

    def _follow(self, replies: dict[_Question, _Reply], by_folder: dict[str, _Question]) -> list[_Question]:
        """Adds what the replies name, and returns the questions that have grown or are new."""
        has_grown = {question: self._follow_files(question, reply) for question, reply in replies.items()}
        known_count = len(self._walk.files)
        for question, reply in replies.items():
            self._follow_calls(question, reply)
        modules = _questions_about(list(self._walk.files.values())[known_count:])
        by_folder.update(modules)
        next_questions = []
        for question in by_folder.values():
            shown = question.reading_modules(by_folder)
            if shown or question.reads_files or question.has_downloads:
                shown += self._variable_files_for(question)
            if question.show(shown) or has_grown.get(question) or question.folder in modules:
                next_questions.append(question)
        return next_questions

    def _variable_files_for(self, question: _Question) -> list[File]:
        """Returns those that may be sent, and that lie in or below a question's folder or are given."""
        if not question.source or question.source[0].is_withheld:
            return []
        folder = question.source[0].path.parent
        given = {join(Path(name)) for name in self._walk.options.var_files}
        return [file for file in self._variable_files if folder in file.path.parents or join(file.path) in given]

    def _recall(self, question: _Question) -> _Reply | None:
        """Finds the reply if the last request held all of a question, or the changed side has asked the same."""
        if all(file.input.name in self._last_reply.shown for file in question.files if file.is_read()):
            return self._last_reply
        if self._change and all(file.is_unchanged for file in question.files):
            return self._change._replies.get(question.key())
        return None

    def _request_for(self, questions: list[_Question], states: list[File]) -> ListNeededFilesRequest:
        """It holds no state's content, and nothing that is withheld."""
        request = ListNeededFilesRequest()
        request.options.terraform.CopyFrom(self._walk.options)
        source = dict.fromkeys(file for question in questions for file in question.files if file.is_read())
        for file in (*source, *states):
            given = file.input
            listed = request.files.add(name=given.name, discovered=given.discovered)
            listed.repository_path = given.repository_path
            if file not in source:
                listed.withheld.SetInParent()
            elif file.is_withheld:
                listed.withheld.CopyFrom(check_pb2.Withheld(module_paths=file.document().module_paths()))
            else:
                listed.data = given.data
        return request

    def _follow_states(
        self, by_folder: dict[str, _Question], states: list[File], response: ListNeededFilesResponse
    ) -> None:
        reasons = {state.name: state.reason for state in response.unneeded_states}
        for file in states:
            if reasons.get(file.input.name):
                file.input.skip_reason = reasons[file.input.name]
                file.role = Role.DOCUMENT
                file.is_withheld = False
        for state in response.states:
            if state.root in by_folder and by_folder[state.root].source:
                self._add_state(by_folder[state.root].source, posixpath.normpath(state.path))

    def _follow_files(self, question: _Question, reply: _Reply) -> bool:
        """Adds downloaded modules and the files that source reads, and says whether the question has grown."""
        folder = question.source[0].path.parent
        for module in reply.modules[question.folder]:
            if module.downloaded:
                question.has_downloads = True
                self._add_source(join(folder, module.path))
        patterns = [pattern for reader in question.source for pattern in reply.patterns[reader.input.name]]
        ways = [way for pattern in patterns for way in self._expand(folder, pattern)]
        spelling = Spelling(question.files, self._walk.options)
        added = [self._add_needed(join(folder, way)) for way in ways if spelling.spells(way)]
        return question.show(file for file in added if file and file.may_name_files())

    def _follow_calls(self, question: _Question, reply: _Reply) -> None:
        ways = [module.path for module in reply.modules[question.folder] if not module.downloaded]
        folders = [self._add_local_module(question.source[0].path.parent, way) for way in ways]
        question.calls = [name_of(folder) for folder in folders if folder]

    def _add_state(self, root_source: list[File], way: str) -> None:
        """Adds a root's state, if that lies where it usually does or where the root's own text says."""

        def is_written(place: str) -> bool:
            texts = (f'{place}"'.encode(), f'{place}/"'.encode())
            is_named = posixpath.basename(place) not in ("", ".", "..")
            return is_named and any(text in file.input.data for file in root_source for text in texts)

        workspaces_folder = posixpath.dirname(posixpath.dirname(way))
        if not (fits("usualStatePath", way) or is_written(way) or is_written(workspaces_folder)):
            return
        path = join(root_source[0].path.parent, way)
        if role_of(path) is Role.STATE or self._holds_state(path):
            self._walk.add_found(path, Role.STATE)

    def _holds_state(self, path: Path) -> bool:
        if not self._walk.tree.is_file(path) or self._walk.bounds.are_left_by(self._walk.tree, path):
            return False
        try:
            return Document(path.name, path.read_bytes()).kind() == "state"
        except OSError:
            return False

    def _add_source(self, folder: Path) -> bool:
        """Adds the source in a folder, and says whether there is any."""
        paths = [path for path in self._walk.tree.paths_in_or_none(folder) if fits("sourceName", path.name)]
        for path in paths:
            self._walk.add_found(path, Role.SOURCE)
        return bool(paths)

    def _add_local_module(self, caller: Path, way: str) -> Path | None:
        """Adds a module under the name of its real folder, from which Terraform follows the module's own calls."""
        walk = self._walk
        written = join(caller, way)
        target = walk.tree.real_folder(caller, way)
        if target is None:
            return None
        if walk.bounds.are_left_by(walk.tree, join(walk.tree.real_path(caller) or caller, way)):
            if written not in walk.files:
                walk.add_listed(written, Role.DOCUMENT).input.skip_reason = TEXTS["linkOut"]
            return None
        has_source = self._add_source(target)
        if has_source and target != written:
            link = walk.files.get(written) or walk.add_listed(written, Role.DOCUMENT)
            link.input.link_target = name_of(target)
        return target

    def _expand(self, folder: Path, pattern: str) -> list[str]:
        """Returns the ways from a folder to the regular files that fit a pattern. A "*" fits no hidden name."""
        if pattern.startswith("/") or any(character in pattern for character in "\\:\0"):
            return []
        ways = [""]
        for part in posixpath.normpath(pattern).split("/"):
            ways = [posixpath.join(way, name) for way in ways for name in self._names_for(join(folder, way), part)]
            del ways[TABLE["mostMatches"] :]
        return [way for way in ways if self._walk.tree.is_file(join(folder, way))]

    def _names_for(self, folder: Path, part: str) -> list[str]:
        if "*" not in part:
            return [part]
        glob = part.replace("[", "[[]").replace("?", "[?]")
        names = (path.name for path in self._walk.tree.paths_in_or_none(folder))
        return [name for name in names if not name.startswith(".") and fnmatch.fnmatchcase(name, glob)]

    def _add_needed(self, path: Path) -> File | None:
        """Returns None if the file is not to be read."""
        walk = self._walk
        listed = walk.files.get(path)
        if not walk.bounds.hold(walk.tree.real_path(path)):
            if listed and listed.input.discovered and listed.role is Role.DOCUMENT:
                listed.input.skip_reason = TEXTS["linkOut"]  # or the service would read it from there
                listed.is_unchanged = False
            return None
        if listed:
            walk.restore(listed)
            walk.send_whole(listed)
        elif role_of(path) not in (Role.STATE, Role.TOOL_VERSIONS) and self._needed_count < TABLE["mostNeededFiles"]:
            self._needed_count += 1
            walk.add_found(path, Role.NEEDED)
        return walk.files.get(path)


def _questions_about(files: Iterable[File]) -> dict[str, _Question]:
    by_folder = defaultdict(list)
    for file in files:
        if file.is_read() and file.role in (Role.SOURCE, Role.BESIDE_SOURCE):
            by_folder[file.source_folder()].append(file)
    return {folder: _Question(folder, source) for folder, source in by_folder.items()}
