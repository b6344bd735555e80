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
from dataclasses import dataclass
from pathlib import Path

import msgspec
import psutil

from course_utils.classroom.assignment.loading import Assignment, Source
from course_utils.classroom.generated_files import read_state, write_state
from course_utils.classroom.grading import judge
from course_utils.classroom.grading.judge import Judgement
from course_utils.classroom.sandbox import warmup
from course_utils.classroom.submissions import notebook as notebooks
from course_utils.classroom.submissions.notebook import Notebook
from course_utils.classroom.submissions.roster import Student
from course_utils.errors import CourseError

Submit = Callable[[Notebook, str], Future[Judgement]]
Libraries = tuple[str, ...]
_held_by_worker: list[tuple[Source, str]] = []


@dataclass(frozen=True)
class Machines:
    sandbox: str = "default"
    workers: int | None = None
    scheduler: str | None = None


def judge_class(
    assignment: Assignment,
    students: Sequence[Student],
    saved: Path,
    machines: Machines,
    advance: Callable[[], None],
) -> tuple[dict[Student, Judgement], int]:
    """Each student's judgement, and how many of them had to be run."""
    judged: dict[Student, Judgement] = {}
    queues: dict[Libraries, deque[tuple[Student, Path]]] = defaultdict(deque)
    conditions = _conditions(assignment, machines)
    for student in students:
        notebook = _notebook(student, assignment)
        cards = [cell.cards for cell in notebook.cells]
        path = saved / f"{_digest(conditions, student.numbers_id, student.work, cards)[:32]}.json"
        try:
            judged[student] = msgspec.convert(read_state(path), Judgement)
            advance()
        except msgspec.ValidationError:
            queues[tuple(warmup.needed(notebook.code))].append((student, path))
    if ran := len(students) - len(judged):
        pool = _cluster if machines.scheduler else _processes
        # The key is run too.
        with pool(assignment.source, machines, ran + 1) as (submit, width):
            for student, path, judgement in _in_turn(assignment, queues, submit, width):
                judged[student] = judgement
                if judgement.is_final:
                    write_state(path, msgspec.to_builtins(judgement))
                advance()
    return judged, ran


def _in_turn(
    assignment: Assignment,
    queues: dict[Libraries, deque[tuple[Student, Path]]],
    submit: Submit,
    width: int,
) -> Iterator[tuple[Student, Path, Judgement]]:
    """Judge them all, once the key has passed.

    A worker gets its next notebook only when it is free, and so can be given one that needs the
    libraries it has loaded. Only those notebooks are in memory.
    """
    running: dict[Future[Judgement], tuple[Libraries, Student, Path]] = {}

    def start_one(loaded: Libraries | None = None) -> None:
        busy = [libraries for libraries, *_ in running.values()]
        if left := [libraries for libraries in queues if queues[libraries]]:
            chosen = max(left, key=lambda some: (some == loaded, some not in busy, len(some)))
            student, path = queues[chosen].popleft()
            job = submit(_notebook(student, assignment), student.numbers_id)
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


def _notebook(student: Student, assignment: Assignment) -> Notebook:
    assert student.graded_file
    return notebooks.parse(student.graded_file.read(), assignment)


def _conditions(assignment: Assignment, machines: Machines) -> str:
    """All that a judgement depends on besides the notebook. Points are applied afterwards."""
    source, settings = assignment.source, assignment.settings
    given = [source.numbers, source.own_exercises, source.files, source.lines]
    limits = [settings.seconds_per_cell, settings.memory_mb, machines.sandbox]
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

    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C is for the parent, which ends its workers.
    tempfile.tempdir = scratch
    gc.freeze()
    gc.set_threshold(50_000)  # Most of what a worker makes is SymPy's code, or is cached.
    _held_by_worker[:] = [(source, sandbox)]
    threading.Thread(target=end_with_parent, daemon=True).start()


def _judge_here(notebook: Notebook, student_id: str) -> Judgement:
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
            executor, how = client.get_executor(pure=False), (machines.sandbox, judge.code_digest())
            yield (
                (lambda *job: executor.submit(judge.judge, source, *job, *how)),
                sum(client.nthreads().values()),
            )
        except (TimeoutError, distributed.KilledWorker, distributed.CancelledError) as error:
            raise CourseError(f"The cluster failed: {error}. Run again to carry on.") from None
