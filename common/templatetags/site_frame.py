"""Lets a library's Django templates sit inside the site's Jinja layout."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag(takes_context=True)
def site_frame(context: template.RequestContext, content: SafeString, layout: str = "framed.jinja") -> str:
    return SafeString(render_to_string(layout, {"content": content}, context.request))
