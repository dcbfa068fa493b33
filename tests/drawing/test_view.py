"""The widget, used with mouse and keyboard."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent, QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QMenu, QToolTip, QVBoxLayout, QWidget

from skyline_desktop.drawing.diagram.bodies import Silhouette
from skyline_desktop.drawing.diagram.callouts import Callout, Header, Legend, Nameplate
from skyline_desktop.drawing.diagram.for_players import describe_for_players
from skyline_desktop.drawing.diagram.markers import Marker
from skyline_desktop.drawing.diagram.view import DiagramView, PublicDiagram
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.statblocks.reading.documents import new_document
from tests.drawing.subjects import altered, creature, flexbot, machine, machine_document

LEFT = Qt.MouseButton.LeftButton


class Host(QWidget):
    def __init__(self):
        super().__init__()
        self.typed = ""

    def keyPressEvent(self, event):
        self.typed += event.text()


@pytest.fixture
def opened(qtbot):
    hosts = []

    def open_view(combatant, *, public=False, **options):
        hosts.append(host := Host())
        qtbot.addWidget(host)
        view = PublicDiagram(host) if public else DiagramView(host, **options)
        QVBoxLayout(host).addWidget(view)
        show(view, combatant)
        with qtbot.waitExposed(host):
            host.show()
        return view

    return open_view


def show(view, combatant):
    if isinstance(view, PublicDiagram):
        view.show_subject(combatant and describe_for_players(combatant))
    else:
        view.show_combatant(combatant)


def click(qtbot, view, title, role="callout", modifier=Qt.KeyboardModifier.NoModifier):
    qtbot.mouseClick(view.viewport(), LEFT, modifier, view.part_rect(title, role).center())


def recorded(signal):
    calls = []
    signal.connect(lambda *arguments: calls.append(arguments))
    return calls


def spoken(view):
    """What a screen reader finds."""
    port = QAccessible.queryAccessibleInterface(view.viewport())
    return [port.child(index).text(QAccessible.Text.Name) for index in range(port.childCount())]


def menu_of(view, title):
    spot = view.part_rect(title).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, view.viewport().mapToGlobal(spot))
    QApplication.sendEvent(view.viewport(), event)
    return next((menu for menu in view.findChildren(QMenu) if menu.isVisible()), None)


def pixels(view):
    return view.viewport().grab().toImage()


def test_a_click_on_a_part_or_its_callout_targets_it(qtbot, opened):
    view = opened(machine(4))
    changes = recorded(view.selection_changed)
    click(qtbot, view, "Radar", "marker")
    click(qtbot, view, "Power Cell", modifier=Qt.KeyboardModifier.ControlModifier)
    click(qtbot, view, "")
    view.select_parts(["Eye", "No such part"])
    assert changes == [(["Radar"],), (["Power Cell"],), ([],)]
    assert view.selected_parts() == ["Eye"]


def test_several_modules_can_be_selected(qtbot, opened):
    view = opened(flexbot(5))
    click(qtbot, view, "Rogue 1", "marker")
    for title in ("Cleric 1", "Wizard 1", "Cleric 1"):
        click(qtbot, view, title, modifier=Qt.KeyboardModifier.ControlModifier)
    menu = menu_of(view, "Rogue 1")
    assert view.selected_parts() == ["Rogue 1", "Wizard 1"]
    assert menu.actions()[0].text() == "Detach"
    menu.close()


@pytest.mark.parametrize("combatant", [machine(2), machine(24), flexbot(20)])
def test_arrows_reach_every_part_and_other_keys_pass_on(qtbot, opened, combatant):
    view = opened(combatant)
    changes = recorded(view.selection_changed)
    count = len(combatant.parts or combatant.modules)
    for _ in range(count + 1):
        qtbot.keyClick(view, Qt.Key.Key_Down)
    assert len({tuple(titles) for (titles,) in changes}) == count + 1
    assert view.selected_parts() == []
    qtbot.keyClicks(view, "p12+-")
    assert view.parent().typed == "p12+-"


def test_each_part_has_an_accessible_name_that_follows_its_state(opened):
    view = opened(machine(2))
    view.show_combatant(altered(machine(2), 0, hp=5), altered(machine(2), 0, hp=0))
    view.set_annotations({"Radar": "55% to hit"})
    assert sorted(spoken(view)) == [
        "Body. 101 → 96 HP. AC 13",
        "Power Cell. 24 / 24, intact. AC 18 · 3× lightning. Explodes: 2d8 fire, 30 ft",
        "Radar. 5 → 0, damaged. 55% to hit. AC 15 · 2× all · can tear. Needed for Radar Ping",
    ]


def test_cypher_shows_its_own_figures_and_words(opened):
    view = opened(spawn(machine_document(2, cypher={"level": 4, "health": 20}), "cypher"))
    assert "Power Cell. 4 / 4, intact. Target 18 · 3× Shock. Explodes: 4 Fire, Short range" in spoken(view)


def test_modules_tell_of_shared_damage_wounds_egos_and_failing_alone(opened):
    words = " ".join(spoken(opened(altered(altered(flexbot(5), 1, shared=20), 0, shared=3, direct=7, wounds=1))))
    assert (
        "Fighter 1. 10 dmg, 1 wound. WT 6 · DUR 30 · DR 60. 3 shared + 7 direct · AV 6/4. Operator (in control)"
        in words
    )
    assert "Crafter 1. 20 dmg. WT 4 · DUR 20 · DR 40. Would fail alone" in words
    assert "Whole morph. 30 damage, 1 wound" in words


def test_a_tooltip_keeps_markup_as_text(opened):
    title = "<img src=x> & <b>Eye"
    view = opened(machine([{"title": title, "notes": "<i>soft"}]))
    spot = view.part_rect(title, "marker").center()
    QApplication.sendEvent(view.viewport(), QHelpEvent(QEvent.Type.ToolTip, spot, view.mapToGlobal(spot)))
    rows = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText().splitlines()
    QToolTip.hideText()
    assert (rows[0], rows[-1]) == (title, "<i>soft")


@pytest.mark.parametrize(
    ("changes", "offered", "first"),
    [
        ({}, ["Tear off", "Reveal to players"], "tear"),
        ({"hp": 0, "revealed": True}, ["Repair", "Conceal from players"], "repair"),
        ({"torn": True}, ["Reveal to players"], "reveal"),
    ],
)
def test_the_menu_offers_what_can_be_done(qtbot, opened, changes, offered, first):
    view = opened(altered(machine(2), 0, **changes))
    actions = recorded(view.part_action)
    menu = menu_of(view, "Radar")
    assert [action.text() for action in menu.actions() if action.data()] == offered
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert actions == [(first, "Radar")]


@pytest.mark.parametrize("option", ["editable", "public"])
def test_the_editor_and_the_players_have_no_menu_and_no_aim_letters(opened, option):
    view = opened(altered(machine(2), 0, revealed=True), **{option: True})
    assert menu_of(view, "Radar") is None
    assert not any(item.sprite.card.aim for item in view.items() if item.sprite.card)


def test_dragging_moves_a_component_in_the_editor_only(qtbot, opened):
    for editable in (False, True):
        view = opened(machine(2), editable=editable)
        moves = recorded(view.part_moved)
        start = view.part_rect("Radar", "marker").center()
        end = start + QPoint(40, 50)
        qtbot.mousePress(view.viewport(), LEFT, pos=start)
        qtbot.mouseMove(view.viewport(), end)
        qtbot.mouseRelease(view.viewport(), LEFT, pos=end)
        assert len(moves) == editable
    ((component, x, y),) = moves
    assert component == "part-0"
    assert (view.part_rect("Radar", "marker").center() - end).manhattanLength() <= 3
    document = machine_document(2)
    document["components"][1]["position"] = {"x": x, "y": y}
    view.show_combatant(spawn(document))
    assert (view.part_rect("Radar", "marker").center() - end).manhattanLength() <= 3
    qtbot.keyClick(view, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert moves[-1] == (component, pytest.approx(x + 0.01, abs=0.002), y)


def test_a_hit_repaints_only_that_part_and_the_total(qtbot, opened, monkeypatch):
    view = opened(machine(24))
    pixels(view)
    items = set(view.items())
    painted = set()
    for look in (Callout, Header, Legend, Marker, Nameplate, Silhouette):
        monkeypatch.setattr(look, "paint", lambda look, *rest: painted.add(look))
    view.show_combatant(altered(machine(24), 1, hp=9))
    pixels(view)
    assert set(view.items()) == items
    repainted = {item.sprite.key for item in items if item.sprite.look in painted}
    assert repainted == {("header", ""), ("callout", "Power Cell"), ("marker", "Power Cell")}


def test_an_animation_ends_on_the_true_picture_and_undo_brings_the_old_one_back(qtbot, opened):
    fresh, hurt = machine(3), altered(machine(3), 1, hp=0)
    view = opened(fresh)
    before, after = pixels(view), pixels(opened(hurt))
    view.show_combatant(hurt)
    assert pixels(view) not in (before, after)
    qtbot.waitUntil(lambda: pixels(view) == after)
    view.show_combatant(fresh)
    qtbot.waitUntil(lambda: pixels(view) == before)


def test_with_components_off_everything_is_the_body(qtbot, opened):
    view = opened(machine(2))
    view.select_parts(["Radar"])
    view.show_combatant(machine(2), components=False)
    assert view.selected_parts() == []
    click(qtbot, view, "Radar")
    assert view.selected_parts() == []
    assert all(item.opacity() < 0.5 for item in view.items() if item.sprite.role == "marker")


def test_zoom_and_fit(qtbot, opened):
    view = opened(machine(2))
    fitted = view.part_rect("Radar")
    view.zoom_in()
    view.zoom_in()
    assert view.part_rect("Radar").width() > fitted.width() * 1.5
    qtbot.keyClick(view, Qt.Key.Key_Home)
    view.zoom_out()
    assert view.part_rect("Radar") == fitted


def test_players_get_nothing_of_what_is_not_revealed(opened):
    shown = {"title": "Radar", "anchor": "back"}
    secret = altered(altered(machine([shown, {"title": "Secret", "anchor": "back"}]), 0, revealed=True, hp=7), 1, hp=3)
    plain = replace(altered(machine([shown]), 0, revealed=True, hp=9), hp=secret.hp - 1)
    view = opened(secret, public=True)
    assert spoken(view) == ["Radar. Damaged. AC 13"]
    assert "Secret" not in repr([item.sprite for item in view.items()])
    assert pixels(view) == pixels(opened(plain, public=True))


def test_players_never_see_egos_or_a_count_of_modules(opened):
    view = opened(altered(flexbot(5), 0, revealed=True, direct=7, wounds=1), public=True)
    everything = repr([item.sprite for item in view.items()])
    assert spoken(view) == ["Fighter 1. Damaged. AV 6/4"]
    assert not any(word in everything for word in ("Operator", "control", "Crafter", "5 modules", "DUR"))


@pytest.mark.parametrize("public", [False, True])
def test_drafts_and_creatures_of_every_sort_are_drawn(opened, public):
    view = opened(None, public=public)
    blank = pixels(view)
    for combatant in (
        *(spawn(new_document(kind)) for kind in ("machine", "flexbot", "creature")),
        replace(creature(dnd5e={"hit_points": 6}), temp_hp=7),
        replace(creature(dnd5e={"hit_points": 6}), hp=0),
        creature(cypher={"pools": {"might": 9, "speed": 10, "intellect": 8}}),
        creature(ep2={"durability": 30}),
        replace(machine(3), hp=0),
        replace(flexbot(3), wrecked=True),
        spawn({"kind": "flexbot", "modules": [{"catalogue": "conjurer"}, {}]}),
    ):
        show(view, combatant)
        assert pixels(view) != blank
    show(view, None)
    assert pixels(view) == blank


def test_a_view_that_cannot_be_clicked_is_only_a_labelled_picture(opened):
    view = opened(None, editable=True)
    view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    view.show_combatant(machine(2))
    assert {item.sprite.role for item in view.items()} == {"body", "marker", "leader", "callout"}
    assert sorted(spoken(view)) == ["Power Cell. 24 / 24, intact", "Radar. 24 / 24, intact"]


def test_nothing_lingers_when_a_closing_menu_repaints_part_of_the_view(opened, qtbot):
    view = opened(machine(2, "predator"), editable=True)
    window = view.window()
    for count in (5, 3, 7, 4):
        view.show_combatant(machine(count, "predator", title=f"Variant {count}"))
        view.viewport().repaint(0, 0, view.width(), 90)
        qtbot.wait(20)
        on_screen = window.screen().grabWindow(window.winId()).toImage()
        assert on_screen == window.grab().toImage().convertToFormat(on_screen.format())
