from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.access import member_of
from common.forms import refusals_shown_on
from common.pages import is_htmx
from surveys.actions.imports import import_survey, preview_import
from surveys.forms import ImportForm


@login_required
@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    """The browser sends the file once for the preview and again to import it, so nothing is kept in between."""
    form, preview = ImportForm(request.POST or None, request.FILES or None), None
    if form.is_valid():
        file, title, skip_columns = (form.cleaned_data[name] for name in ("file", "title", "skip_columns"))
        with refusals_shown_on(form):
            if "import" in request.POST:
                survey = import_survey(member_of(request), file, file.name, title, skip_columns)
                return redirect("survey_results", survey.pk)
            preview = preview_import(member_of(request), file, file.name, skip_columns)
    template = "surveys/_preview.jinja" if is_htmx(request) else "surveys/import.jinja"
    return render(request, template, {"form": form, "preview": preview})
