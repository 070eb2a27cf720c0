"""Checks an uploaded picture and draws it afresh, so that only its pixels are kept: no script, no camera's location."""

import io
from typing import IO

from django.utils.translation import gettext as _

from common.errors import InputError
from surveys.limits import MAX_PICTURE_MEGABYTES, MAX_PICTURE_MEGAPIXELS, PICTURE_SIDE

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
SMOOTH_MODES = ("RGB", "RGBA", "L")  # these scale well as they are, which spares full-size copies


def redraw(upload: IO[bytes]) -> bytes:
    """As WebP, the right way up, and on white, so that black line art can be seen on a dark page."""
    from PIL import Image, ImageOps  # seldom needed, so web processes do not carry it from the start

    data = upload.read(MAX_PICTURE_MEGABYTES * 2**20 + 1)
    if len(data) > MAX_PICTURE_MEGABYTES * 2**20:
        raise InputError(_("The picture is larger than %(limit)d MB.") % {"limit": MAX_PICTURE_MEGABYTES})
    too_large = InputError(_("The picture has more than %(limit)d megapixels.") % {"limit": MAX_PICTURE_MEGAPIXELS})
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as original:
            if original.width * original.height > MAX_PICTURE_MEGAPIXELS * 10**6:
                raise too_large
            if original.mode in SMOOTH_MODES:
                original.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
            picture = ImageOps.exif_transpose(original).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(_("The file is not a PNG, JPEG, WebP or GIF picture, or it is damaged.")) from error
    picture.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    output = io.BytesIO()
    paper.save(output, "WEBP", quality=88, method=2)
    return output.getvalue()
