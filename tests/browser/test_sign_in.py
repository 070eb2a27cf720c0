from playwright.sync_api import expect


def test_sign_in_page(browse, ann, assert_accessible):
    page = browse(ann)
    page.goto("/accounts/password/change/")
    expect(page.get_by_role("heading", name="Change Password")).to_be_visible()
    assert_accessible(page)
