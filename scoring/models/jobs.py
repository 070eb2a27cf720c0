from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member


class Job(models.Model):
    """Long work that an admin asked for, and how it turned out."""

    class Kind(models.TextChoices):
        RESCORE = "rescore", _("Rescore everything")
        CONTRIBUTORS = "contributors", _("Recompute contributors")
        CHECK = "check", _("Check the tallies")
        REPAIR = "repair", _("Repair the tallies")

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    kind = models.CharField(_("job"), max_length=12, choices=Kind)
    state = models.CharField(_("state"), max_length=12, choices=State, default=State.WAITING)
    outcome = models.CharField(_("outcome"), max_length=200, blank=True)
    requested_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    requested_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now, help_text="A running job keeps this fresh.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind"], condition=Q(state="waiting"), name="one_waiting_job"),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()
