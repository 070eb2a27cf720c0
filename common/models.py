import secrets
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _


def new_revision() -> int:
    return secrets.randbits(62)


class SiteSettings(models.Model):
    """The one row of choices that an admin can change without a restart. Read it through `common.site`."""

    class SignUp(models.TextChoices):
        OPEN = "open", _("Anyone")
        INVITATION = "invitation", _("People with an invitation")
        CLOSED = "closed", _("Nobody")

    class CountingMethod(models.IntegerChoices):
        STANDING_ONLY = 1, _("Method 1: standing votes only")
        WITH_EARLIER = 3, _("Method 3: also the votes held when the reply was posted")

    class Estimator(models.TextChoices):
        ADJUSTED = "adjusted", _("Adjusted: corrects for who chose to read a reply")
        CLASSIC = "classic", _("Classic: the published formula")

    class ContributionFormula(models.TextChoices):
        GUARDED = "guarded", _("Guarded: resists flooding and vote rings")
        PLAIN = "plain", _("Plain: the published formula")

    name = models.CharField(_("name"), max_length=60, default="Second Thought")
    description = models.CharField(_("description"), max_length=200, blank=True)
    sign_up = models.CharField(_("who may sign up"), max_length=12, choices=SignUp, default=SignUp.OPEN)
    is_private = models.BooleanField(_("private"), default=False, help_text=_("Only members can read the site."))

    counting_method = models.PositiveSmallIntegerField(
        _("counting method"), choices=CountingMethod, default=CountingMethod.WITH_EARLIER
    )
    estimator = models.CharField(_("estimator"), max_length=12, choices=Estimator, default=Estimator.ADJUSTED)
    min_informed_voters = models.PositiveSmallIntegerField(
        _("voters needed before a reply counts"),
        default=5,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text=_("Below 5, readers may be able to work out who voted how."),
    )

    has_leaderboard = models.BooleanField(_("show the leaderboard"), default=True)
    contribution_formula = models.CharField(
        _("contribution formula"), max_length=12, choices=ContributionFormula, default=ContributionFormula.GUARDED
    )
    period_days = models.PositiveSmallIntegerField(
        _("days in a period"), default=14, validators=[MinValueValidator(1), MaxValueValidator(365)]
    )
    period_count = models.PositiveSmallIntegerField(
        _("number of periods"), default=2, validators=[MinValueValidator(1), MaxValueValidator(6)]
    )

    # Replaced whenever every process must drop what it has cached.
    revision = models.BigIntegerField(default=new_revision, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        self.pk, self.revision = 1, new_revision()
        super().save(*args, **kwargs)


class RateCounter(models.Model):
    key = models.CharField(max_length=200, primary_key=True)
    used = models.PositiveIntegerField()
    resets_at = models.BigIntegerField(help_text="Seconds since 1970.")

    def __str__(self) -> str:
        return self.key


class TaskRun(models.Model):
    """The latest run of each background task."""

    name = models.CharField(max_length=200, primary_key=True)
    finished_at = models.DateTimeField()
    succeeded = models.BooleanField()

    def __str__(self) -> str:
        return self.name
