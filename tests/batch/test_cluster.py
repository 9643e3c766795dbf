import json
import os
import signal

import pytest

from spacy_propbank import PropBankError, to_json
from spacy_propbank.pipeline.loading import load_pipeline

# Ray reads these as it is imported. The second keeps it on the loopback interface.
os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
ray = pytest.importorskip("ray")

import pyarrow as pa  # noqa: E402
import pyarrow.parquet  # noqa: E402

from spacy_propbank.batch import cluster  # noqa: E402

TEXTS = ["Nina gave up the piano. It was sold.", "", "Cafés open late.", None]
RECORDS = [{"id": number, "text": TEXTS[number % 4]} for number in range(1200)]


@pytest.fixture
def local_cluster(tmp_path, monkeypatch):
    # Without this file, Ray asks the clouds' metadata services where it runs, statistics or not.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    monkeypatch.setenv("HOME", str(tmp_path))
    ray.init("local", num_cpus=3, num_gpus=0, include_dashboard=False, object_store_memory=10**8)
    yield
    ray.shutdown()


def test_two_workers_of_which_one_is_killed_equal_one_process(local_cluster, tmp_path, monkeypatch):
    class Mortal(cluster.ParseBatch):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            with (tmp_path / "loads").open("a") as loads:
                print(os.getpid(), file=loads)

        def __call__(self, batch):
            parsed = super().__call__(batch)
            if 600 in batch["id"].to_pylist() and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return parsed

    monkeypatch.setattr(cluster, "ParseBatch", Mortal)
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    dataset = ray.data.read_json(str(tmp_path / "in.jsonl")).repartition(4)
    parsed = cluster.parse_dataset(dataset, n_workers=2).materialize()
    parsed.write_json(str(tmp_path / "json"))
    parsed.write_parquet(str(tmp_path / "parquet"))

    nlp = load_pipeline()
    sentences = {text: to_json(nlp(text or ""))["sentences"] for text in TEXTS}
    expected = [record | {"sentences": sentences[record["text"]]} for record in RECORDS]
    lines = (line for path in tmp_path.glob("json/*") for line in path.read_text().splitlines())
    for rows in map(json.loads, lines), pa.parquet.read_table(tmp_path / "parquet").to_pylist():
        assert sorted(rows, key=lambda row: row["id"]) == expected
    loads = (tmp_path / "loads").read_text().split()
    assert (tmp_path / "killed").exists()
    assert len(set(loads)) == len(loads) <= 3


def test_a_column_that_cannot_be_parsed_is_named():
    parse = cluster.ParseBatch(None, "text", {})
    with pytest.raises(PropBankError, match=r"one of \['body'\]"):
        parse(pa.table({"body": ["Hi"]}))
    with pytest.raises(PropBankError, match="holds int64"):
        parse(pa.table({"text": [1]}))
