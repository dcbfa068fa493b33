import pytest


def is_offered(user):
    return any("undone steps" in strip.notice.text for strip in user.window.notices.strips())


@pytest.mark.parametrize("keys", [("N", "N"), ("Ctrl+1",)], ids=["a new round", "another tab"])
def test_the_offer_to_bring_steps_back_goes_when_play_moves_on(user, keys):
    user.start("5e", "Teb 40 hp init 15", "Mira 40 hp init 10")
    user.type("n1\n2\n")
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    user.type("3\n")
    assert is_offered(user)
    for key in keys:
        user.press(key)
    assert not is_offered(user)
