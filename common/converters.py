from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """`<id:name>`: a number that fits a database key."""

    regex = "[0-9]{1,15}"
