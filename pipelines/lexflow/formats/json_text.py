"""JSON as Lexflow writes it."""

import json

# JSON allows these unescaped, but many readers split lines at them.
LINE_ESCAPES = {mark: f"\\u{ord(mark):04x}" for mark in "\x85\u2028\u2029"}


def json_line(value: object) -> str:
    line = json.dumps(value, ensure_ascii=False)
    for separator, escaped in LINE_ESCAPES.items():
        line = line.replace(separator, escaped)
    return line
