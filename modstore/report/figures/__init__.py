"""The geometry of each figure. Its colours and words are in reports/figures."""
