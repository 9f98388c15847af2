"""In a window of their own. `system/test_up.py` takes the same steps inside Airflow's frame."""

from tests.exports.conftest import dutch, ecli
from tests.support import frame
from tests.support.judgments import save

SUBJECTS = ("een fiets en een tas gestolen", "hennep geteeld", "te hard gereden")


def test_reload_and_back_on_a_narrow_screen(store, pages, phone):
    for number, subject in enumerate(SUBJECTS):
        text = "\n".join(f"Op dag {day} heeft de verdachte {subject}." for day in range(150))
        save(store, dutch(ecli(number), text, "2024-03-01", "criminal"))
    errors = []
    phone.on("pageerror", lambda error: errors.append(error))
    for path in ("", "judgments", "similar", "cited?corpus=nl", "statistics", "labels", "try"):
        phone.goto(f"{pages.url}/{path}")
        assert frame.overflowing(phone) == [], path
    frame.check_search_history(phone, phone)
    frame.check_pasted_texts(phone, phone)
    assert errors == []
