"""Spam among honest members, through the real write path."""

import random

from scoring.actions.contributions import score_members
from scoring.tasks.threads import sweep_threads


def live_honestly(forum, members, rng):
    """Some are far keener than others, and many only vote."""
    keenness = [rng.lognormvariate(0, 0.8) for _ in members]
    posts = [forum.topic(author) for author in rng.choices(members, keenness, k=60)]
    for author in rng.choices(members, keenness, k=200):
        posts.append(forum.reply(rng.choice(posts), author))
    for voter in rng.choices(members, keenness, k=1500):
        forum.vote(voter, rng.choice(posts), 1 if rng.random() < 0.85 else -1)
    return posts


def test_spam_does_not_pay(forum, settings):
    settings.RATE_LIMITS = False
    rng, honest = random.Random(1), forum.crowd(200)
    flooder, paster, self_replier, *ring = forum.crowd(8)
    posts = live_honestly(forum, honest, rng)

    for _ in range(60):
        forum.topic(flooder)
    for post in rng.sample(posts, 60):
        forum.reply(post, paster, rng.choice(["Great post, follow me!", "great post. Follow me"]))
    forum.chain(forum.topic(self_replier), 40, self_replier)
    for author in ring * 3:
        topic = forum.topic(author)
        for post in [topic, *(forum.reply(topic, member) for member in ring)]:
            forum.vote(ring, post, 1)
    # The ring also mingles, and a few honest members fall for the spam.
    for member in ring:
        for post in rng.sample(posts, 5):
            forum.vote(member, post, 1)
    for spammer in (flooder, *ring):
        forum.vote(rng.choice(honest), spammer.posts.earliest("pk"), 1)
    sweep_threads()

    run = score_members()
    ranks = dict(run.contributions.values_list("member", "rank"))
    assert min(ranks[member.pk] for member in ring) > 208 / 4
    assert min(ranks[member.pk] for member in (flooder, paster, self_replier)) > 208 / 2
    assert run.unanswered[0] == flooder.pk
