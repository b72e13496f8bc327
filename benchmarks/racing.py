"""From work to its figures, by `bench`'s workers and its estimator."""

import contextlib
import itertools
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any, TypeAlias

from fastboard.bench.answers import plain_answer
from fastboard.bench.contender import Contender, Failure
from fastboard.bench.estimates import Estimate, LogTime, log_time, ratio, typical
from fastboard.bench.layout import figure
from fastboard.bench.worker import Start, Worker

from .builds import package_in
from .work import NOT_COMPARED, Call, Faster, Figure, RaceFailed, Weighing, Work

_TIME_LIMIT = 900
_LEAST_SPEED = 0.95  # "no slower", with room for what two runs of one build differ by
_Entry: TypeAlias = tuple[str, Path | None]  # a call's name, and its build's site


def timed(work: Work, other: Path | None, shrink: int) -> Iterator[Figure]:
    times, left_out = _race(work, other, max(2, work.repeat // shrink))
    for name in work.calls:
        title, ours = f"{work.name}, {name}", times[name, None]
        if other is None or work.most_seconds:
            most = work.most_seconds and work.most_seconds * 1e3
            yield Figure(title, typical(ours).scaled(1e3), " ms", most=most)
        if name in left_out:
            detail = f"{_milliseconds(ours)} here; the other build: {left_out[name]}"
            yield Figure(title, None, detail=detail)
        elif other:
            theirs = times[name, other]
            detail = f"{_milliseconds(ours)} against {_milliseconds(theirs)}"
            title += ", speed over the other build"
            yield Figure(title, ratio(theirs, ours), least=_LEAST_SPEED, detail=detail)
    for asked in work.ratios:
        ours, theirs = times[asked.call, None], times[asked.than, None]
        title, detail = f"{work.name}, {asked.call}", f"{_milliseconds(ours)} against "
        if isinstance(asked, Faster):
            detail += _milliseconds(theirs, asked.scale)
            found = ratio(theirs, ours).scaled(asked.scale)
            yield Figure(f"{title}, speed over {asked.than}", found, "×", asked.least, None, detail)
        else:
            title, detail = f"{title}, time over {asked.than}", detail + _milliseconds(theirs)
            yield Figure(title, ratio(ours, theirs), "×", None, asked.most, detail)


def weighed(weighing: Weighing, other: Path | None) -> Iterator[Figure]:
    answers = _Answers()

    def megabytes(name: str, site: Path | None) -> float:
        """In a new interpreter, which has no memory left over to use again."""
        call = weighing.calls[name]
        contender = Contender(
            lambda given: None if given is None else call(package_in(site), given),
            lambda given: (package_in(site), given)[1],
            lambda _given, result: plain_answer(result),
        )
        with contextlib.closing(Worker(contender, Start.IMPORT)) as worker:
            worker.ask(None, _TIME_LIMIT)  # so that the import is not weighed
            worker.load([weighing.given])
            used, answer = worker.weigh(_TIME_LIMIT)
        answers.check((name, site), 0, answer)
        return used.added / 1e6

    for name in weighing.calls:
        try:
            ours = Estimate(megabytes(name, None))
        except Failure as failure:
            raise RaceFailed(f"{name}: {failure.note}") from None
        try:
            detail = f"the other build: {megabytes(name, other):,.1f} MB" if other else ""
        except Failure as failure:
            detail = f"the other build is left out: {failure.note}"
        title = f"{weighing.name}, {name}, resident memory added"
        yield Figure(title, ours, " MB", None, weighing.most_megabytes, detail)


class _Answers:
    """All for one input must agree, as far as a rival's list goes."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, bool], Any] = {}

    def check(self, entry: _Entry, index: int, answer: object, is_rival: bool = False) -> None:
        if is_rival and answer == NOT_COMPARED:
            return
        first = self._known.setdefault((index, is_rival), answer)
        whole, part = (self._known.get((index, each), answer) for each in (False, True))
        if isinstance(whole, list) and isinstance(part, list) and part:
            whole = whole[: len(part)]
        for one, other in (answer, first), (whole, part):
            if one != other:
                who = f"{entry[0]} in the other build" if entry[1] else entry[0]
                raise RaceFailed(f"{who} disagrees: {one!s:.80} and {other!s:.80}")


def _race(
    work: Work, other: Path | None, repeat: int
) -> tuple[dict[_Entry, list[LogTime]], dict[str, str]]:
    """Each entry's time on each input, and why the other build could not make some calls."""
    answers, left_out, workers = _Answers(), {}, {}
    samples: dict[_Entry, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))

    def run(entry: _Entry, *, warm_up: bool) -> None:
        name, site = entry
        calls, failure = workers[entry].run(_TIME_LIMIT, warm_up=warm_up)
        seconds = defaultdict(list)
        for call in calls:
            if call.seconds is not None:
                answers.check(entry, call.board, call.answer, name in work.rivals)
                seconds[call.board].append(call.seconds)
        if failure and site is None:
            raise RaceFailed(f"{name}: {failure.note}")
        if failure:
            left_out[name] = failure.note
            del workers[entry]
        elif not warm_up:
            for index, each in seconds.items():
                samples[entry][index].append(fmean(each))

    sites = [None, other] if other else [None]
    entries = [*itertools.product(work.calls, sites), *((name, None) for name in work.rivals)]
    with contextlib.ExitStack() as stack:
        for name, site in entries:
            contender = _contender(work, {**work.calls, **work.rivals}[name], site)
            worker = Worker(contender, Start.FORK, work.inputs)  # so a vast board is held once
            workers[name, site] = stack.enter_context(contextlib.closing(worker))
        for turn in range(1 + repeat):
            for entry in list(workers)[:: -1 if turn % 2 else 1]:  # nobody is always first
                run(entry, warm_up=turn == 0)
    return {entry: list(map(log_time, samples[entry].values())) for entry in workers}, left_out


def _contender(work: Work, call: Call | Contender, site: Path | None) -> Contender:
    if isinstance(call, Contender):
        return call
    return Contender(
        lambda prepared: call(*prepared),
        lambda given: (package_in(site), work.prepare(package_in(site), given)),
        lambda _prepared, result: work.read(result),
    )


def _milliseconds(times: list[LogTime], scale: float = 1) -> str:
    return f"{figure(typical(times).value * scale * 1e3)} ms"
