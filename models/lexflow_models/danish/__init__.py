"""Rules for Danish rulings: mending, sections, parties, cited acts and what kind of ruling."""
