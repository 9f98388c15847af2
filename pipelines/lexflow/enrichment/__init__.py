"""Applies rules and champions to stored judgments."""
