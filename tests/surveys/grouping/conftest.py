import pytest

from surveys.grouping import model


@pytest.fixture(autouse=True)
def _default_model(monkeypatch):
    monkeypatch.delenv(model.SETTING, raising=False)
    monkeypatch.setattr(model, "_retry_at", {})


@pytest.fixture
def no_model(monkeypatch):
    monkeypatch.setenv(model.SETTING, "off")


@pytest.fixture
def real_model():
    """The models are downloaded on first use, as they are for users."""
    pytest.importorskip("tokenizers", reason="needs the meaning extra")
