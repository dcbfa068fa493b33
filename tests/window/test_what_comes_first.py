from PySide6.QtCore import QEvent, QObject


class Paints(QObject):
    def __init__(self, widgets):
        super().__init__()
        self.names = []
        self._widgets = widgets
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.names.append(self._widgets[watched])
        return False


def test_a_digit_is_previewed_before_the_diagram_and_the_card_follow(qtbot, user):
    user.start("5e", "grazer")
    card = user.card()
    qtbot.wait(50)
    screen = user.screen
    paints = Paints(
        {screen.preview.viewport(): "preview", screen.diagram.viewport(): "diagram", card.viewport(): "card"}
    )
    user.type("9")
    qtbot.waitUntil(lambda: {"diagram", "card"} <= set(paints.names))
    assert paints.names[0] == "preview"
