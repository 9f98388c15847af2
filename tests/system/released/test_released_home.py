"""A home that the released code made must open whole, and its versions must answer as before."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lexflow import catalog
from tests.support.forks import STARTUP

RELEASE = "b13ba3b"
ROOT = Path(__file__).parents[3]
CORPORA = ("nl", "echr", "dk", "own")


def make_released_home(folder, postgres_url):
    archive = subprocess.run(
        ["git", "-C", ROOT, "archive", RELEASE, "pipelines", "models"], capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"this copy's history lacks the release {RELEASE}")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    code = os.pathsep.join([str(folder / "pipelines"), str(folder / "models"), STARTUP])
    subprocess.run(
        [sys.executable, "-P", Path(__file__).with_name("make_home.py"), folder, postgres_url],
        env={**os.environ, "PYTHONPATH": code},
        check=True,
    )


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.mark.long
def test_a_released_home_opens_whole(lexflow, postgres_url, tmp_path, home):
    make_released_home(tmp_path, postgres_url)
    os.environ["LEXFLOW_HOME"] = str(home.rename(tmp_path / "moved"))

    check_export(lexflow, tmp_path / "trained", "nl")
    check_versions(lexflow, tmp_path)
    for name, url in (("sqlite", f"sqlite:///{tmp_path}/small.db"), ("postgresql", postgres_url)):
        os.environ["LEXFLOW_DATABASE_URL"] = url
        check_store(lexflow, tmp_path / name)
        check_enrichment_goes_on(lexflow)
    check_a_cut_tagger_is_refused(lexflow, tmp_path)


def check_export(lexflow, folder, corpus):
    lexflow("export", corpus, now := folder / "now.jsonl")
    before = lines(folder / f"{corpus}.jsonl")
    assert before
    # A record may gain fields.
    assert [
        {key: new[key] for key in old} for new, old in zip(lines(now), before, strict=True)
    ] == before


def check_store(lexflow, folder):
    now = folder / "now.jsonl"
    for corpus in CORPORA:
        check_export(lexflow, folder, corpus)

    manifest = folder / "found.jsonl.manifest.json"
    found = json.loads(manifest.read_bytes())["judgments"]
    assert found
    for choice in (["--search", "fiets", "--law", "Sr 310"], ["--ids", manifest]):
        lexflow("export", "nl", now, *choice)
        assert json.loads(Path(f"{now}.manifest.json").read_bytes())["judgments"] == found

    (gone,) = lines(folder / "withdrawn.jsonl")
    assert "1 withdrawn" in lexflow("import", "nl", folder / "withdrawn.jsonl").stdout
    assert json.loads(lexflow("show", gone["id"]).stdout)["withdrawn"]

    for choice in (
        ["--ids", folder / "scraped.jsonl.manifest.json"],
        ["--search", "ecli bakfiets"],
    ):
        lexflow("export", "scraped", now, *choice)
        assert [record["id"] for record in lines(now)] == ["ECLI:NL:RBLIM:2020:1"]
    by_hand = [line.split()[-1] for line in lexflow("withdraw", "--list").stdout.splitlines()]
    assert by_hand == [gone["id"], "ECLI:NL:RBLIM:2020:2"]


def check_versions(lexflow, folder):
    expected = json.loads((folder / "answers.json").read_bytes())
    assert len(expected) == 9
    assert expected.keys() <= catalog.MODELS.keys()
    models = json.loads(lexflow("status", "--json").stdout)["models"]
    for model, before in expected.items():
        (version,) = models[model]["versions"]
        assert models[model]["champion"] == version["number"] == "1"
        assert version["reason"].startswith(f"{version['metric']} {version['score']:.4f} ")
        assert models[model]["pinned"] == (model == "nl-costs")
        assert champion_answers(model, before["texts"]) == before["answers"]

    examples = folder / "examples.jsonl"
    lexflow("export", "nl", examples, "--model", "nl-statutes", "--side", "train")
    assert "nl-statutes version 1" in lexflow("trained-on", lines(examples)[0]["id"]).stdout


def champion_answers(model, texts):
    from lexflow.registry.champions import require_champion

    return require_champion(model).predict(texts)


def check_enrichment_goes_on(lexflow):
    """With today's rules and the released champions."""
    assert " 0 set aside" in lexflow("enrich", "--all").stdout
    corpora = json.loads(lexflow("status", "--json").stdout)["corpora"]
    assert all(corpora[name]["enriched"] == corpora[name]["judgments"] > 0 for name in CORPORA)


def check_a_cut_tagger_is_refused(lexflow, folder):
    """CRFsuite would crash on it, and these versions have no checksums."""
    (tagger,) = folder.glob("moved/artifacts/**/tagger.crfsuite")
    tagger.write_bytes(tagger.read_bytes()[:2000])
    refusal = lexflow("predict", "nl-sections", folder / "sqlite/withdrawn.jsonl", code=1)
    assert "tagger.crfsuite is missing or damaged" in refusal.stderr
