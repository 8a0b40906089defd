"""Runs pipe.py on a local cluster of two executors, and compares it with one process.

`scripts/test-spark` sets up Spark and starts this, with the path of the mindtrack binary.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BAD_RECORDS = ['{"id": "no text"}', "not JSON"]


def corpus() -> list[str]:
    """The article's paragraphs, with a bad record in each half."""
    article = (HERE / "../../fixtures/article.md").read_text(encoding="utf-8")
    paragraphs = [text for text in article.split("\n\n") if not text.startswith("#")]
    records = [json.dumps({"id": number, "text": text}) for number, text in enumerate(paragraphs)]
    return [*records[:2], BAD_RECORDS[0], *records[2:-2], BAD_RECORDS[1], *records[-2:]]


def on_cluster(records: list[str], command: list[str], folder: Path) -> tuple[list[str], set[str]]:
    """The job's output, and the executors that ran its tasks."""
    source, output, events = folder / "corpus.jsonl", folder / "output", folder / "events"
    source.write_text("\n".join(records), encoding="utf-8")
    events.mkdir()
    settings = {
        # Two worker processes, each with one core and 1024 MB.
        "spark.master": "local-cluster[2,1,1024]",
        "spark.cores.max": "2",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.scheduler.maxRegisteredResourcesWaitingTime": "300s",
        "spark.ui.enabled": "false",
        "spark.log.level": "ERROR",
        "spark.eventLog.enabled": "true",
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
        "spark.eventLog.dir": events.as_uri(),
    }
    options = [f"--conf={name}={value}" for name, value in settings.items()]
    subprocess.run(
        ["spark-submit", *options, HERE / "pipe.py", source, output, *command],
        env=os.environ | {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "localhost"},
        cwd=folder,
        check=True,
    )
    log = map(json.loads, lines_of(events, "app-*"))
    tasks = [event["Task Info"] for event in log if event["Event"] == "SparkListenerTaskEnd"]
    return lines_of(output, "part-*"), {task["Executor ID"] for task in tasks}


def lines_of(folder: Path, pattern: str) -> list[str]:
    files = sorted(folder.glob(pattern))
    return [line.decode() for file in files for line in file.read_bytes().splitlines()]


def main(binary: str) -> None:
    command = [binary, "keyphrases", "-", "--batch", "--threads", "1"]
    records = corpus()
    good = [record for record in records if record not in BAD_RECORDS]
    alone = subprocess.check_output(command, input="\n".join(good), encoding="utf-8").splitlines()

    with tempfile.TemporaryDirectory() as folder:
        answers, executors = on_cluster(records, command, Path(folder))

    assert len(executors) == 2, f"the tasks ran on {executors}"
    pairs = list(zip(records, answers, strict=True))
    assert [record for record, answer in pairs if "error" in json.loads(answer)] == BAD_RECORDS
    assert [answer for record, answer in pairs if record in good] == alone
    print(f"Two executors gave one process's {len(good)} results, byte for byte.")
    print(f"Each of {len(BAD_RECORDS)} bad records cost only itself.")


if __name__ == "__main__":
    main(*sys.argv[1:])
