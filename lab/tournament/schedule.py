"""Who plays whom, and in which order the deals are played."""

from collections.abc import Container, Iterator, Sequence
from itertools import combinations

# The names of two players, sorted, so that a saved pairing does not depend on the order of the arguments.
Pairing = tuple[str, str]

_MAX_BLOCK_SIZE = 16  # deals


def list_pairings(names: Sequence[str], is_gauntlet: bool) -> list[Pairing]:
    """Return all pairs of `names`, or for a gauntlet those with the first name."""
    pairs = [(names[0], name) for name in names[1:]] if is_gauntlet else combinations(names, 2)
    return [(min(pair), max(pair)) for pair in pairs]


def iterate_deals(finished_deals: Sequence[Container[int]], deal_count: int) -> Iterator[tuple[int, int]]:
    """Yield each (pairing index, deal) below `deal_count` that is not in that pairing's `finished_deals`.

    The pairings take turns, so that an interrupted tournament has deals of all. Each plays a block of deals
    in its turn, because a Python bot's process is stopped while it is idle.
    """
    block = range(1)
    while block.start < deal_count:
        for index, finished in enumerate(finished_deals):
            yield from ((index, deal) for deal in block if deal < deal_count and deal not in finished)
        block = range(block.stop, block.stop + min(block.stop, _MAX_BLOCK_SIZE))
