from django.urls import path

from secondthought.personal_data import api, views

urlpatterns = [
    path("settings/data/", views.your_data, name="your_data"),
    path("settings/data/export/", views.export, name="export_account"),
    path("settings/data/delete/", views.delete_account, name="delete_account"),
]

api_urlpatterns = [
    path("me/export/", api.Export.as_view(), name="export_account"),
    path("me/delete/", api.Deletion.as_view(), name="delete_account"),
]
