"""Checks an uploaded picture and draws it afresh, so that only its pixels are kept: no script, no camera's location."""

import io
import re
from typing import IO, TYPE_CHECKING

from django.utils.translation import gettext as _

from common.errors import InputError
from surveys import limits

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
SMOOTH_MODES = ("RGB", "L")  # these scale well as they are
ROUGH_SIDE = 3_840  # others are thinned out to this first, which spares full-size copies
JPEG_SCAN = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e]")
MAX_JPEG_SCANS = 100  # each is a pass over the whole picture; cameras write about ten


def redraw(upload: IO[bytes]) -> bytes:
    """As WebP, the right way up, and on white, so that black line art can be seen on a dark page."""
    from PIL import Image  # seldom needed, so web processes do not carry it from the start

    data = upload.read(limits.MAX_PICTURE_MEGABYTES * 2**20 + 1)
    if len(data) > limits.MAX_PICTURE_MEGABYTES * 2**20:
        raise InputError(_("The picture is larger than %(limit)d MB.") % {"limit": limits.MAX_PICTURE_MEGABYTES})
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as original:
            _check_size(original)
            if len(JPEG_SCAN.findall(data)) > MAX_JPEG_SCANS:
                raise ValueError("too many scans")
            picture = _scaled(original)
    except Image.DecompressionBombError:
        raise _too_many_pixels(limits.MAX_PICTURE_MEGAPIXELS) from None
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(_("The file is not a PNG, JPEG, WebP or GIF picture, or it is damaged.")) from error
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    output = io.BytesIO()
    paper.save(output, "WEBP", quality=88, method=2)
    return output.getvalue()


def _check_size(picture: "Picture") -> None:
    megapixels = limits.MAX_WEBP_MEGAPIXELS if picture.format == "WEBP" else limits.MAX_PICTURE_MEGAPIXELS
    if picture.width * picture.height > megapixels * 10**6:
        raise _too_many_pixels(megapixels)
    if max(picture.size) > limits.MAX_PICTURE_SIDE:
        message = _("The picture has a side of more than %(limit)s pixels.")
        raise InputError(message % {"limit": f"{limits.MAX_PICTURE_SIDE:,}"})


def _too_many_pixels(megapixels: int) -> InputError:
    return InputError(_("The picture has more than %(limit)d megapixels.") % {"limit": megapixels})


def _scaled(picture: "Picture") -> "Picture":
    from PIL import Image, ImageOps

    size = limits.PICTURE_SIDE, limits.PICTURE_SIDE
    if picture.mode in SMOOTH_MODES:
        picture.thumbnail(size)
    else:
        picture.thumbnail((ROUGH_SIDE, ROUGH_SIDE), Image.Resampling.NEAREST, reducing_gap=1)
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":
        # Converting would clip sixteen bits of grey to eight, and leave all but black white.
        picture = picture.point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail(size)
    return picture
