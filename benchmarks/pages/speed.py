"""Times every page over HTTP, through Airflow's API server and login, on the store in LEXFLOW_HOME.

Only the API server is started, so nothing is harvested or trained. A label is added and taken back.
`benchmarks.system.interfaces` runs this with a seed, and can leave Airflow out.
"""

import statistics
from collections import Counter
from contextlib import contextmanager
from functools import partial
from itertools import pairwise

import psutil
import requests
import sqlalchemy as sa

from benchmarks.system.interfaces.features import features
from benchmarks.system.interfaces.inputs import Sample, corpus_sizes
from benchmarks.system.interfaces.rounds import Round, milliseconds, print_heading, print_row
from lexflow import catalog
from lexflow.launcher import airflow_home
from lexflow.launcher.processes import Processes
from lexflow.launcher.up import sole_user_of_home
from lexflow.pages.search import PAGE_SIZE
from lexflow.pages.trial import MAX_CHARACTERS
from lexflow.registry.champions import champions_of
from lexflow.search import finding
from lexflow.search.query import MAX_WORDS
from lexflow.store.database import Store
from lexflow.store.models import model_names
from lexflow.store.schema import citations, judgments
from tests.support.pages import served_pages
from tests.support.postgres import free_port
from tests.support.running import wait_until

TARGET_MS = 300


@contextmanager
def api_server():
    """Gives a logged-in session, the pages' address and the server's process."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with sole_user_of_home(), Processes() as processes, requests.Session() as session:
        airflow_home.prepare()
        log = airflow_home.log_file("api-server")
        command, environment = airflow_home.command("api-server"), airflow_home.environment(port)
        processes.start("api-server", command, environment, log)
        (server,) = psutil.Process().children()
        session.trust_env = False

        def token():
            processes.check()
            login = {"username": airflow_home.USER, "password": airflow_home.password()}
            try:
                return session.post(f"{url}/auth/token", json=login).json()["access_token"]
            except requests.ConnectionError:
                return None

        session.cookies["_token"] = wait_until(token)
        yield session, f"{url}/lexflow/", server


@contextmanager
def own_server():
    """The same from a thread of this process, whose CPU then includes the client's."""
    with served_pages() as visitor:
        visitor.session.cookies["_token"] = "coder"
        yield visitor.session, f"{visitor.url}/", psutil.Process()


def searches(sample):
    records, texts, in_share = sample.records, sample.words, sample.word_in
    common = [word for word, _ in sample.holders.most_common()]
    pairs = Counter(pair for words in texts for pair in dict.fromkeys(pairwise(words)))
    phrase = next(pair for pair, count in pairs.most_common() if count <= len(texts) / 10)
    laws = Counter(law["label"] for r in records for law in r.get("laws", []) if law["label"])
    top_laws = ", ".join(label for label, _ in laws.most_common(3))
    kinds = Counter((record["corpus"], record["court"], record["area"]) for record in records)
    corpus, court, area = kinds.most_common(1)[0][0]
    filters = {"corpus": corpus, "court": court, "area": area, "from": "2000-01-01"}
    return {
        "no filter": {},
        "the last page": {"page": finding.MAX_COUNTED // PAGE_SIZE},
        "two words, in 10% and 30%": {"q": f"{in_share(0.1)} {in_share(0.3)}"},
        "a phrase in 10%": {"q": f'"{" ".join(phrase)}"'},
        "a word in none": {"q": "zzzzqqqq"},
        "court, area and date": filters,
        "any of the three most cited laws": {"laws": top_laws},
        "all of them": {"laws": top_laws, "all_laws": "yes"},
        "a word and five filters": {"q": in_share(0.3), "laws": top_laws, **filters},
        "worst: the commonest word": {"q": common[0]},
        "worst: the commonest phrase": {"q": f'"{" ".join(pairs.most_common(1)[0][0])}"'},
        "worst: the commonest word twice, as a phrase": {"q": f'"{common[0]} {common[0]}"'},
        "worst: the commonest prefix": {"q": f"{commonest_prefix(common)}*"},
        f"worst: the {MAX_WORDS} commonest words": {"q": " ".join(common[:MAX_WORDS])},
        "worst: any of half of them": {"q": " OR ".join(common[: MAX_WORDS // 2])},
    }


def commonest_prefix(words):
    return Counter(word[:3] for word in words if len(word) > 3).most_common(1)[0][0]


def other_requests(sample):
    """Each a name, a path, a query, and a text to post or None."""
    with Store() as store:
        others, models = corpus_sizes(store).keys() - {sample.corpus}, model_names(store)
        with store.reading() as connection:
            cited = sa.select(judgments.c.id).join(citations, citations.c.cited == judgments.c.id)
            most_first = cited.group_by(judgments.c.id).order_by(sa.func.count().desc())
            most_cited = connection.scalar(most_first.limit(1))
    typical = {corpus: Sample(sample.seed, corpus).typical for corpus in sorted(others)}

    for name, query in searches(sample).items():
        yield f"search: {name}", "judgments", query, None
    for corpus, record in typical.items():
        yield f"show: median in {corpus}", "judgment", {"id": record["id"]}, None
    if most_cited:
        yield "show: the most cited", "judgment", {"id": most_cited}, None
    yield "try: the form", "try", {}, None
    typical[sample.corpus] = sample.typical
    for model in champions_of(models):
        corpus = catalog.corpus_of(model)
        if catalog.model_of(model) is not catalog.EMBEDDINGS and corpus in typical:
            yield f"try: {model}", "try", {"model": model}, typical[corpus]["text"][:MAX_CHARACTERS]
        elif corpus == sample.corpus:
            word = sample.word_in(0.3)
            yield "words: the most changed", "words", {"corpus": corpus}, None
            yield "words: a word in 30%", "words", {"corpus": corpus, "word": word}, None


def cpu_ms(server):
    processes = (server, *server.children(recursive=True))
    return 1000 * sum(sum(each.cpu_times()[:2]) for each in processes)


def time_request(this, server, name, send):
    replies = []
    call = partial(milliseconds, lambda: replies.append(send()))
    first, _ = call()
    before = cpu_ms(server)
    later = [wall for wall, _ in this.repeated(call)]
    median, cpu = statistics.median(later), (cpu_ms(server) - before) / len(later)
    remarks = {
        f"status {replies[-1].status_code}": not replies[-1].ok,
        f"over {TARGET_MS} ms": median > TARGET_MS,
    }
    remark = ", ".join(words for words, applies in remarks.items() if applies)
    print_row(name, *(f"{ms:.0f}" for ms in (first, median, max(later), cpu)), remark)


def main(this, serve=api_server):
    sample = Sample(this.seed)
    with features(sample) as (listed, _), serve() as (session, url, server):
        shared = [(f.name, f.page, f.query, None) for f in listed if f.page is not None]
        print_heading("Request", "First, ms", "Median after", "Slowest", "Server's CPU, mean", "")
        for name, path, query, text in (*shared, *other_requests(sample)):
            if this.wants(name):
                method, form = ("GET", None) if text is None else ("POST", {"text": text})
                send = partial(session.request, method, url + path, params=query, data=form)
                time_request(this, server, name, send)


def without_airflow(this):
    main(this, own_server)


if __name__ == "__main__":
    main(Round())
