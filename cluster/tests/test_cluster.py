"""Searches on a real LocalCluster that listens on 127.0.0.1. PAIRWRIGHT names the program."""

import json
import os
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest
from pairwright_cluster.cli import connect
from pairwright_cluster.question import Question
from pairwright_cluster.search import FaultError, Plan, Search

PROGRAM = os.environ.get("PAIRWRIGHT", str(Path(__file__).parents[2] / "target/debug/pairwright"))


@pytest.fixture(scope="module")
def client():
    with connect(None, 2) as client:
        yield client


def command(*words, cwd=None):
    words = [sys.executable, "-m", "pairwright_cluster", "--program", PROGRAM, "--json", *words]
    run = subprocess.run(words, capture_output=True, text=True, cwd=cwd, timeout=300, check=False)
    return run.returncode, json.loads(run.stdout)


def search(client, game, worker=PROGRAM, plan=None, **options):
    question = Question(game, program=PROGRAM, worker_program=str(worker), **options)
    plan = plan or Plan(shards=2, time_limit=200)
    return Search(client, question, plan, lambda _: None).run(threading.Event())


def stand_in(folder, body):
    """A worker's program that runs these shell lines in place of pairwright."""
    script = folder / "worker"
    script.write_text(f"#!/bin/bash\n{body}\n")
    script.chmod(0o755)
    return script


def test_a_local_cluster_finds_a_pairing_that_checks(tmp_path):
    code, report = command("Q(8,3)", "--workers", "2", "-o", "q.cert.gz", cwd=tmp_path)
    assert (code, report["verdict"], report["pairs"]) == (0, "pairing", 128)
    subprocess.run([PROGRAM, "check", tmp_path / "q.cert.gz", "--game", "Q(8,3)"], check=True)


def test_a_board_goes_to_the_workers_of_a_given_scheduler(client, tmp_path):
    assert client.scheduler.address.startswith("tcp://127.0.0.1:")
    (tmp_path / "my board.txt").write_text("a b\nb c\n")
    code, report = command("my board.txt", "--scheduler", client.scheduler.address, cwd=tmp_path)
    assert (code, report["verdict"]) == (0, "no-pairing")


def test_the_commands_of_the_manual_run(client, tmp_path):
    page = (Path(__file__).parents[2] / "docs/cluster.md").read_text()
    page = page.replace("tcp://HOST:8786", client.scheduler.address)
    lines = [line for line in page.splitlines() if line.startswith("pairwright-cluster ")]
    assert [command(*shlex.split(line)[1:], cwd=tmp_path)[0] for line in lines] == [0, 0]


def test_bad_input_is_refused_before_a_cluster_starts(tmp_path):
    assert command("Q(2,3)")[0] == 2
    assert command("Q(3,2)", "-o", str(tmp_path / "absent" / "q.cert"))[0] == 2


def test_a_limit_is_unknown_unless_a_pairing_was_found(client):
    assert search(client, "Q(15,4)", plan=Plan(2, first_slice=0.2, time_limit=1)) is None
    best = search(client, "Q(7,4)", plan=Plan(2, first_slice=1, time_limit=3), minimize=True)
    assert best.report["lower_bound"] == 19


@pytest.mark.parametrize(
    "other", ["'Q(5,3)'", "'Q(5,2)' --breaker 00000", "'Q(4,2)' --max-pairs 3"]
)
def test_a_sound_certificate_of_something_else_is_no_answer(client, tmp_path, other):
    liar = stand_in(tmp_path, f"exec {PROGRAM} search {other} --json -q -o found.cert")
    with pytest.raises(FaultError):
        search(client, "Q(4,2)", liar)


def test_a_forged_certificate_is_passed_over(client, tmp_path):
    forge = f"{PROGRAM} search 'Q(5,2)' -q -o - | sed s/5,2/4,2/ > found.cert; exit"
    body = f'if mkdir {tmp_path}/first; then {forge}; fi; sleep 1; exec {PROGRAM} "$@"'
    assert search(client, "Q(4,2)", stand_in(tmp_path, body)).report["verdict"] == "pairing"


def test_success_stops_the_other_shards(client, tmp_path):
    pid = tmp_path / "pid"
    slow = f"echo $$ > {pid}; exec {PROGRAM} search 'Q(15,4)' --threads 1 --time-limit 200"
    quick = f'until [ -s {pid} ]; do sleep 0.1; done; exec {PROGRAM} "$@"'
    worker = stand_in(tmp_path, f'if [[ "$*" == *shard=2/2* ]]; then {slow}; fi; {quick}')
    assert search(client, "Q(7,3)", worker).report["verdict"] == "pairing"
    deadline = time.monotonic() + 60
    while psutil.pid_exists(int(pid.read_text())):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_the_search_survives_a_lost_worker(client, tmp_path):
    # The first run kills its parent, which is one of this test's own workers.
    body = f'if mkdir {tmp_path}/first; then kill -9 $PPID; exit; fi; exec {PROGRAM} "$@"'
    before = set(client.nthreads())
    best = search(client, "Q(7,3)", stand_in(tmp_path, body), Plan(shards=1, time_limit=200))
    assert best.report["verdict"] == "pairing"
    assert before - set(client.nthreads())
