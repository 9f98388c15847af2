"""Laws, cases and entities in Dutch judgments, with offsets."""
