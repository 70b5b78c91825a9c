"""Simulated database exports for tests of a review's searches, full texts and PRISMA diagram."""

import numpy as np

from core.retrieval.records import Record


def simulate_work(number):
    """Return a record that resembles that of no other `number`."""
    title = " ".join(f"w{word}" for word in np.random.default_rng(number).integers(10**6, size=6))
    return Record(
        title, authors=(f"Author{number}, A.",), year="2020", doi=f"10.5555/work.{number}", pmid=f"{number + 1}"
    )


def write_export(path, numbers, database=""):
    """Write the works at `numbers` as a RIS file that names `database`, and return `path`."""
    ris_entries = (
        f"TY  - JOUR\nTI  - {work.title}\nAU  - {work.authors[0]}\nPY  - {work.year}\nDO  - {work.doi}\n"
        + (f"DB  - {database}\n" if database else "")
        + "ER  - \n"
        for work in map(simulate_work, numbers)
    )
    path.write_text("\n".join(ris_entries), encoding="utf-8")
    return path
