"""Stable ids for a strategy's blocks. Blocks are parsed anew from the text, so they are re-identified by content."""

from collections.abc import Collection, Sequence


def compute_jaccard(first: Collection[str], second: Collection[str]) -> float:
    """Return the Jaccard similarity of two sets of strings, which is 0 if both are empty."""
    return len({*first} & {*second}) / max(len({*first, *second}), 1)


def find_most_similar(items: Collection[str], candidates: Sequence[Collection[str]]) -> int | None:
    """Return the index of the candidate most similar to `items`, or None if none shares an item with it."""
    similarities = [compute_jaccard(items, candidate) for candidate in candidates]
    return similarities.index(max(similarities)) if any(similarities) else None


def assign_block_ids(saved_blocks: Sequence[Collection[str]], current_blocks: Sequence[Collection[str]]) -> list[int]:
    """Return an id for each of `current_blocks`, by greedy one-to-one matching of its words to `saved_blocks`.

    An id is an index into `saved_blocks`. Unmatched blocks get consecutive ids from `len(saved_blocks)`.
    """
    ranked_matches = sorted(
        (-similarity, index, block_id)
        for index, words in enumerate(current_blocks)
        for block_id, saved_words in enumerate(saved_blocks)
        if (similarity := compute_jaccard(words, saved_words))
    )
    block_id_by_index: dict[int, int] = {}
    for _, index, block_id in ranked_matches:
        if index not in block_id_by_index and block_id not in block_id_by_index.values():
            block_id_by_index[index] = block_id
    unmatched_indices = [index for index in range(len(current_blocks)) if index not in block_id_by_index]
    block_id_by_index |= {index: block_id for block_id, index in enumerate(unmatched_indices, len(saved_blocks))}
    return [block_id_by_index[index] for index in range(len(current_blocks))]


def find_successors(
    saved_blocks: Sequence[Collection[str]], current_blocks: Sequence[Collection[str]]
) -> dict[int, list[int]]:
    """Map each block id to the indices of the blocks in `current_blocks` that continue that block.

    A block that still exists continues itself. One that does not is continued by the block that it was merged into,
    and by every new block, since any of those may be its replacement.
    """
    block_ids = assign_block_ids(saved_blocks, current_blocks)
    new_indices = [index for index, block_id in enumerate(block_ids) if block_id >= len(saved_blocks)]
    successors = {block_id: [index] for index, block_id in enumerate(block_ids)}
    for block_id, words in enumerate(saved_blocks):
        if block_id not in successors:
            merged_index = find_most_similar(words, current_blocks)
            successors[block_id] = new_indices + ([] if merged_index is None else [merged_index])
    return successors
