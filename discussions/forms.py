"""The pages' forms. They only gather text: the actions check it, for pages and API alike."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from discussions import limits


class BodyField(forms.CharField):
    def __init__(self, *, rows: int, **options: Any) -> None:
        # Leading spaces start a code block.
        super().__init__(strip=False, widget=forms.Textarea({"rows": rows, "dir": "auto"}), **options)


class TagsField(forms.CharField):
    def clean(self, value: Any) -> list[str]:
        return re.findall(r"[^\s,]+", super().clean(value))


class TopicForm(forms.Form):
    title = forms.CharField(label=_("Title"), widget=forms.TextInput({"maxlength": limits.MAX_TITLE, "dir": "auto"}))
    url = forms.CharField(label=_("Link"), required=False, widget=forms.URLInput({"placeholder": "https://"}))
    body = BodyField(label=_("Text"), required=False, rows=10)
    tags = TagsField(label=_("Tags"), required=False, help_text=_("Up to five, separated by spaces or commas."))


class ReplyForm(forms.Form):
    body = BodyField(label=_("Your reply"), rows=3)


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=_("What is wrong with it?"),
        help_text=_("Only moderators see reports. If you just disagree, a reply will do more."),
        widget=forms.Textarea({"rows": 3, "maxlength": limits.MAX_REASON}),
    )


class ModerationForm(forms.Form):
    """Its action comes from the button that was pressed."""

    reason = forms.CharField(
        label=_("Reason"),
        required=False,
        help_text=_("This goes in the public log."),
        widget=forms.TextInput({"maxlength": limits.MAX_REASON}),
    )


class SanctionForm(ModerationForm):
    days = forms.IntegerField(
        label=_("Days"), required=False, initial=7, min_value=1, max_value=limits.MAX_SUSPENSION_DAYS
    )
    void_votes = forms.BooleanField(label=_("Also void all their votes. This cannot be undone."), required=False)
