import pytest


@pytest.fixture
def staff(visit, make_member):
    """A client signed in as a staff member who is no superuser."""
    return visit(make_member("staff", is_staff=True))
