import hashlib
import unicodedata
from collections.abc import Callable
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import MinLengthValidator, RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_USERNAME = 30
USERNAME_VALIDATORS: list[Callable[[str], None]] = [
    MinLengthValidator(2),
    RegexValidator(
        r"\A\w(?:[\w.-]*\w)?\Z",
        _("A username has letters, digits and underscores, with dots or hyphens only between them."),
    ),
]


def username_key(username: str) -> str:
    """Names that differ only in case are one name. SQLite folds only ASCII, so this is done here."""
    return unicodedata.normalize("NFKC", username).casefold()


def digest_of(secret: str) -> str:
    """What is stored of a token or an invitation. Both are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


class MemberManager(UserManager["Member"]):
    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.get(username_key=username_key(username or ""))


class Member(AbstractUser):
    class Role(models.TextChoices):
        MEMBER = "member", _("Member")
        MODERATOR = "moderator", _("Moderator")
        ADMIN = "admin", _("Admin")

    first_name = last_name = None  # type: ignore[assignment]

    username = models.CharField(_("username"), max_length=MAX_USERNAME, unique=True, validators=USERNAME_VALIDATORS)
    username_key = models.CharField(max_length=4 * MAX_USERNAME, unique=True, editable=False)
    bio = models.CharField(_("about"), max_length=500, blank=True)
    is_moderator = models.BooleanField(_("moderator"), default=False)
    wants_email = models.BooleanField(_("send notifications by email"), default=False)
    on_leaderboard = models.BooleanField(_("appear on the leaderboard"), default=True)

    # A suspended member can read and sign in. A banned or deleted one is also inactive, and cannot sign in.
    suspended_until = models.DateTimeField(null=True, blank=True)
    banned_at = models.DateTimeField(null=True, blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[MemberManager] = MemberManager()

    REQUIRED_FIELDS = []

    class Meta:
        verbose_name = _("member")
        indexes = [
            models.Index(fields=["email"], name="member_by_email"),
            # Each holds the few rows that the admin's filters look for.
            models.Index(fields=["id"], name="admins", condition=models.Q(is_staff=True)),
            models.Index(fields=["id"], name="moderators", condition=models.Q(is_moderator=True)),
            models.Index(fields=["id"], name="suspended_members", condition=models.Q(suspended_until__isnull=False)),
            models.Index(fields=["id"], name="inactive_members", condition=models.Q(is_active=False)),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = username_key(self.username)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name

    @property
    def public_bio(self) -> str:
        return "" if self.banned_at else self.bio

    @property
    def role(self) -> Role:
        if self.is_staff:
            return self.Role.ADMIN
        return self.Role.MODERATOR if self.is_moderator else self.Role.MEMBER

    @property
    def can_moderate(self) -> bool:
        return self.is_moderator or self.is_staff

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()


class ApiToken(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("API token")

    def __str__(self) -> str:
        return self.name


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        return self.filter(invitee=None, expires_at__gt=timezone.now(), inviter__is_active=True)


class Invitation(models.Model):
    """Lets one person sign up. Revoking it deletes it."""

    class State(models.TextChoices):
        OPEN = "open", _("Open")
        USED = "used", _("Used")
        EXPIRED = "expired", _("Expired")

    inviter = models.ForeignKey(Member, models.CASCADE, related_name="invitations", verbose_name=_("made by"))
    invitee = models.OneToOneField(
        Member, models.CASCADE, null=True, blank=True, related_name="invitation", verbose_name=_("used by")
    )
    note = models.CharField(_("note"), max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    class Meta:
        verbose_name = _("invitation")

    def __str__(self) -> str:
        return _("Invitation %(number)s") % {"number": self.pk}

    @property
    def state(self) -> State:
        if self.invitee_id:
            return self.State.USED
        return self.State.OPEN if self.expires_at > timezone.now() else self.State.EXPIRED

    @property
    def invitee_name(self) -> str | None:
        return self.invitee.username if self.invitee and not self.invitee.deleted_at else None
