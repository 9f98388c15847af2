"""A store's life, from its first import to people's labels, of which any step can be redone."""

import os
import shutil
import uuid
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from functools import partial

import sqlalchemy as sa

from lexflow import settings
from lexflow.courts.rechtspraak.document import parse_document
from lexflow.demo.rechtspraak.documents import document, paragraphs, section
from lexflow.demo.rechtspraak.dutch_judgments import generate
from lexflow.demo.rechtspraak.stand_in import RechtspraakStandIn
from lexflow.demo.stand_in import Reply
from lexflow.store import corpora, schema
from lexflow.store.database import Store
from tests.support.files import zipped
from tests.support.first_release import FirstRelease
from tests.support.judgments import ago, holds
from tests.system.faults.children import Child, Ended, in_child
from tests.system.faults.state import corpus_state, differences, registry_state

MODEL = "nl-sections"
# More than one batch of an import or an enrichment.
_IMPORTED = 210
_ASKED = "1 Procesverloop\nEiser heeft beroep ingesteld.\n2 Beslissing\nHet beroep is gegrond."
_TAKEN_BACK, _BY_HAND = "ZEBRAQUOTIENT", "XENONVOGELTJE"


def _ecli(number):
    return f"ECLI:NL:RBAMS:2019:{9_900_000 + number}"


def _named(number, name):
    # Equal texts would be relatives, whose side of the split depends on which came first.
    text = f"Beroep {number} van {name} slaagt, gelet op artikel 3:2 Awb en ECLI:NL:HR:2001:AB1234."
    # Only marked sections are trained on, so only the withdrawal by hand calls for a new version.
    body = section(1, "Overwegingen", paragraphs(text), marked=name == _BY_HAND)
    return document(_ecli(number), date(2019, 1, 1 + number), body)


STEPS = {
    "import": ["import", "nl", "judgments.zip"],
    "backfill": ["harvest", "nl", "--from", "2019", "--to", "2020"],
    "enrich": ["enrich"],
    "harvest": ["harvest", "nl"],
    "open registry": ["train", "dk-costs"],
    "train": ["train", MODEL],
    "apply champion": ["enrich"],
    "withdraw": ["withdraw", _ecli(7)],
    "retrain": ["train", MODEL],
    "label": ["label", "nl", "labels.csv", "--by", "AB"],
    "apply labels": ["enrich"],
    "undo": ["labels", "undo", "nl", "--field", "instance"],
    # Apart from the others, since it starts from a store of the first release.
    "upgrade": ["status"],
}
_ERASED_BY = {_TAKEN_BACK: "harvest", _BY_HAND: "withdraw"}


@dataclass(frozen=True)
class Clean:
    """A step as it goes when nothing happens."""

    ended: Ended
    state: dict


