import pytest
from playwright.sync_api import expect

from accounts.actions.joining import invite
from accounts.actions.passwords import password_link
from tests.accounts.conftest import code_for, link_in
from tests.accounts.provider import running_provider
from tests.conftest import PASSWORD


@pytest.fixture(params=[{}, {"phone": True, "color_scheme": "dark"}], ids=["wide-light", "phone-dark"])
def page(request, browse):
    return browse(**request.param)


@pytest.fixture
def arrive(page, assert_accessible):
    def at(heading):
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        assert page.title().startswith(heading)
        assert_accessible(page)

    return at


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name).click()


def test_an_account_from_sign_up_to_deletion(page, arrive, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    page.goto("/accounts/signup/")
    arrive("Sign up")
    page.get_by_label("Username").focus()
    for text in ("Zoë", "zoe@example.org", PASSWORD):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("is on its way")).to_be_visible()
    page.goto(link_in(mailoutbox[0].body))
    arrive("Confirm your email address")
    press(page, "Yes, confirm it")
    page.get_by_label("New address").fill("zoe.quill@example.org")
    press(page, "Save address")
    arrive("Email")

    for link, heading in (("Profile", "Profile"), ("Password", "Password"), ("Two-factor", "Two-factor sign-in")):
        page.get_by_label("Settings").get_by_role("link", name=link).click()
        arrive(heading)
    follow(page, "Set up")
    arrive("Set up two-factor sign-in")
    secret = page.locator("code").inner_text()
    page.get_by_label("Authenticator code").fill(code_for(secret))
    press(page, "Turn on")
    arrive("Recovery codes")
    follow(page, "Make new codes")
    arrive("Make new recovery codes?")
    follow(page, "Cancel")
    follow(page, "Turn off")
    arrive("Turn off two-factor sign-in?")

    page.goto("/accounts/logout/")
    arrive("Sign out")
    press(page, "Sign out")
    page.goto("/settings/tokens/")
    page.get_by_label("Username or email").fill("ZOË")
    page.get_by_label("Password").fill("wrong")
    press(page, "Sign in")
    arrive("Sign in")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    arrive("Enter your code")
    page.get_by_label("Code").fill(code_for(secret))
    press(page, "Sign in")
    page.goto("/accounts/2fa/reauthenticate/")
    arrive("Confirm that it is you")
    page.go_back()

    page.get_by_label("Name").fill("Digest bot")
    press(page, "Make a token")
    press(page, "Copy")
    arrive("API tokens")
    press(page, "Revoke Digest bot")
    expect(page.get_by_text("No tokens")).to_be_visible()

    follow(page, "Your data")
    arrive("Your data")
    with page.expect_download() as download:
        follow(page, "Download my data")
    assert "zoe@example.org" in download.value.path().read_text()
    follow(page, "Delete my account")
    arrive("Delete your account?")
    page.get_by_label("Erase it").check()
    page.get_by_label("Type your username").fill("zoë")
    press(page, "Delete my account")
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()


def test_an_invited_newcomer_joins_by_single_sign_on(page, arrive, moderator, configure, settings, monkeypatch):
    configure(sign_up="invitation", is_private=True)
    with running_provider(settings, monkeypatch):
        page.goto("/accounts/signup/")
        arrive("Sign-up is by invitation")
        page.goto(invite(moderator)[1])
        arrive("Sign up")
        press(page, "Continue with Campus")
        arrive("Choose your username")
        press(page, "Sign up")
        expect(page.get_by_role("banner")).to_contain_text("zoe")
        for path, heading in {
            "/settings/single-sign-on/": "Single sign-on",
            "/settings/password/": "Password",
            "/accounts/oidc/sso/login/": "Continue with Campus",
            "/accounts/oidc/cancelled/": "Sign-in was cancelled",
            "/accounts/oidc/sso/login/callback/": "Single sign-on did not work",
        }.items():
            page.goto(path)
            arrive(heading)


def test_a_moderator_gets_back_in_and_invites(page, arrive, moderator, configure, settings):
    configure(sign_up="invitation")
    settings.MAIL_ENABLED = True
    for path, heading in {
        "/accounts/inactive/": "This account is banned",
        "/accounts/password/reset/": "Reset your password",
        "/accounts/password/reset/done/": "Check your mail",
        "/accounts/password/reset/key/1-old/": "This link no longer works",
        password_link(moderator): "Choose a new password",
    }.items():
        page.goto(path)
        arrive(heading)
    page.get_by_label("New password", exact=True).fill("another long password")
    page.get_by_label("New password, again").fill("another long password")
    press(page, "Save and sign in")
    page.goto("/settings/invitations/")
    page.get_by_label("Note").fill("Zoë, from the reading group")
    press(page, "Make an invitation")
    arrive("Invitations")
    assert "/accounts/invitation/" in page.get_by_label("Send this link").input_value()
    page.goto("/accounts/reauthenticate/")
    arrive("Confirm that it is you")
