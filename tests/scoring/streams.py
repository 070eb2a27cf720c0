"""Random vote streams, and their tallies counted the slow and obvious way."""

from hypothesis import strategies as st


@st.composite
def streams(draw, max_events=40):
    """Events (user, post, parent, vote). A post opens with its author's upvote, and ids follow the order of posting."""
    parents, events = {}, []
    for user, choice, vote, is_new in draw(
        st.lists(
            st.tuples(st.integers(0, 3), st.integers(0, 9), st.sampled_from([1, -1, 0]), st.integers(0, 3)),
            min_size=8,
            max_size=max_events,
        )
    ):
        # Counting back from the newest post favours deep threads.
        post = max(len(parents) - choice % 4, 1) if parents else None
        if is_new == 0 or not parents:
            parents[len(parents) + 1] = None if choice == 9 else post
            post, vote = len(parents), 1
        events.append((f"u{user}", post, parents[post], vote))
    return events


def expected_tallies(events, method):
    """{(target, reply): (informed upvotes, informed votes, uninformed upvotes, uninformed votes)}."""
    parents = {post: parent for _, post, parent, _ in events}
    users = {user for user, *_ in events}

    def lineage(post):
        return [post, *lineage(parents[post])] if post in parents else []

    def vote(user, post, before):
        return next((value for who, where, _, value in reversed(events[:before]) if (who, where) == (user, post)), 0)

    def considers(user, post, before):
        return any(vote(user, other, before) for other in parents if post in lineage(other))

    def earlier(user, target, reply):
        if method == 2:
            return vote(user, target, max(at for at in range(len(events)) if not considers(user, reply, at)))
        posted = [post for _, post, _, _ in events].index(reply)
        return vote(user, target, posted) if method == 3 else 0

    tallies, end = {}, len(events)
    for reply in parents:
        for target in lineage(reply)[1:]:
            pool = [user for user in users if vote(user, target, end) and considers(user, parents[reply], end)]
            readers = [user for user in pool if considers(user, reply, end)]
            informed = [vote(user, target, end) for user in readers]
            others = [earlier(user, target, reply) if user in readers else vote(user, target, end) for user in pool]
            if informed:
                tallies[target, reply] = (
                    informed.count(1),
                    len(informed),
                    others.count(1),
                    len(others) - others.count(0),
                )
    return tallies


def tallies_in(effects):
    return {pair: (e["p_count"], e["p_size"], e["q_count"], e["q_size"]) for pair, e in effects.items()}
