"""How far a dictionary would be the same with other documents of its kind."""

import numpy as np

from lexicon._build.cleaning import clean_spool, without_rows
from lexicon._build.job import Build
from lexicon._build.spool import Bench
from lexicon._evaluation.results import Stability


def stability_of(job: Build, bench: Bench) -> Stability:
    """A text's hash picks its half, so that copies cannot stand in both."""
    spool, halves = clean_spool(job.reading, bench), []
    for half in (0, 1):
        left_out = (chunk.hashes & np.uint64(1) != half for chunk in spool.chunks())
        halves.append(job.run(without_rows(spool, left_out, bench), bench))
    polar = [
        (entry, other.get(term))
        for one, other in (halves, halves[::-1])
        for term, entry in one.items()
        if entry.polarity != "neutral"
    ]
    pairs = [(entry, other) for entry, other in polar if other]
    if not pairs:
        return Stability(len(polar), 0.0 if polar else None, None, None, None)
    ours, theirs = np.array([(entry.score, other.score) for entry, other in pairs]).T
    return Stability(
        polar_terms=len({entry.term for entry, _ in polar}),
        recurring=len(pairs) / len(polar),
        same_polarity=sum(entry.polarity == other.polarity for entry, other in pairs) / len(polar),
        same_sign=float(np.mean(ours * theirs > 0)),
        correlation=float(np.corrcoef(ours, theirs)[0, 1]) if ours.std() and theirs.std() else None,
    )
