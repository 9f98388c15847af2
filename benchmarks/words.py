"""Times the look-up of words, with their sentences, on the champion and store in LEXFLOW_HOME."""

import statistics
import sys
import time

from lexflow.store import reading
from lexflow.store.database import Store
from lexflow.studies.words.lookup import champion_words, describe, most_changed

WORDS_A_BAND = 20


def timed(action, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    action(*arguments)
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)


def main(corpus="nl"):
    model = champion_words(corpus)
    most_changed(model, 30)  # A loaded model keeps what its first questions prepare.
    middle = len(model.words) // 20
    bands = {
        "the commonest words": model.words[:WORDS_A_BAND],
        f"words from rank {middle:,}": model.words[middle : middle + WORDS_A_BAND],
        "the rarest words": model.words[-WORDS_A_BAND:],
        "unknown words": [f"{word}qq" for word in model.words[middle : middle + WORDS_A_BAND]],
    }
    with Store() as store:
        with store.reading() as connection:
            print(f"{reading.count(connection, corpus):,} judgments, {len(model.periods)} periods")
        times = {
            name: [timed(describe, store, corpus, model, word) for word in words]
            for name, words in bands.items()
        }
    times["the 30 most changed"] = [timed(most_changed, model, 30) for _ in range(3)]
    for name, found in times.items():
        cpu, wall = zip(*found, strict=True)
        print(
            f"{name}: median {statistics.median(cpu):.0f} ms CPU, at most {max(cpu):.0f}; "
            f"median {statistics.median(wall):.0f} ms wall"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
