"""Judge many notebooks at once, here or on a cluster, remembering each that is final."""

import contextlib
import gc
import hashlib
import json
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
import psutil

from course_utils.classroom.assignment.loading import Assignment, Source
from course_utils.classroom.generated_files import read_state, write_state
from course_utils.classroom.judging import judge
from course_utils.classroom.judging.judge import CheckedNotebook
from course_utils.classroom.sandbox import warmup
from course_utils.classroom.submissions.notebook import Notebook
from course_utils.classroom.submissions.students import Student
from course_utils.errors import CourseError

T = TypeVar("T")
Submit = Callable[[Notebook, str], Future[CheckedNotebook]]
Libraries = tuple[str, ...]
_held_by_worker: list[tuple[Source, str]] = []


@dataclass(frozen=True)
class Machines:
    sandbox: str = "default"
    workers: int | None = None
    scheduler: str | None = None


@dataclass(frozen=True)
class JudgedClass:
    checked: dict[Student, CheckedNotebook]
    # The results of the others were remembered.
    run_now: int


def judge_class(
    machines: Machines, assignment: Assignment, students: Sequence[Student], saved: Path
) -> JudgedClass:
    checked: dict[Student, CheckedNotebook] = {}
    queues: dict[Libraries, deque[tuple[Student, Path]]] = defaultdict(deque)
    conditions = _conditions(assignment, machines)
    for student in students:
        notebook = _notebook(student)
        cards = [[astuple(card) for card in cell.cards] for cell in notebook.cells if cell.cards]
        digest = _digest(conditions, student.numbers_id, notebook.digest, cards, notebook.python)
        path = saved / f"{digest[:32]}.json"
        try:
            checked[student] = msgspec.convert(read_state(path), CheckedNotebook)
        except msgspec.ValidationError:
            queues[tuple(warmup.needed(notebook.code))].append((student, path))
    if count := len(students) - len(checked):
        pool = _cluster if machines.scheduler else _processes
        # The key is run too.
        with pool(assignment.source, machines, count + 1) as (submit, width):
            results = _in_turn(assignment, queues, submit, width)
            for student, path, result in _with_progress(results, count):
                checked[student] = result
                if result.is_final:
                    write_state(path, msgspec.to_builtins(result))
    return JudgedClass(checked, count)


def _with_progress(results: Iterator[T], count: int) -> Iterator[T]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # It is redrawn by hand, because a thread to do that would not survive the workers' fork.
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False) as bar:
        task = bar.add_task("Grading", total=count)
        for done, result in enumerate(results, 1):
            bar.advance(task)
            if bar.console.is_terminal and done % (count // 100 + 1) == 0:
                bar.refresh()
            yield result


def _in_turn(
    assignment: Assignment,
    queues: dict[Libraries, deque[tuple[Student, Path]]],
    submit: Submit,
    width: int,
) -> Iterator[tuple[Student, Path, CheckedNotebook]]:
    """Judge them all, once the key has passed.

    A worker gets its next notebook only when it is free, and so can be given one that needs the
    libraries it has loaded.
    """
    running: dict[Future[CheckedNotebook], tuple[Libraries, Student, Path]] = {}

    def start_one(loaded: Libraries | None = None) -> None:
        busy = [libraries for libraries, *_ in running.values()]
        if left := [libraries for libraries in queues if queues[libraries]]:
            chosen = max(left, key=lambda some: (some == loaded, some not in busy, len(some)))
            student, path = queues[chosen].popleft()
            job = submit(_notebook(student), student.numbers_id)
            running[job] = chosen, student, path

    trial = submit(judge.key_notebook(assignment), "key")
    for _ in range(width - 1):
        start_one()
    judge.require_full_marks(assignment, trial.result())
    start_one()
    while running:
        for job in wait(running, return_when=FIRST_COMPLETED).done:
            loaded, student, path = running.pop(job)
            start_one(loaded)
            yield student, path, job.result()


def _notebook(student: Student) -> Notebook:
    assert student.notebook
    return student.notebook


def _conditions(assignment: Assignment, machines: Machines) -> str:
    """All that the result depends on besides the notebook. Points are applied afterwards."""
    source = assignment.source
    settings = assignment.settings
    given = [source.numbers, source.own_exercises, source.files, source.lines]
    limits = [settings.seconds_per_cell, settings.memory_mb, machines.sandbox, sys.version]
    return _digest(judge.code_digest(), given, limits, [e.id for e in assignment.posted])


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


@contextlib.contextmanager
def _processes(source: Source, machines: Machines, most: int) -> Iterator[tuple[Submit, int]]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    width = max(1, min(machines.workers or cores or 1, most, 61))  # Windows waits on no more.
    # A forked worker starts with the bank already loaded. No other thread is running yet.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as scratch:
        pool = ProcessPoolExecutor(
            width, context, _start_worker, (source, machines.sandbox, scratch)
        )
        try:
            yield (lambda *job: pool.submit(_judge_here, *job)), width
        except BrokenExecutor:
            raise CourseError(
                "A worker was killed, perhaps for lack of memory. Run this again to carry on."
            ) from None
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                _end_family(worker.pid)
            pool.shutdown(cancel_futures=True)


def _end_family(pid: int | None) -> None:
    with contextlib.suppress(psutil.Error):
        head = psutil.Process(pid)
        for member in [head, *head.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                member.kill()


def _start_worker(source: Source, sandbox: str, scratch: str) -> None:
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        for child in psutil.Process().children():
            _end_family(child.pid)
        os._exit(1)

    # Ctrl-C is for the parent, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch
    gc.freeze()
    gc.set_threshold(50_000)  # Most of what a worker makes is SymPy's code, or is cached.
    _held_by_worker[:] = [(source, sandbox)]
    threading.Thread(target=end_with_parent, daemon=True).start()


def _judge_here(notebook: Notebook, student_id: str) -> CheckedNotebook:
    ((source, sandbox),) = _held_by_worker
    return judge.judge(source, notebook, student_id, sandbox, judge.code_digest())


@contextlib.contextmanager
def _cluster(source: Source, machines: Machines, _: int) -> Iterator[tuple[Submit, int]]:
    try:
        import distributed
    except ImportError:
        raise CourseError('--scheduler needs Dask: install the course with ".[cluster]".') from None
    try:
        client = distributed.Client(machines.scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CourseError(f"There is no Dask scheduler at {machines.scheduler}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
            executor = client.get_executor(pure=False)
            how = (machines.sandbox, judge.code_digest())
            yield (
                (lambda *job: executor.submit(judge.judge, source, *job, *how)),
                sum(client.nthreads().values()),
            )
        except (TimeoutError, distributed.KilledWorker, distributed.CancelledError) as error:
            raise CourseError(f"The cluster failed: {error}. Run again to carry on.") from None
