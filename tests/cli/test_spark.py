"""Real Spark: in local mode, and as a standalone cluster on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from helpers import ROOT, command, figures, htr, snapshot, write

from htrkit.parallel import Lazy, map_anywhere

pyspark = pytest.importorskip("pyspark")
pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="Java is not installed")


def results(folder):
    return {path.relative_to(folder): content for path, content in snapshot(folder).items()}


def test_spark_gives_the_local_pools_files_and_a_bad_page_fails_alone(demo, drawn, tmp_path):
    shutil.copytree(drawn / "scans", tmp_path / "scans")
    write(tmp_path / "scans/page0002.jpg", "torn")
    flags = ["scans", "--model", demo / "model", "--out"]
    here = figures("transcribe", *flags, "a", cwd=tmp_path, status=1)
    there = figures("transcribe", *flags, "b", "--spark", "local[2]", cwd=tmp_path, status=1)
    assert here == there and here["pages"] == 3 and "page0002.jpg" in here["failures"][0]
    assert results(tmp_path / "a") == results(tmp_path / "b")


def test_the_word_commands_on_spark(drawn, tmp_path):
    """One context serves them all, as it would in a user's own Spark program."""
    from htrkit.api.index import index
    from htrkit.api.segment import segment
    from htrkit.cli.research.learn_features import learn_features
    from htrkit.cli.research.patches import patches
    from htrkit.parallel.spark import connected
    from htrkit.search.options import Autoencoder, KMeans, Layer, Pooler, Preprocess

    layers = [
        Layer(Pooler(3), Preprocess(400), KMeans(12, 3)),
        Layer(Pooler(2), Preprocess(0.1), config_autoencoders=Autoencoder(8, 3)),
    ]
    scores = []
    with connected("local[2]"):
        for name, spark in (("here", None), ("there", "local[2]")):
            folder, boxes = tmp_path / name, [drawn / "words.csv"]
            segment([drawn / "scans"], out=folder / "pages/layouts", spark=spark)
            patches([drawn / "scans"], out=folder / "pages/patches", spark=spark)
            learn_features(boxes, out=folder / "f", config_layer=layers, refine=True, spark=spark)
            index(boxes, out=folder / "index", features=folder / "f", spark=spark)
            scores.append(figures("eval-spotting", folder / "index", boxes[0])["map"])

        # Each worker makes a model once, and an item that kills its worker fails alone.
        made = Lazy(lambda: (os.getpid(), time.time_ns()))
        outcomes = map_anywhere(lambda n: os._exit(1) if n == 5 else made(), range(8), 2, "local")
        crashed = (outcomes := list(outcomes)).pop(5)
        assert "5 crashed its worker" in str(crashed)
        assert len(set(outcomes)) == len({pid for pid, _ in outcomes}) < len(outcomes)
    assert results(tmp_path / "here/pages") == results(tmp_path / "there/pages")
    assert scores[0] > 50 and abs(scores[0] - scores[1]) < 2


def test_a_wrong_master_is_named(drawn, tmp_path):
    done = htr("segment", drawn / "scans", "--out", tmp_path, "--spark", "local[", status=1)
    assert "cannot start Spark on local[" in done.stderr


def wait_for(condition, seconds=150):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_no_page_is_lost_or_doubled_when_a_worker_is_killed(drawn, tmp_path):
    (scans := tmp_path / "scans").mkdir()
    for number in range(64):
        (scans / f"{number:02}.jpg").symlink_to(drawn / f"scans/page000{number % 4 + 1}.jpg")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    write(tmp_path / "conf/spark-defaults.conf", "spark.log.level INFO\nspark.executor.memory 600m")
    home, master = Path(pyspark.__file__).parent, f"spark://127.0.0.1:{port}"
    env = os.environ | {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_HOME": str(home)}
    env |= {"SPARK_CONF_DIR": str(tmp_path / "conf"), "SPARK_LOCAL_DIRS": str(tmp_path)}
    env |= {"SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false", "PYTHONPATH": str(ROOT)}

    def kill(process):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    with ExitStack() as stack:

        def start(name, *arguments):
            log = stack.enter_context(open(tmp_path / f"{name}.log", "w"))
            out = stack.enter_context(open(tmp_path / f"{name}.out", "w"))
            process = subprocess.Popen(
                list(map(str, arguments)), env=env, stdout=out, stderr=log, start_new_session=True
            )
            stack.callback(kill, process)
            return process

        def daemon(name, kind, *arguments):
            program = home / "bin/spark-class", f"org.apache.spark.deploy.{kind.lower()}.{kind}"
            return start(name, *program, "--host", "127.0.0.1", "--webui-port", 0, *arguments)

        def logs(pattern):
            return "".join(path.read_text() for path in tmp_path.glob(pattern))

        daemon("master", "Master", "--port", port)
        wait_for(lambda: "ALIVE" in logs("master.log"))
        sizes = "--cores", 1, "--memory", "1g"
        workers = [daemon(n, "Worker", *sizes, "--work-dir", tmp_path / n, master) for n in "ab"]
        wait_for(lambda: logs("master.log").count("Registering worker") == 2)
        flags = [scans, "--out", tmp_path / "there", "--spark", master, "--json"]
        job = start("job", *command("segment", *flags))
        # Stage 0 only tries the workers; stage 1 holds the pages.
        wait_for(lambda: "in stage 1.0" in logs("a/*/*/stderr") or job.poll() is not None)
        kill(workers[0])
        assert job.wait(200) == 0, logs("job.log")
    assert ".1 in stage 1.0" in logs("b/*/*/stderr")  # the second try at a task
    assert json.loads(logs("job.out")) == figures("segment", scans, "--out", tmp_path / "here")
    assert results(tmp_path / "there") == results(tmp_path / "here")
