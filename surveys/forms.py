"""The forms give the pages their fields. The actions check what is typed, for the API too."""

from django import forms
from django.utils.translation import gettext_lazy as _

from common.tables.limits import MAX_COLUMNS
from surveys import limits
from surveys.models import Algorithm


class NewSurveyForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=limits.MAX_TITLE)


class SettingsForm(NewSurveyForm):
    is_paced = forms.BooleanField(
        label=_("I set the pace"),
        required=False,
        help_text=_("Phones show the question that is on the projector. Otherwise students go at their own speed."),
    )
    requires_sign_in = forms.BooleanField(
        label=_("Students must sign in"),
        required=False,
        help_text=_("You then see who answered what. Otherwise responses are anonymous."),
    )
    algorithm = forms.ChoiceField(label=_("Ranking"), choices=Algorithm)


class CoTeacherForm(forms.Form):
    username = forms.CharField(label=_("Username"), widget=forms.TextInput({"autocomplete": "off"}))


class QuestionForm(forms.Form):
    prompt = forms.CharField(
        label=_("Question"),
        max_length=limits.MAX_PROMPT,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Markdown works. Say what form the answer should take, such as a whole number or a few words."),
    )
    right_answer = forms.CharField(
        label=_("Right answer"),
        max_length=limits.MAX_ANSWER,
        required=False,
        help_text=_("Students see it after the reveal. It has no part in the ranking."),
    )
    picture = forms.FileField(
        label=_("Picture"), required=False, widget=forms.FileInput({"accept": ".png,.jpg,.jpeg,.webp,.gif"})
    )
    picture_alt = forms.CharField(
        label=_("What the picture shows"),
        max_length=limits.MAX_PICTURE_ALT,
        required=False,
        help_text=_("For students who cannot see it."),
    )
    remove_picture = forms.BooleanField(label=_("Remove the picture"), required=False)


class ImportForm(forms.Form):
    file = forms.FileField(label=_("CSV or xlsx file"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}))
    title = forms.CharField(
        label=_("Title"), max_length=limits.MAX_TITLE, required=False, help_text=_("Otherwise the file’s name.")
    )
    skip_columns = forms.IntegerField(
        label=_("Columns before the first answer"),
        min_value=0,
        max_value=MAX_COLUMNS,
        required=False,
        help_text=_("Such as the time and a name. Set it only if the preview has this wrong."),
    )
