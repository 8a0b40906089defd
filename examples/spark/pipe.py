"""Pipes each partition of a corpus through `mindtrack … --batch`.

    spark-submit pipe.py CORPUS.jsonl OUTPUT_FOLDER mindtrack keyphrases - --batch --threads 1

Every executor needs the binary and the model files. Give --threads the value of
spark.task.cpus.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial

from pyspark.sql import SparkSession


def pipe(command: list[str], records: Iterable[str]) -> Iterator[str]:
    """Yields one line of JSON for each record: its result, or {"id", "error"}.

    RDD.pipe would either fail the task for one bad record, or overlook a process that died, since
    the exit status is 1 for both. Counting the answers tells them apart.
    """
    with tempfile.TemporaryFile("w+", encoding="utf-8") as partition:
        unanswered = 0
        for record in filter(str.strip, records):
            print(record, file=partition)
            unanswered += 1
        partition.seek(0)
        with subprocess.Popen(command, stdin=partition, stdout=subprocess.PIPE) as process:
            for answer in process.stdout or ():
                unanswered -= 1
                yield answer.decode().removesuffix("\n")
    if unanswered:
        raise subprocess.CalledProcessError(process.returncode, command)


def main(corpus: str, output: str, *command: str) -> None:
    with SparkSession.builder.appName("mindtrack").getOrCreate() as spark:
        records = spark.sparkContext.textFile(corpus)
        records.mapPartitions(partial(pipe, list(command))).saveAsTextFile(output)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
