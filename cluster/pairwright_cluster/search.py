"""Keeps the shards of a search running on a Dask cluster until one gives a checked answer."""

import logging
import math
import time
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from threading import Event as Flag
from typing import Any

from distributed import Event, KilledWorker

from . import shard
from .question import Answer, InputError, Question, RejectedError

log = logging.getLogger("pairwright-cluster")

# A slice doubles with each round, up to this many seconds. That also bounds how long a search can
# outlive a worker that was killed.
LONGEST_SLICE = 3600.0
# A shard is given up after this many failures.
FAILURES = 3


class FaultError(Exception):
    """Every shard kept failing: exit code 4."""


@dataclass(frozen=True)
class Plan:
    shards: int
    seed: int = 0
    first_slice: float = 60.0
    time_limit: float = math.inf


class Search:
    """`keep` is given each answer that is better than the last."""

    def __init__(
        self, client: Any, question: Question, plan: Plan, keep: Callable[[Answer], None]
    ) -> None:
        self.client, self.question, self.plan, self.keep = client, question, plan, keep
        self.best: Answer | None = None
        self.stop_name = f"pairwright-stop-{uuid.uuid4()}"
        self.deadline = time.monotonic() + plan.time_limit
        self.rounds = dict.fromkeys(range(1, plan.shards + 1), 0)
        self.failures = dict.fromkeys(self.rounds, 0)
        self.running: dict[int, Any] = {}

    def run(self, interrupted: Flag) -> Answer | None:
        """The answer; or at a limit the best pairing so far, if there is one."""
        stop: Any = Event(self.stop_name, client=self.client)  # type: ignore[no-untyped-call]
        try:
            for index in self.rounds:
                self.submit(index)
            while self.running and not self.is_settled() and time.monotonic() < self.deadline:
                if interrupted.wait(0.05):
                    break
                for index in self.collect():
                    self.submit(index)
        finally:
            # Cancelling does not reach a task that has started, so each one watches this event.
            stop.set()
        grace = time.monotonic() + (shard.GRACE if self.question.minimize else 2 * shard.POLL)
        while self.running and time.monotonic() < grace:
            time.sleep(0.05)
            self.collect()
        self.client.cancel(list(self.running.values()))
        if self.best is None and min(self.failures.values()) >= FAILURES:
            raise FaultError("every shard failed; the warnings above say why")
        return self.best

    def is_settled(self) -> bool:
        return self.best is not None and self.question.is_settled_by(self.best)

    def submit(self, index: int) -> None:
        turn = self.rounds[index]
        self.rounds[index] += 1
        seconds = min(self.plan.first_slice * 2 ** min(turn, 30), LONGEST_SLICE)
        seed = (self.plan.seed + (turn << 32)) % 2**64
        task = self.question.shard(index, self.plan.shards, seed, seconds, self.best)
        self.running[index] = self.client.submit(shard.run, task, self.stop_name, pure=False)

    def collect(self) -> list[int]:
        """Takes in the shards that have ended, and gives those that should run again."""
        again = []
        for index in [index for index, future in self.running.items() if future.done()]:
            try:
                if self.receive(index, self.running.pop(index).result()):
                    again.append(index)
            except (KilledWorker, CancelledError) as error:
                log.warning("shard %d was lost with its worker: %s", index, error)
                again.append(index)
            except InputError:
                raise
            # A task can raise anything, and one bad worker must not end the search.
            except Exception as error:
                log.warning("shard %d failed: %s", index, error)
                self.failures[index] += 1
                if self.failures[index] < FAILURES:
                    again.append(index)
        return [] if self.is_settled() else again

    def receive(self, index: int, outcome: shard.Outcome) -> bool:
        """Whether more time could help this shard."""
        if outcome.code == 2:
            raise InputError(outcome.message)
        if outcome.certificate is not None and not self.is_settled():
            self.offer(self.question.check(outcome.certificate))
        elif outcome.code not in (0, 3):
            raise RejectedError(outcome.message)
        log.info("shard %d: %s", index, outcome.message)
        return outcome.code == 0 or "time limit" in outcome.message

    def offer(self, answer: Answer) -> None:
        if self.best is None or answer.rank() < self.best.rank():
            self.best = answer
            self.keep(answer)
