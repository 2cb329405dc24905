"""The memory of a tree's nodes, against a dictionary."""

import random

from funjai.engine.jit import kernel
from funjai.search.nodes import (
    OVERFLOW_NODE,
    ROOT,
    add_child,
    create_nodes,
    find_child,
    get_node,
    reset_nodes,
)

ROOT_MOVE_COUNT = 3
call_reset_nodes, call_add_child = kernel(reset_nodes, False), kernel(add_child, False)


@kernel
def find_child_of(nodes, parent_index, key):
    return find_child(nodes, get_node(nodes, parent_index), key)


def create_root(capacity):
    """Return new nodes with a root, and the indices of the root's children. Every unused key is 7."""
    nodes = create_nodes(capacity)
    nodes.keys.fill(7)
    call_reset_nodes(nodes, ROOT_MOVE_COUNT)
    return nodes, [call_add_child(nodes, ROOT, key) for key in range(ROOT_MOVE_COUNT)]


def test_children_keep_their_statistics_when_their_block_grows():
    (nodes, parents), rng, visits_by_edge = create_root(1000), random.Random(1), {}
    for step in range(1, 1500):
        parent, key = rng.choice(parents), rng.randrange(100)
        child = find_child_of(nodes, parent, key)
        assert (nodes.records[child]["visits"] if child else None) == visits_by_edge.get((parent, key))
        child = child or call_add_child(nodes, parent, key)
        nodes.records[child]["visits"] = visits_by_edge[parent, key] = step
    assert min(nodes.records[parents]["child_count"]) > 64


def test_a_freed_block_is_used_again():
    nodes, (first_parent, second_parent, _) = create_root(100)
    for key in range(5):
        call_add_child(nodes, first_parent, key)
    size = int(nodes.allocator["size"])
    for key in range(4):
        call_add_child(nodes, second_parent, key)
    assert nodes.allocator["size"] == size


def test_full_memory_gives_the_overflow_node_and_keeps_the_other_children():
    nodes, (parent, *_) = create_root(12)
    children = [call_add_child(nodes, parent, key) for key in range(6)]
    assert children[4:] == [OVERFLOW_NODE] * 2
    assert [find_child_of(nodes, parent, key) != ROOT for key in range(6)] == [True] * 4 + [False] * 2
    assert call_add_child(nodes, OVERFLOW_NODE, 1) == OVERFLOW_NODE
