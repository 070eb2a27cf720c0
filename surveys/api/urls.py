from django.urls import include, path

from surveys.api import groups, imports, questions, results, students, surveys

survey = [
    path("", surveys.SurveyDetail.as_view(), name="survey"),
    path("copy/", surveys.SurveyCopy.as_view(), name="survey_copy"),
    path("co-teachers/<str:username>/", surveys.CoTeacher.as_view(), name="survey_co_teacher"),
    path("state/", surveys.SurveyState.as_view(), name="survey_state"),
    path("current/", surveys.CurrentQuestion.as_view(), name="survey_current"),
    path("reset/", surveys.SurveyReset.as_view(), name="survey_reset"),
    path("questions/", questions.QuestionList.as_view(), name="survey_questions"),
    path("puzzles/", questions.PuzzleQuestion.as_view(), name="survey_add_puzzle"),
    path("results/", results.SurveyResults.as_view(), name="survey_results"),
    path("export/<str:name>", results.SurveyExport.as_view(), name="survey_export"),
]

question = [
    path("", questions.QuestionDetail.as_view(), name="question"),
    path("position/", questions.QuestionPosition.as_view(), name="question_position"),
    path("stage/", questions.QuestionStage.as_view(), name="question_stage"),
    path("picture/", questions.QuestionPicture.as_view(), name="question_picture"),
    path("responses/", results.ResponseList.as_view(), name="question_responses"),
    path("result/", results.QuestionResult.as_view(), name="question_result"),
    path("charts/<slug:name>/", results.QuestionChart.as_view(), name="question_chart"),
    path("topic/", results.QuestionTopic.as_view(), name="question_topic"),
    path("groups/", groups.QuestionGroups.as_view(), name="question_groups"),
]

joined = [
    path("", students.JoinedSurvey.as_view(), name="join_survey"),
    path("version/", students.SurveyVersion.as_view(), name="join_version"),
    path("questions/<id:question_id>/response/", students.OwnResponse.as_view(), name="join_response"),
    path("questions/<id:question_id>/picture/", students.ShownPicture.as_view(), name="join_picture"),
]

urlpatterns = [
    path("join/", students.Join.as_view(), name="join"),
    path("join/<slug:key>/", include(joined)),
    path("surveys/", surveys.SurveyList.as_view(), name="surveys"),
    path("surveys/puzzles/", questions.PuzzleBank.as_view(), name="puzzles"),
    path("surveys/import/", imports.SurveyImport.as_view(), name="survey_import"),
    path("surveys/import/preview/", imports.ImportPreview.as_view(), name="survey_import_preview"),
    path("surveys/<id:survey_id>/", include(survey)),
    path("questions/<id:question_id>/", include(question)),
]
