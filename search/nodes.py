"""The memory of a tree's nodes.

A node's children are adjacent, in a *block* whose size is a power of 2. When it is full, they move to a block
of twice the size. A child is identified by a 16-bit *key*, whose meaning only the algorithm knows. Keys have
an array of their own, which is searched with SIMD: a node has several times as many children as legal moves,
because its moves depend on the determinization.
"""

from typing import Annotated, NamedTuple

import numpy as np

from funjai.engine.jit import (
    MATCH_WIDTH,
    as_int,
    copy_record,
    disable_unroll,
    find_lowest_bit,
    find_uint16,
    inline,
    prefetch,
    select_branchless,
)
from funjai.engine.jit.structs import Array, Float32, Int32, Int64, Struct, UInt8, UInt16, UInt32

ROOT = 0  # Never a child, so it also means "no node".
OVERFLOW_NODE = 1  # Replaces new nodes once the memory is full.
FIRST_ROOT_CHILD = 2  # The root's block has room for all its moves, so these nodes never move.
_MIN_BLOCK_SIZE = 2
_BLOCK_SIZE_CLASS_COUNT = 17


class Node(Struct):
    """The statistics and links of one node."""

    utility: Float32  # The mean over visits, for the player who made the move.
    visits: Int32
    availability: Int32  # Visits to the parent in which the move was legal.
    first_child: UInt32  # In a free block, the next free block of that size.
    expansion_index: UInt32  # Numbers the expanded nodes from 1, so that an algorithm can attach data.
    child_count: UInt16
    seat: UInt8  # The player who made the move.


class _Allocator(Struct):
    """The state of the block allocator."""

    size: Int64  # The count of nodes in all blocks, free ones included.
    free_blocks: Annotated[Array[int], np.uint32, _BLOCK_SIZE_CLASS_COUNT]  # By log2 of the size; or ROOT.


class Nodes(NamedTuple):
    """All nodes of one tree. `records` and `keys` are indexed by node."""

    records: Array[Node]
    keys: np.ndarray  # uint16
    allocator: _Allocator


NODE_BYTES = Node.dtype.itemsize + np.dtype(np.uint16).itemsize


def create_nodes(capacity: int) -> Nodes:
    """Return uninitialized memory for `capacity` nodes."""
    return Nodes(
        Node.empty(capacity), np.empty(capacity + MATCH_WIDTH, np.uint16), _Allocator.create_record()
    )


@inline
def get_node(nodes: Nodes, index: int) -> Node:
    """Return a reference to the node at `index`."""
    return nodes.records[np.uint32(index)]


@inline
def get_key(nodes: Nodes, index: int) -> int:
    """Return the key of the node at `index`."""
    return as_int(nodes.keys[np.uint32(index)])


@inline
def _reset_node(nodes: Nodes, index: int, key: int) -> None:
    """Make the node at `index` an unvisited leaf with `key`."""
    node = get_node(nodes, index)
    node.utility = node.visits = node.first_child = node.expansion_index = node.child_count = node.seat = 0
    node.availability = 1
    nodes.keys[np.uint32(index)] = key


@inline
def reset_nodes(nodes: Nodes, root_move_count: int) -> None:
    """Free all nodes but the root, and reserve `root_move_count` children for it."""
    nodes.allocator.size = FIRST_ROOT_CHILD + root_move_count
    for size_class in range(_BLOCK_SIZE_CLASS_COUNT):
        nodes.allocator.free_blocks[size_class] = ROOT
    _reset_node(nodes, as_int(ROOT), as_int(0))
    nodes.records[ROOT].first_child = FIRST_ROOT_CHILD


@inline
def find_child(nodes: Nodes, parent: Node, key: int) -> int:
    """Return the index of the child of `parent` with `key`, or ROOT."""
    first_child, child_count = as_int(parent.first_child), as_int(parent.child_count)
    # A match past the children is in another block, and is found only if no child matches.
    offset = find_uint16(nodes.keys, first_child, key)
    start = MATCH_WIDTH
    while start < child_count:
        disable_unroll()
        later_offset = start + find_uint16(nodes.keys, first_child + start, key)
        offset = select_branchless(offset == start, later_offset, offset)
        start += MATCH_WIDTH
    return select_branchless(offset < child_count, first_child + offset, ROOT)


@inline
def _allocate_block(nodes: Nodes, block_size: int) -> int:
    """Return the first node of a free block of `block_size` nodes, or ROOT if the memory is full."""
    allocator, size_class = nodes.allocator, np.uint8(find_lowest_bit(block_size))
    block = as_int(allocator.free_blocks[size_class])
    if block:
        allocator.free_blocks[size_class] = get_node(nodes, block).first_child
    elif allocator.size + block_size <= nodes.records.size:
        block = allocator.size
        allocator.size += block_size
    return block


@inline
def _grow_block(nodes: Nodes, parent: Node) -> bool:
    """Move the children of `parent`, whose block is full or absent, to a larger one. Return False if none."""
    child_count, old_block = as_int(parent.child_count), as_int(parent.first_child)
    block = _allocate_block(nodes, max(_MIN_BLOCK_SIZE, 2 * child_count))
    if not block:
        return False
    if child_count:
        for offset in range(child_count):
            disable_unroll()
            copy_record(get_node(nodes, block + offset), get_node(nodes, old_block + offset))
            nodes.keys[np.uint32(block + offset)] = get_key(nodes, old_block + offset)
        free_blocks, size_class = nodes.allocator.free_blocks, np.uint8(find_lowest_bit(child_count))
        get_node(nodes, old_block).first_child = free_blocks[size_class]
        free_blocks[size_class] = old_block
    parent.first_child = block
    return True


@inline
def add_child(nodes: Nodes, parent_index: int, key: int) -> int:
    """Add a child with `key` to a node and return its index, or OVERFLOW_NODE if the memory is full.

    The other children of the node at `parent_index` may move.
    """
    parent = get_node(nodes, parent_index)
    child_count, child = as_int(parent.child_count), as_int(OVERFLOW_NODE)
    is_block_full = (child_count != 1) & (child_count & (child_count - 1) == 0) & (parent_index != ROOT)
    if parent_index != OVERFLOW_NODE and (not is_block_full or _grow_block(nodes, parent)):
        child = as_int(parent.first_child) + child_count
        parent.child_count = child_count + 1
    _reset_node(nodes, child, key)
    return child


@inline
def prefetch_children(nodes: Nodes, parent: Node) -> None:
    """Start to load the keys and the first records of the children of `parent` into the cache."""
    prefetch(nodes.keys, parent.first_child)
    prefetch(nodes.keys, parent.first_child + MATCH_WIDTH - 1)
    prefetch(nodes.records, parent.first_child)
    prefetch(nodes.records, parent.first_child + 3)
