"""Works out a post's analysis from the same evidence that its score may draw on."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from common import sql
from common.models import SiteSettings
from common.site import current_site
from discussions import access
from discussions.models import Post, VoteEvent
from discussions.queries.threads import versions_of
from scoring import timeline
from scoring.analysis import Analysis, Effect, Gap, Moment, Probability, Tally
from scoring.informed import adjusted, classic
from scoring.informed.estimate import Effects, Estimate, top_pairs
from scoring.informed.evidence import Evidence
from scoring.models import TopicAnalysis
from scoring.queries.evidence import of_post, shown_evidence, votes_on, without_earlier_votes

MAX_EFFECTS = 60


def analyse(post_id: int) -> Analysis:
    return analysis_at(post_id, versions_of(post_id))


@lru_cache(maxsize=16)
def analysis_at(post_id: int, versions: sql.Row) -> Analysis:
    with sql.snapshot():
        post = access.get_post(post_id)
        access.require_visible(post)
        return (post.is_topic and _stored_analysis(post)) or work_out(post, current_site())


def _stored_analysis(topic: Post) -> Analysis | None:
    """Like a score it may be a moment behind on votes, but never on a reply that has been withdrawn."""
    stored = TopicAnalysis.objects.filter(thread=topic.thread_id, version=topic.thread.scored_version).first()
    if stored is None:
        return None
    replies = access.get_posts([effect["reply"] for effect in stored.figures["effects"]])
    is_whole = all(reply.is_visible for reply in replies.values())
    return Analysis.from_json(stored.figures, topic, replies) if is_whole else None


def work_out(post: Post, site: SiteSettings) -> Analysis:
    """Call inside `sql.snapshot()`."""
    method_3 = shown_evidence(of_post(post), site, method=3)
    row = int(np.searchsorted(method_3.forest.ids, post.pk))
    method_1 = without_earlier_votes(method_3)
    evidence = method_1 if site.counting_method == 1 else method_3

    estimates = {"classic": classic.estimate(evidence), "adjusted": adjusted.estimate(evidence)}
    shown = estimates[site.estimator].effects
    pairs = _in_reading_order(evidence, shown)
    reply_ids = evidence.forest.ids[evidence.tallies.reply].tolist()
    replies = access.get_posts([reply_ids[pair] for pair in pairs])

    gap = None
    if (top := int(top_pairs(evidence, shown)[row])) >= 0:
        parts = adjusted.split_gaps(evidence, estimates["adjusted"].effects)
        gap = Gap(
            replies[reply_ids[top]], *(float(part[top]) for part in (parts.total, parts.persuasion, parts.selection))
        )
    return Analysis(
        post=post,
        estimator=site.estimator,
        raw=Tally(post.upvotes, post.votes),
        classic=_probability(estimates["classic"], row),
        adjusted=_probability(estimates["adjusted"], row),
        effects=[_effect(post, replies[reply_ids[pair]], pair, method_1, method_3, shown) for pair in pairs],
        gap=gap,
        timeline=_timeline(post, site),
    )


def _probability(estimate: Estimate, row: int) -> Probability:
    return Probability(float(estimate.p[row]), float(estimate.low[row]), float(estimate.high[row]))


def _effect(post: Post, reply: Post, pair: int, method_1: Evidence, method_3: Evidence, effects: Effects) -> Effect:
    def uninformed(evidence: Evidence) -> Tally:
        return Tally(int(evidence.uninformed_upvotes[pair]), int(evidence.uninformed_votes[pair]))

    return Effect(
        reply=reply,
        level=reply.depth - post.depth,
        informed=Tally(int(method_3.tallies.informed_upvotes[pair]), int(method_3.tallies.informed_votes[pair])),
        uninformed_method_1=uninformed(method_1),
        uninformed_method_3=uninformed(method_3),
        **{name: float(column[pair]) for name, column in vars(effects).items()},
    )


def _in_reading_order(evidence: Evidence, effects: Effects) -> list[int]:
    """The weightiest pairs and those that lead to them, each followed by the ones below it."""
    importance, above = effects.weight.copy(), evidence.pair_above
    for rows in reversed(evidence.levels[1:]):
        np.maximum.at(importance, above[rows], importance[rows])
    chosen = np.lexsort((evidence.forest.depth[evidence.tallies.reply], -importance))[:MAX_EFFECTS]
    # The top reply may not lead to the weightiest pair, and must be there all the same.
    top = top_pairs(evidence, effects)
    below = defaultdict(list)
    for pair in dict.fromkeys([*top[top >= 0].tolist(), *chosen.tolist()]):
        below[int(above[pair])].append(pair)

    def walk(pair: int) -> Iterator[int]:
        for child in below[pair]:
            yield child
            yield from walk(child)

    return list(walk(-1))


def _timeline(post: Post, site: SiteSettings) -> list[Moment]:
    steps = timeline.steps(votes_on(post), site.min_informed_voters)
    times = dict(VoteEvent.objects.filter(pk__in=[step.event for step in steps]).values_list("pk", "cast_at"))
    # To the minute, so that a step cannot be matched to what one member did at that second.
    return [
        Moment(times[step.event].replace(second=0, microsecond=0), Tally(step.upvotes, step.votes)) for step in steps
    ]
