"""Looks inside a Python solver: finds its parts by what they do, and holds each to the true distances.

`rewriting` puts hooks into the solver's syntax tree, and `recorder` logs what passes through them. `searches`
finds the order of expansions in that log, and `explaining` checks one part after another. `repairs` runs the
solver with one part put right. `scripts` and `functions` do all this for a program and for a live function.

A request has `board`, `goal` and `columns`; `seconds` to use, and the `audit_seconds` spent so far; and
either a finding's `repair`, or the `verdict` on this board and how deep to `hunt` for a failure. A report has
the name of the function that did the `search`, and `findings`.
"""
