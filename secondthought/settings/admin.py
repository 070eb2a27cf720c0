"""The admin's theme. Unfold's fonts and scripts are in its package, so nothing comes from another host."""

_frame = "secondthought.dashboard.frame"

UNFOLD = {
    "SITE_TITLE": f"{_frame}.site_name",
    "SITE_HEADER": f"{_frame}.site_name",
    "SITE_ICON": f"{_frame}.logo",
    "SITE_FAVICONS": [{"rel": "icon", "href": f"{_frame}.logo"}],
    "STYLES": [f"{_frame}.styles"],
    "SIDEBAR": {"navigation": f"{_frame}.sidebar"},
    "DASHBOARD_CALLBACK": "secondthought.dashboard.page.add_dashboard",
    "COLORS": {
        # Unfold writes links in 600 on light and in 500 on dark.
        "primary": {
            "50": "#f0f9f7",
            "100": "#e3f2ef",
            "200": "#bfe5df",
            "300": "#8ed8ce",
            "400": "#5ccbbd",
            "500": "#35b5a6",
            "600": "#0b6e65",
            "700": "#0a5c55",
            "800": "#0d4944",
            "900": "#173330",
            "950": "#0c1d1b",
        },
    },
}