class Course:
    """`postgres` is a server's URL, or None for SQLite. Each step runs when first needed."""

    def __init__(self, folder, postgres=None):
        self.folder, self.disk = folder, folder / "disk"
        self.home, self.scratch = self.disk / "home", self.disk / "tmp"
        self._server = postgres and sa.create_engine(
            postgres, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool
        )
        self._database = f"course_{uuid.uuid4().hex}"
        self.url = (
            self._server.url.set(database=self._database).render_as_string()
            if postgres
            else f"sqlite:///{self.home / 'lexflow.db'}"
        )
        self._clean = {}
        self._stack = ExitStack()

    def __enter__(self):
        self.disk.mkdir()
        self.earlier, self.court = (self._stack.enter_context(RechtspraakStandIn()) for _ in "12")
        imported = [*generate(_IMPORTED)]
        files = {f"{number}.xml": raw for number, raw in enumerate(imported)}
        (self.folder / "judgments.zip").write_bytes(zipped(files))
        self._publish(imported[:20])
        rows = (f"{parse_document(raw).id},cassation,{n % 2}" for n, raw in enumerate(imported[:9]))
        (self.folder / "labels.csv").write_text("\n".join(["id,instance,remarkable", *rows]))
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def _publish(self, also_imported):
        """Between the backfill and the harvest, texts go in every way that the court has."""
        names, long_ago = [_TAKEN_BACK] * 7 + [_BY_HAND], ago(days=40)
        for court in (self.earlier, self.court):
            for raw in [*also_imported, *(_named(*each) for each in enumerate(names))]:
                court.publish(raw, long_ago)
        self.earlier.fault = lambda request, reply: (
            Reply(reply.body[:-9]) if request.query.get("id") == [_ecli(0)] else reply
        )
        for number, deleted in enumerate(("doc", "ecli", None), start=1):
            self.court.withdraw(_ecli(number), ago(days=5 * number), deleted)
        for number in (0, 4, 5, 6):
            self.court.publish(_named(number, "[geanonimiseerd]"), ago(days=18 - 2 * number))
        for number, raw in enumerate([*generate(27, seed=1)][::3]):  # The unmarked ones.
            self.court.publish(raw, ago(days=1 + 2 * number))

    def environment(self, step=None, **more):
        own = {n: v for n, v in os.environ.items() if not n.startswith(("LEXFLOW_", "MLFLOW_"))}
        return {
            **own,
            **settings.mlflow_defaults(),
            "LEXFLOW_HOME": str(self.home),
            "LEXFLOW_DATABASE_URL": self.url,
            "LEXFLOW_RECHTSPRAAK_URL": (self.earlier if step == "backfill" else self.court).url,
            "LEXFLOW_RECHTSPRAAK_RATE": "inf",
            "TMPDIR": str(self.scratch),
            **more,
        }

    def start(self, step, at=None, do=None, **more):
        arguments = [self.folder / a if a.endswith((".zip", ".csv")) else a for a in STEPS[step]]
        return Child(arguments, self.environment(step, **more), at, do)

    def run(self, step, at=None, do=None, **more):
        return self.start(step, at, do, **more).end()

    def clean(self, step):
        if step not in self._clean:
            with self.before(step):
                ended = self.run(step)
                # The backfill sets a broken reply aside.
                assert ended.code == (step == "backfill"), ended.output
                self._clean[step] = Clean(ended, self.state(step))
                if step == "backfill":
                    with Store(self.url) as store:
                        corpora.advance_cursor(store, "nl", ago(days=20))
            shutil.copytree(self.home, self.folder / step)
            self._copy_database(self._database, f"{self._database} {step}")
        return self._clean[step]

    @contextmanager
    def before(self, step):
        """Puts everything back as the step found it."""
        previous = None if step == "upgrade" else [None, *STEPS][_place(step)]
        if previous:
            self.clean(previous)
        for folder in self.disk.iterdir():
            shutil.rmtree(folder)
        self.scratch.mkdir()
        self._copy_database(f"{self._database} {previous}" if previous else "template0")
        if not previous:
            self.home.mkdir()
            if step == "upgrade":
                _fill_first_release(self.url)
            yield
            return
        shutil.copytree(self.folder / previous, self.home)
        # As under `lexflow up`. The last one to close would delete SQLite's log, and hide a leak.
        with Store(self.url):
            yield

    def _copy_database(self, source, target=None):
        if self._server:
            target = target or self._database
            with self._server.connect() as connection:
                connection.exec_driver_sql(f'DROP DATABASE IF EXISTS "{target}" (FORCE)')
                connection.exec_driver_sql(f'CREATE DATABASE "{target}" TEMPLATE "{source}"')
                # Recovery from a crash would make the copy again, and set its sequences back.
                connection.exec_driver_sql("CHECKPOINT")

    def state(self, step, **more):
        with Store(self.url) as store:
            # First, since reading the index must not be what clears the log.
            words = [word for word in _ERASED_BY if holds(store, word)]
            state = {**corpus_state(store), "words": words}
        if _place(step) >= _place("withdraw"):  # A withdrawal by hand is dated by the clock.
            state["judgments"] = [row for row in state["judgments"] if _ecli(7) not in row]
        assert words == [w for w, by in _ERASED_BY.items() if 0 < _place(step) < _place(by)], words
        if STEPS[step][0] == "train":
            look = partial(registry_state, MODEL, _ASKED)
            state |= in_child(look, self.environment(**more))
        return state

    def let_leases_expire(self):
        """Instead of sitting them out."""
        engine = sa.create_engine(self.url, poolclass=sa.NullPool)
        with engine.begin() as connection:
            if sa.inspect(connection).has_table(schema.leases.name):
                connection.execute(sa.update(schema.leases).values(free_at=0))

    def rerun(self, step, **more):
        """Fails unless running the step again ends just as its clean run did."""
        clean = self._clean[step]
        self.let_leases_expire()
        ended = self.run(step, **more)
        assert ended.code == clean.ended.code, ended.output
        assert not (wrong := differences(clean.state, self.state(step, **more))), wrong


def _fill_first_release(url):
    old = FirstRelease(url)
    for number in range(520):  # More than the upgrade commits at once.
        id = _ecli(number + 100)
        old.add(id if number % 50 else id.lower(), f"De rechtbank in zaak {number}.\n" * 100)
    old.engine.dispose()


def _place(step):
    return [*STEPS].index(step)
