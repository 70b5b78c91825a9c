"""What a collection stores, beside the original records, so that merges can be refused and undone."""

from msgspec import Struct


class MergeHistory(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The refused pairs, and the provenance of the owner's log entries on merged records."""

    distinct_pairs: tuple[tuple[int, int], ...] = ()
    """The ids of records that the user declared to be different works."""
    entry_ids: tuple[tuple[int, int], ...] = ()
    """(log index, record id) for each entry that was made on a record that is now merged into another."""
    derived_entries: tuple[int, ...] = ()
    """The log indices of the entries that combine the judgements of duplicates, which nobody made."""
