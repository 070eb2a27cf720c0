import os
import subprocess
import sys

import pytest

from surveys.grouping import group, model


def by_meaning(*texts):
    warnings = []
    return set(group(texts, "meaning", warnings.append).values()), warnings


def python(code, **variables):
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_grouping_spellings_loads_nothing_heavy():
    code = """
import sys
from surveys.grouping import group
group(["1/2", "half"], "equivalent")
print({"django", "huggingface_hub", "scipy", "tokenizers"} & set(sys.modules))
"""
    assert python(code) == "set()"


def test_without_the_extra_the_warning_names_it():
    code = """
import sys
sys.modules["tokenizers"] = None
from surveys.grouping import group
group(["car", "automobile"], "meaning", print)
"""
    assert "extra is not installed" in python(code, PYTHONUTF8="1")


def test_a_cached_model_needs_no_network_and_telemetry_is_off(real_model):
    assert by_meaning("car", "automobile") == ({"automobile"}, [])
    code = """
import sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and sys.exit(event))
from surveys.grouping import group
labels = group(["car", "automobile"], "meaning")
from huggingface_hub import constants
print(labels["car"], constants.HF_HUB_DISABLE_TELEMETRY)
"""
    assert python(code, HF_HUB_DISABLE_TELEMETRY="0") == "automobile True"


def test_a_model_comes_from_the_named_folder(real_model, monkeypatch, tmp_path):
    (tmp_path / "model").symlink_to(model._download(model.ENGLISH))
    monkeypatch.setenv(model.SETTING, str(tmp_path / "model"))
    assert by_meaning("car", "automobile") == ({"automobile"}, [])
    labels, [warning] = by_meaning("汽车", "轿车")
    assert len(labels) == 2
    assert "only English" in warning


def test_a_broken_folder_is_logged_once_and_spelling_takes_over(real_model, monkeypatch, tmp_path, caplog):
    monkeypatch.setenv(model.SETTING, str(tmp_path))
    for _ in range(2):
        labels, [warning] = by_meaning("car", "cars", "automobile")
        assert labels == {"car", "automobile"}
        assert "could not be loaded" in warning
    [logged] = caplog.messages
    assert "config.json" in logged


def test_the_encoder_matches_the_onnx_export_of_the_same_model(real_model):
    vector = model.model_for(["word"]).encode(["a longer text beside it", "bar chairs are high"])[1]
    assert vector[:4] == pytest.approx([0.0285, -0.0077, -0.0125, -0.0497], abs=1e-3)
