"""Who pays the costs of the proceedings."""
