import orjson
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import member_of
from accounts.models import username_key
from accounts.views.settings import changes_need_recent_sign_in, settings_page
from common.errors import InputError
from common.forms import refusals_shown_on
from secondthought.personal_data.actions import delete_member, export_member


class DeletionForm(forms.Form):
    content = forms.ChoiceField(choices=[("keep", "keep"), ("erase", "erase")])
    username = forms.CharField(
        label=_("Type your username to confirm"),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )


@require_safe
@login_required
def your_data(request: HttpRequest) -> HttpResponse:
    return settings_page(request, "data")


@require_safe
@never_cache
@login_required
def export(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    content = orjson.dumps(export_member(member), option=orjson.OPT_INDENT_2 | orjson.OPT_UTC_Z)
    disposition = content_disposition_header(True, f"{member.username}.json")
    return HttpResponse(content, content_type="application/json", headers={"Content-Disposition": disposition})


@login_required
@changes_need_recent_sign_in
def delete_account(request: HttpRequest) -> HttpResponse:
    member, form = member_of(request), DeletionForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            if username_key(form.cleaned_data["username"]) != member.username_key:
                raise InputError(_("That is not your username."))
            delete_member(member, erase=form.cleaned_data["content"] == "erase")
            logout(request)
            messages.success(request, _("Your account has been deleted."))
            return redirect("feed")
    return settings_page(request, "delete", form=form)
