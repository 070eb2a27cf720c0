from django.urls import path

from discussions.api import lists, moderation, notifications, posts

urlpatterns = [
    path("posts/<id:post_id>/vote/", posts.Vote.as_view(), name="vote"),
    path("posts/", posts.Posts.as_view(), name="posts"),
    path("posts/<id:post_id>/", posts.OnePost.as_view(), name="post"),
    path("posts/<id:post_id>/thread/", posts.Thread.as_view(), name="thread"),
    path("posts/<id:post_id>/revisions/", posts.Revisions.as_view(), name="revisions"),
    path("posts/<id:post_id>/bookmark/", posts.Bookmark.as_view(), name="bookmark"),
    path("posts/<id:post_id>/report/", moderation.ReportPost.as_view(), name="report"),
    path("posts/<id:post_id>/moderate/", moderation.ModeratePost.as_view(), name="moderate_post"),
    path("preview/", posts.Preview.as_view(), name="preview"),
    path("search/", lists.Search.as_view(), name="search"),
    path("tags/", lists.Tags.as_view(), name="tags"),
    path("bookmarks/", lists.Bookmarks.as_view(), name="bookmarks"),
    path("members/<str:username>/", lists.OneMember.as_view(), name="member"),
    path("members/<str:username>/posts/", lists.MemberPosts.as_view(), name="member_posts"),
    path("members/<str:username>/moderate/", moderation.ModerateMember.as_view(), name="moderate_member"),
    path("notifications/", notifications.Notifications.as_view(), name="notifications"),
    path("notifications/unread/", notifications.Unread.as_view(), name="unread"),
    path("moderation/reports/", moderation.Queue.as_view(), name="moderation_queue"),
    path("moderation/log/", moderation.Log.as_view(), name="moderation_log"),
]
