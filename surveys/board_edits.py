"""A teacher's edits to a board. Each returns all the groups that are settled afterwards."""

import time
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from common.errors import ConflictError, InputError
from common.tables import quoted
from surveys import grouping
from surveys.board import Board, Group, Settled, spelling_key


def find(board: Board, names: Sequence[str]) -> list[Group]:
    """The named groups, each once."""
    groups = {}
    for name in names:
        if (group := board.group_of(name)) is None:
            raise ConflictError(_("No response holds %(text)s any more.") % {"text": quoted(name)})
        groups[group.label] = group
    if not groups:
        raise InputError(_("Choose an answer first."))
    return list(groups.values())


def merge(board: Board, merges: Sequence[Sequence[Group]]) -> list[Settled]:
    """Each set becomes one group, named after its first. It is hidden if any part was."""
    if any(len(groups) < 2 for groups in merges):
        raise InputError(_("Choose at least two answers to merge."))
    now = time.time()
    merged = [
        Settled(groups[0].label, _texts(groups), any(group.is_hidden for group in groups), now) for groups in merges
    ]
    return board.replacing([group for groups in merges for group in groups], merged)


def absorb(board: Board, merges: Sequence[Sequence[Group]]) -> list[Settled]:
    """The first group of each set takes in the others, and is otherwise as the teacher left it."""
    grown = [replace(_settled(groups[0]), texts=_texts(groups)) for groups in merges]
    return board.replacing([groups[0] for groups in merges], grown)


def split(board: Board, text: str) -> list[Settled]:
    """Take a text out of its group. Its other spellings go with it, unless they are all that the group holds."""
    [group] = find(board, [text])
    if text not in group.counts or len(group.counts) < 2:
        raise InputError(_("%(text)s is not one of several texts in a group.") % {"text": quoted(text)})
    whole = _settled(group)
    leaving = [each for each in whole.texts if spelling_key(each) == spelling_key(text)]
    if group.counts.keys() <= set(leaving):
        leaving = [text]
    staying = [each for each in whole.texts if each not in leaving]
    label = _label(group, staying) if whole.label in leaving else whole.label
    rest = replace(whole, label=label, texts=staying)
    return board.replacing([group], [rest, Settled(_label(group, leaving), leaving, whole.is_hidden)])


def rename(board: Board, groups: Sequence[Group], name: str) -> list[Settled]:
    if len(groups) > 1:
        raise InputError(_("Choose one answer to rename."))
    if board.group_of(name) not in (None, groups[0]):
        raise ConflictError(_("%(text)s is another answer. Merge the two instead.") % {"text": quoted(name)})
    return board.replacing(groups, [replace(_settled(groups[0]), label=name)])


def set_hidden(board: Board, groups: Sequence[Group], is_hidden: bool) -> list[Settled]:
    return board.replacing(groups, [replace(_settled(group), is_hidden=is_hidden) for group in groups])


def keep_apart(board: Board, groups: Sequence[Group]) -> list[Settled]:
    """Two settled groups are never suggested as one."""
    return board.replacing(groups, [_settled(group) for group in groups])


def _settled(group: Group) -> Settled:
    return replace(group.settled or Settled(group.label, []), texts=_texts([group]))


def _texts(groups: Sequence[Group]) -> list[str]:
    """Texts that nobody gives at the moment stay, in case they come back."""
    earlier = [text for group in groups if group.settled for text in group.settled.texts]
    return list(dict.fromkeys([*(text for group in groups for text in group.counts), *earlier]))


def _label(group: Group, texts: Sequence[str]) -> str:
    return grouping.label_for({text: group.counts.get(text, 0) for text in texts})
