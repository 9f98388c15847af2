"""The section tree of a Dutch judgment: lines, headings, hierarchy and roles."""
