"""Who is calling. Every request asks, and the ORM would take longer to write the query than the database to answer."""

from accounts.models import Member, digest_of
from common import sql
from common.columns import Columns

MEMBER = Columns(Member, "member")
BY_ID = f"SELECT {MEMBER} FROM accounts_member member WHERE id = %s AND is_active"
BY_TOKEN = f"""
    SELECT {MEMBER} FROM accounts_member member WHERE id = (SELECT member_id FROM accounts_apitoken WHERE digest = %s)
"""


def active_member(member_id: int) -> Member | None:
    row = sql.fetch_one(BY_ID, [member_id])
    return MEMBER.load(row) if row else None


def member_with_token(token: str) -> Member | None:
    row = sql.fetch_one(BY_TOKEN, [digest_of(token)])
    return MEMBER.load(row) if row else None
