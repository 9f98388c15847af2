"""The one harvester, for every source."""
