import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from common.markdown import excerpt
from common.models import new_revision
from discussions.models import Post
from surveys import limits

# No look-alikes, and no vowels to spell a word with.
CODE_SIGNS = "BCDFGHJKMNPQRSTVWXYZ23456789"
CODE_LENGTH = 6


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_SIGNS)


def new_key() -> str:
    return secrets.token_urlsafe(12)


def new_revisions() -> dict[str, int]:
    """The update for a question whose responses have changed."""
    return dict.fromkeys(["revision", "responses_revision"], new_revision())


class State(models.TextChoices):
    DRAFT = "draft", _("Draft")
    OPEN = "open", _("Open")
    CLOSED = "closed", _("Closed")
    REVEALED = "revealed", _("Revealed")


class Stage(models.TextChoices):
    ANSWERING = "answering", _("Taking answers")
    CLOSED = "closed", _("Closed")
    MAJORITY = "majority", _("Majority shown")
    REVEALED = "revealed", _("Revealed")


class Algorithm(models.TextChoices):
    DEFAULT = "default", _("One answer on each rung")
    VARIANT = "variant", _("Answers may share a rung")


class Survey(models.Model):
    """Once it has left the draft, its state follows from the stages of its questions."""

    owner = models.ForeignKey(Member, models.CASCADE, related_name="surveys")
    co_teachers = models.ManyToManyField(Member, related_name="co_taught_surveys", blank=True)
    title = models.CharField(_("title"), max_length=limits.MAX_TITLE)
    is_paced = models.BooleanField(_("the teacher sets the pace"), default=True)
    requires_sign_in = models.BooleanField(_("students must sign in"), default=False)
    algorithm = models.CharField(_("ranking"), max_length=10, choices=Algorithm, default=Algorithm.DEFAULT)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    # The code is short enough to guess, so trying codes is limited. It leads to the key, which is not.
    code = models.CharField(_("join code"), max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)

    state = models.CharField(_("state"), max_length=10, choices=State, default=State.DRAFT, editable=False)
    current = models.ForeignKey("Question", models.SET_NULL, null=True, editable=False, related_name="+")
    # Goes up whenever phones and the projector have something new to show.
    version = models.PositiveBigIntegerField(default=1, editable=False)

    class Meta:
        verbose_name = _("survey")
        indexes = [models.Index(fields=["state", "-id"], name="survey_by_state")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("survey", args=[self.pk])

    @property
    def is_at_own_speed(self) -> bool:
        """Whether students now choose their question, rather than following the teacher."""
        return self.state == State.OPEN and not self.is_paced

    @property
    def spaced_code(self) -> str:
        return f"{self.code[: CODE_LENGTH // 2]} {self.code[CODE_LENGTH // 2 :]}"


class Question(models.Model):
    survey = models.ForeignKey(Survey, models.CASCADE, related_name="questions")
    position = models.PositiveSmallIntegerField(editable=False, help_text="From 1, with no gaps.")
    prompt = models.TextField(_("question"))
    prompt_html = models.TextField(editable=False)
    right_answer = models.CharField(_("right answer"), max_length=limits.MAX_ANSWER, blank=True)
    picture_alt = models.CharField(_("what the picture shows"), max_length=limits.MAX_PICTURE_ALT, blank=True)
    # Empty without a picture. It is part of the picture's address, so browsers can keep the picture.
    picture_digest = models.CharField(max_length=16, blank=True, editable=False)
    stage = models.CharField(_("stage"), max_length=10, choices=Stage, default=Stage.ANSWERING, editable=False)
    # Replaced whenever a response or a group changes. What is worked out from them is kept under it.
    revision = models.BigIntegerField(default=new_revision, editable=False)
    # Replaced only when a response changes.
    responses_revision = models.BigIntegerField(default=new_revision, editable=False)

    class Meta:
        verbose_name = _("question")
        ordering = ["position"]

    def __str__(self) -> str:
        return excerpt(self.prompt_html, 100)

    def get_absolute_url(self) -> str:
        return reverse("question_result", args=[self.pk])

    def neighbours(self) -> "models.QuerySet[Question]":
        return self.survey.questions.filter(position__in=[self.position - 1, self.position + 1])

    def mark_regrouped(self) -> None:
        self.revision = new_revision()
        self.save(update_fields=["revision"])

    @property
    def takes_answers(self) -> bool:
        return self.stage == Stage.ANSWERING and self.is_visible

    @property
    def shows_counts(self) -> bool:
        return self.stage in (Stage.MAJORITY, Stage.REVEALED)

    @property
    def is_visible(self) -> bool:
        """Whether students may read it."""
        survey = self.survey
        return survey.state != State.DRAFT and (
            not survey.is_paced or survey.current_id == self.pk or self.shows_counts
        )


class Picture(models.Model):
    """In the database, so that a backup holds it."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="picture")
    webp = models.BinaryField()

    class Meta:
        verbose_name = _("picture")

    def __str__(self) -> str:
        return str(self.question)


class Response(models.Model):
    """What one participant typed for one question. Grouping never changes it."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="responses", db_index=False)
    participant = models.CharField(max_length=40, editable=False, help_text="The same throughout one survey.")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, editable=False, related_name="survey_responses")
    name = models.CharField(_("name"), max_length=200, blank=True, help_text=_("Empty for an anonymous response."))
    answer = models.TextField(_("answer"), blank=True, help_text=_("Empty for “I don’t know”."))
    predictions = models.JSONField(_("predictions"), default=list, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("response")
        constraints = [models.UniqueConstraint(fields=["question", "participant"], name="one_response_each")]

    def __str__(self) -> str:
        return self.answer or str(_("I don’t know"))


class GroupingStep(models.Model):
    """All the groups that teachers had settled after one edit. The newest step holds; undo deletes it."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="grouping_steps")
    description = models.CharField(_("description"), max_length=200, help_text="Empty where it is too old to undo.")
    groups = models.JSONField(help_text="A list of `surveys.board.Settled`.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("grouping step")

    def __str__(self) -> str:
        return self.description


class Suggestions(models.Model):
    """The groups that may mean the same, as the worker last found them."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="suggestions")
    merges = models.JSONField(default=list, help_text="A list of lists of labels.")
    warning = models.CharField(max_length=300, blank=True, help_text="Why they come from spelling alone, if they do.")
    revision = models.BigIntegerField(null=True, help_text="The question's, when they were found.")
    wanted_at = models.DateTimeField(null=True, db_index=True, help_text="Set while the worker owes new ones.")

    class Meta:
        verbose_name = verbose_name_plural = _("suggestions")

    def __str__(self) -> str:
        return str(self.question)


class StoredResult(models.Model):
    """A question's result as the worker last found it. It counts only while its three sources are the question's.

    A change to how answers are grouped or ranked needs a migration that empties this table.
    """

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="stored_result")
    revision = models.BigIntegerField()
    algorithm = models.CharField(max_length=10, choices=Algorithm)
    right_answer = models.CharField(max_length=limits.MAX_ANSWER, blank=True)
    json = models.TextField(help_text="As text, since PostgreSQL's JSON type would reorder the keys.")

    def __str__(self) -> str:
        return str(self.question)


class Figure(models.Model):
    """A chart as it was published in a forum topic. It outlives its survey, and shows for as long as the topic does."""

    key = models.CharField(max_length=16, unique=True, editable=False)
    topic = models.OneToOneField(Post, models.CASCADE, related_name="+")
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="figures")
    svg = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("published chart")

    def __str__(self) -> str:
        return self.key
