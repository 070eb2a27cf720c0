import io

import pytest
from PIL import Image

from common.errors import InputError
from surveys.pictures import redraw


def saved(mode, size, kind, colour=0, **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def with_many_scans():
    data = saved("L", (8, 8), "JPEG", progressive=True)
    return data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 100 + data[-2:]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved("1", (1, 20_001), "PNG"), "more than 20,000 pixels"),
        (lambda: saved("L", (4_001, 4_000), "WEBP", lossless=True, method=0), "more than 16 megapixels"),
        (with_many_scans, "damaged"),
    ],
)
def test_a_small_file_that_would_be_costly_to_draw_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        redraw(io.BytesIO(make()))


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("I;16", 2**15, 128), ("LA", (0, 0), 255), ("RGBA", (0, 0, 0, 128), 127), ("1", 0, 0)]
)
def test_a_large_picture_keeps_its_shape_and_shade(mode, colour, grey):
    drawn = Image.open(io.BytesIO(redraw(io.BytesIO(saved(mode, (8_000, 100), "PNG", colour)))))
    assert drawn.size == (1_600, 20)
    assert drawn.convert("L").getpixel((9, 9)) == pytest.approx(grey, abs=3)
