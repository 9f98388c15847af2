"""The limits that keep a training under 3 GB of memory, whatever the size of the corpus."""

MOST_JUDGMENTS = 200_000
MOST_TOKENS = 200_000_000
"""Words, numbers, full stops and line breaks. A fit holds two bytes for each word, twice over."""
MOST_SPELLINGS = 1_500_000
"""Different tokens. Each takes about 500 bytes until the vocabulary is chosen."""
MOST_WORDS = 65_000
"""In the vocabulary. Word numbers have 16 bits, and made-up words need some."""
MOST_PAIRS = 32_000_000
"""Different pairs of neighbouring words in one matrix. Each takes up to 32 bytes."""
