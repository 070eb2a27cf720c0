from django.urls import include, path

from surveys.views import groups, imports, phones, questions, results, running, surveys

survey = [
    path("", surveys.detail, name="survey"),
    path("settings/", surveys.settings, name="survey_settings"),
    path("co-teachers/", surveys.add_co_teacher, name="survey_add_co_teacher"),
    path("co-teachers/<str:username>/remove/", surveys.remove_co_teacher, name="survey_remove_co_teacher"),
    path("copy/", surveys.copy, name="survey_copy"),
    path("delete/", surveys.delete, name="survey_delete"),
    path("questions/new/", questions.new, name="question_new"),
    path("puzzles/", questions.add_puzzle, name="survey_add_puzzle"),
    path("projector/", running.projector, name="projector"),
    path("state/", running.set_state, name="survey_state"),
    path("current/", running.show_question, name="survey_current"),
    path("reset/", running.reset, name="survey_reset"),
    path("results/", results.summary, name="survey_results"),
    path("export/<str:name>", results.export, name="survey_export"),
]

question = [
    path("", results.result, name="question_result"),
    path("responses/", results.responses, name="question_responses"),
    path("<slug:name>.svg", results.chart, name="question_chart"),
    path("discuss/", results.discuss, name="question_discuss"),
    path("edit/", questions.edit, name="question_edit"),
    path("move/", questions.move, name="question_move"),
    path("delete/", questions.delete, name="question_delete"),
    path("picture/", questions.picture, name="question_picture"),
    path("stage/", running.set_stage, name="question_stage"),
    path("groups/", groups.board, name="question_groups"),
    path("suggestions/", groups.suggestions, name="question_suggestions"),
]

urlpatterns = [
    path("join/<slug:key>/pulse/", phones.pulse, name="phone_pulse"),
    path("join/<slug:key>/", phones.phone, name="phone"),
    path("join/<slug:key>/answer/", phones.answer, name="phone_answer"),
    path("join/<slug:key>/pictures/<id:question_id>/", phones.picture, name="phone_picture"),
    path("join/", phones.enter_code, name="join"),
    path("surveys/", surveys.survey_list, name="surveys"),
    path("surveys/new/", surveys.new, name="survey_new"),
    path("surveys/import/", imports.upload, name="survey_import"),
    path("surveys/figures/<slug:key>.svg", results.figure, name="survey_figure"),
    path("surveys/<id:survey_id>/", include(survey)),
    path("surveys/questions/<id:question_id>/", include(question)),
]
