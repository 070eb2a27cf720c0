from tests.faults.load import Load
from tests.faults.stacks import wait_until


def vote_on_one_chain_through_a_ban(stack):
    with Load(stack, voters=32) as load:
        load.go_on()
        banned = load.voters[-1]
        wait_until(lambda: any(value for _post, value in load.votes[banned]), "there are votes to void")
        stack.call("POST", f"/members/{banned}/moderate/", {"action": "ban", "reason": "Spam", "void_votes": True})
        wait_until(lambda: not stack.query("SELECT 1 FROM discussions_pendingvoiding"), "the votes are voided")
        load.go_on()
    assert load.failures == []
    assert load.banned == {banned}
    member = f"SELECT id FROM accounts_member WHERE username = '{banned}'"
    assert stack.query(f"SELECT DISTINCT value FROM discussions_vote WHERE member_id = ({member})") == [(0,)]
