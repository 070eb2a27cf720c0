"""Made-up content for `serve --demo`."""

from django.db import transaction
from django.utils import timezone

from accounts.actions.members import generate_password
from accounts.models import Member
from common.models import SiteSettings
from discussions.models import Post
from scoring.actions.rescoring import rescore_stale
from secondthought.demo import threads
from secondthought.demo.crowd import Crowd
from secondthought.demo.scores import score_demo
from surveys import demo as survey_demo


@transaction.atomic
def load_demo() -> str:
    """Fill an empty site. Returns a new password for its admin, so that every start can print one."""
    admin = Member.objects.filter(is_staff=True).earliest("pk")
    if not Post.objects.exists():
        SiteSettings(
            description="A made-up community. Open a topic to see what people think once they read the replies."
        ).save()
        crowd = Crowd()
        for story in threads.STORIES:
            story(crowd)
        crowd.backdate()
        rescore_stale(timezone.now())
        survey_demo.load_demo(admin)
        score_demo()
    return generate_password(admin)
