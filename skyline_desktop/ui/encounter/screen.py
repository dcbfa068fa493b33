"""The encounter screen: lays out the widgets that share one fight, and reads the keys of play."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from skyline_desktop.drawing.diagram.view import DiagramView
from skyline_desktop.engine.history import Step
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import RoundStarted
from skyline_desktop.engine.model.state import Combatant, Point
from skyline_desktop.engine.public import on_public_show
from skyline_desktop.errors import counted
from skyline_desktop.play import operations
from skyline_desktop.play.preview.headline import spoken
from skyline_desktop.play.staging import on_the_diagram
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.encounters.autosave import KeptEncounter
from skyline_desktop.ui.accessibility import announce
from skyline_desktop.ui.encounter.entry.entry_bar import EntryBar
from skyline_desktop.ui.encounter.entry.preview_view import PreviewView
from skyline_desktop.ui.encounter.entry.prompts import PromptBar
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.header import Countdowns, Header
from skyline_desktop.ui.encounter.map.glance import ArcGlance
from skyline_desktop.ui.encounter.map.panel import MapPanel, map_file_in
from skyline_desktop.ui.encounter.map.view import MapView
from skyline_desktop.ui.encounter.options import OptionsPopup
from skyline_desktop.ui.encounter.order.add_box import AddBox
from skyline_desktop.ui.encounter.order.order_list import OrderList
from skyline_desktop.ui.encounter.order.whose_turn import WhoseTurn
from skyline_desktop.ui.encounter.panels.side_panel import SidePanel
from skyline_desktop.ui.encounter.panels.squeezed_tabs import SqueezedTabs
from skyline_desktop.ui.encounter.party import PartyLink
from skyline_desktop.ui.encounter.saving import Saving
from skyline_desktop.ui.encounter.stage import Stage
from skyline_desktop.ui.encounter.starting import copy_of, empty_encounter
from skyline_desktop.ui.playtest.verdict import VerdictStrip
from skyline_desktop.ui.shell.actions import ACTIONS
from skyline_desktop.ui.shell.menus import key_text, with_key
from skyline_desktop.ui.shell.screen import Offer, Screen
from skyline_desktop.ui.shell.workspace import Notice, Workspace
from skyline_desktop.ui.widgets import column, literal, panel, row, tool

if TYPE_CHECKING:
    from skyline_desktop.ui.encounter.panels.log_page import LogPage
    from skyline_desktop.ui.encounter.players.window import PlayerWindow

_COMBATANT_MENU = (
    ("act", "check", "condition", "end_condition", "type_initiative", "delay", "details"),
    ("place", "group", "change_side", "hide", "reveal", "attach"),
    ("remove",),
)
_LEAST_ORDER_LETTERS, _LEAST_SIDE_LETTERS = 32, 44
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class EncounterScreen(Screen):
    icon_name = "encounter"

    @classmethod
    def open(cls, workspace: Workspace, path: Path) -> "EncounterScreen":
        kept = KeptEncounter.open(path)
        if kept.warning:
            workspace.notify(kept.warning, "warning")
        return cls(workspace, kept)

    @classmethod
    def empty(cls, workspace: Workspace, meant_for: Sequence[Document] = ()) -> "EncounterScreen":
        return cls(workspace, empty_encounter(workspace, meant_for=meant_for))

    def __init__(self, workspace: Workspace, kept: KeptEncounter) -> None:
        super().__init__(workspace)
        fight = self.fight = OpenFight(kept, self)
        self._saving, self.party = Saving(fight, self), PartyLink(fight, self)
        self._header = Header(fight, workspace, self)
        self._header.hide()
        self.order, self.add_box = OrderList(fight), AddBox(fight, workspace)
        self.countdowns, self.whose_turn = Countdowns(fight), WhoseTurn()
        self.diagram, self.prompts = DiagramView(), PromptBar(fight)
        self.entry, self.preview = EntryBar(fight, workspace), PreviewView(fight)
        self.map, self.side = MapPanel(fight), SidePanel(fight, workspace)
        self.arc_glance, diagram_page = ArcGlance(fight), QWidget()
        diagram_page.setLayout(row(self.diagram, self.arc_glance))
        self.stage = Stage(fight, self.map, diagram_page)
        self.stage.add_tools(self.map.tools)
        self.setAcceptDrops(True)
        self._set_aside = fight.history.set_aside[-1:]
        self.verdict = VerdictStrip(fight, workspace)
        self.verdict.clicked.connect(partial(workspace.request, "playtest"))
        self.players: PlayerWindow | None = None
        self._on_show: int | None = None
        """Who is on the players' diagram."""
        self._basis: object = None
        self._lay_out()
        self._own_offers = self._screen_offers()

        self.diagram.selection_changed.connect(self._aim)
        self.diagram.part_action.connect(self._part_action)
        self.stage.switched.connect(self._stage_switched)
        fight.square_wanted.connect(self._ask_for_square)
        self._stage_switched()
        self.side.annotations_changed.connect(self.diagram.set_annotations)
        for widget in (self.order, self.map.view):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(partial(self._combatant_menu, widget))
        fight.updated.connect(self._follow)
        fight.painted.connect(self._show_typed_damage)
        fight.noticed.connect(workspace.notify)
        fight.stepped.connect(self._stepped)
        self.stage.switched.connect(self.changed)
        fight.entry_done.connect(self.order.setFocus)
        self.preview.follow()
        self.countdowns.follow()
        self._follow()

    def _lay_out(self) -> None:
        tools = (
            tool("creature", "Add the saved party", partial(self.workspace.request, "add_party")),
            tool(
                "dice",
                with_key("Roll initiative for all who have none", "roll_initiative"),
                partial(self.workspace.request, "roll_initiative"),
            ),
        )
        title = row(self.whose_turn, *tools, spacing=0)
        title.setContentsMargins(6, 0, 0, 0)
        title.setStretch(0, 1)
        left = panel(column(title, self.countdowns, self.order, self.verdict, self.add_box, margin=6, spacing=2))
        entry = panel(column(self.prompts, self.entry, self.preview.headline, self.preview, margin=10, spacing=5))
        middle = _splitter(Qt.Orientation.Vertical, (self.stage, 55), (entry, 45))
        left.setMinimumWidth(_LEAST_ORDER_LETTERS * self.fontMetrics().averageCharWidth())
        self.side.setMinimumWidth(_LEAST_SIDE_LETTERS * self.fontMetrics().averageCharWidth())
        SqueezedTabs(self.side.bar)
        across = _splitter(Qt.Orientation.Horizontal, (left, 19), (middle, 55), (self.side, 26))
        self._splitters = {"middle": middle, "across": across}
        self.setLayout(column(self._splitters["across"]))
        for name, sizes in self.workspace.settings.get("encounter_layout", dict[str, list[int]], {}).items():
            if name in self._splitters and all(0 < size < 100_000 for size in sizes):
                self._splitters[name].setSizes(sizes)
        for one, following in pairwise((self.diagram, self.map.view, self.order, self.entry.box, self.preview)):
            QWidget.setTabOrder(one, following)

    def _screen_offers(self) -> dict[str, Offer]:
        return {
            "quick_add": Offer(self.add_box.setFocus),
            "notes": Offer(partial(self.side.show_page, "Notes", focus=True)),
            "details": Offer(partial(self.side.show_page, "Edit", focus=True)),
            "find": Offer(partial(self.side.show_page, "Log", focus=True), text="Search the log"),
            "odds": Offer(partial(self.side.show_page, "Odds")),
            "playtest": Offer(self._playtest),
            "loot": Offer(self._loot),
            "encounter_sheet": Offer(self._export_sheet),
            "export_log": Offer(partial(self._export_log, for_gm=False)),
            "export_gm_log": Offer(partial(self._export_log, for_gm=True)),
            "fix": Offer(self._fix),
            "place": Offer(self._place),
            "options": Offer(self._show_options),
            "run_copy": Offer(self._run_copy),
            "save": Offer(self._saving.save),
            "save_as": Offer(self._saving.save_as),
            "edit_block": Offer(self._edit_block, text="Edit a copy of the stat block"),
            "open_map": Offer(self._choose_map),
            "zoom_in": Offer(lambda: self._on_stage().zoom_in()),
            "zoom_out": Offer(lambda: self._on_stage().zoom_out()),
            "zoom_fit": Offer(lambda: self._on_stage().fit()),
        }

    def _on_stage(self) -> MapView | DiagramView:
        return self.map.view if self.stage.view == "map" else self.diagram

    def title(self) -> str:
        return self.fight.kept.title

    def path(self) -> Path | None:
        return self.fight.kept.path

    def header(self) -> Header:
        return self._header

    def is_modified(self) -> bool:
        return self.fight.kept.unsaved

    def documents(self) -> list[Document]:
        return list(
            {id(each.template.document): each.template.document for each in self.fight.selection.targets}.values()
        )

    def offers(self) -> dict[str, Offer]:
        return (
            {
                action_id: Offer(partial(each.run, self.fight), each.enabled, each.text, each.checked)
                for action_id, each in operations.available(self.fight).items()
            }
            | self._own_offers
            | self.party.offers()
            | {
                "map": Offer(self._toggle_map, checked=self.stage.view == "map"),
                "player_window": Offer(
                    self._toggle_players, checked=self.players is not None and self.players.isVisible()
                ),
            }
        )

    def release(self) -> bool:
        self.party.close_sheet()
        self.fight.commit_field()
        if not self._saving.close():
            return False
        self.side.stop()
        self.verdict.tester.stop()
        if self.players:
            self.players.close()
        if self.isVisible():
            self.workspace.remember(encounter_layout={name: each.sizes() for name, each in self._splitters.items()})
        return True

    def add_blocks(self, documents: Sequence[Document], variant: str | None = None) -> None:
        label = f"Add {len(documents)} stat blocks" if len(documents) > 1 else None
        if documents and self.fight.do(*(do.Add(block=each, variant=variant) for each in documents), label=label):
            self.order.setFocus()

    def _follow(self) -> None:
        fight, state = self.fight, self.fight.state
        if not fight.typing.text:
            self._show_diagram()
        basis = (id(state), fight.history.cursor, fight.selected[:1], fight.kept.title)
        if basis != self._basis:
            self._basis = basis
            self.setFocusProxy(self.order if state.order else self.add_box)
            acting = state.acting
            self.whose_turn.show_name(acting.name if acting else "")
            self._show_players()
            self.changed.emit()

    def _show_typed_damage(self) -> None:
        """While the GM types, the preview comes before the diagram."""
        if self.fight.typing.text:
            self._show_diagram()

    def _show_diagram(self) -> None:
        if self.stage.view != "diagram":
            return
        fight, state, shown = self.fight, self.fight.state, on_the_diagram(self.fight)
        after = fight.foreseen.combatants.get(shown.id) if shown else None
        ghost = None if after is shown else after
        self.diagram.show_combatant(shown, ghost, state=state, components=state.options.components)
        self.diagram.select_parts(fight.parts)

    def _stepped(self, step: Step | None) -> None:
        history = self.fight.history
        announce(self, spoken(history, step))
        was, self._set_aside = self._set_aside, history.set_aside[-1:]
        is_new = bool(self._set_aside) and not (was and was[0] is self._set_aside[0])
        # Undoing one step to do it differently is routine, and needs no word.
        if step and is_new and len(replaced := history.to_bring_back) > 1:
            choice = ("Bring them back", partial(self.fight.do, do.BringBack()))
            text = f"That replaced {counted(len(replaced), 'undone step')}."
            self._offer_replaced_steps(text, choice)
        elif step and any(isinstance(event, RoundStarted) for event in step.events):
            self._offer_replaced_steps("")

    def _offer_replaced_steps(self, text: str, *choices: tuple[str, Callable[[], object]]) -> None:
        """No text withdraws the offer, as when play has moved on. The Edit menu still has it."""
        self.workspace.offered.emit(Notice(text, "info", choices, f"replaced steps {id(self)}"))

    def _show_players(self) -> None:
        if self.players is None or not self.players.isVisible():
            return
        from skyline_desktop.ui.encounter.players.showing import showing_of

        on_show = on_public_show(self.fight.state, self.fight.shown, self._on_show)
        self._on_show = on_show.id if on_show else None
        self.players.show_fight(showing_of(self.fight.history, on_show))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(map_file_in(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := map_file_in(event.mimeData()):
            self.stage.choose("map")
            self.map.open_picture(path)

    def _choose_map(self) -> None:
        self.stage.choose("map")
        self.map.choose_picture()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._header.fit_to(self.width())

    def showEvent(self, event: QShowEvent) -> None:
        self.verdict.tester.watch("verdict", shown=True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.verdict.tester.watch("verdict", shown=False)
        self._offer_replaced_steps("")
        self.fight.commit_field()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        fight, key = self.fight, event.key()
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            fight.apply()
        elif key == Qt.Key.Key_Escape:
            fight.clear()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and fight.placements:
            self.map.view.nudge_aim(1 if key == Qt.Key.Key_Right else -1, 0)
        elif fight.typing.is_rolled and event.text().isdecimal() and not event.modifiers() & _COMMAND_KEYS:
            self.preview.type_roll(digit=event.text())
        elif event.modifiers() & _COMMAND_KEYS or not operations.press(fight, event.text(), shift=shift):
            event.ignore()

    def _select_the_one_on_the_diagram(self) -> None:
        if (subject := on_the_diagram(self.fight)) and subject is not self.fight.shown:
            self.fight.select([subject.id])

    def _aim(self, titles: list[str]) -> None:
        """An attacker's diagram is only to look at, while its action is in the preview."""
        if self.fight.typing.mode == "use" and on_the_diagram(self.fight) is not self.fight.shown:
            self.diagram.select_parts([])
            return
        self._select_the_one_on_the_diagram()
        self.fight.aim(titles)

    def _part_action(self, action: str, title: str) -> None:
        fight = self.fight
        self._select_the_one_on_the_diagram()
        if action != "detach" or title not in fight.parts:
            fight.aim([title] if title else [])
        if action in ("reveal", "conceal"):
            fight.do(do.Reveal(fight.selection.names[0], title or None, action == "reveal"))
        else:
            self.workspace.request("heal" if action == "repair" else action)

    def _combatant_menu(self, widget: QWidget, at: QPoint) -> None:
        if self.fight.shown is None:
            return
        menu, offers = QMenu(self), self.offers()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for group in _COMBATANT_MENU:
            for action_id in filter(offers.__contains__, group):
                action = menu.addAction(
                    f"{literal(offers[action_id].text or ACTIONS[action_id].text)}\t{key_text(action_id)}"
                )
                action.setCheckable(ACTIONS[action_id].checkable)
                action.setChecked(bool(offers[action_id].checked))
                # From its own row, it is this one who acts and not whoever's turn it is.
                run = (
                    partial(self._act, self.fight.shown)
                    if action_id == "act"
                    else partial(self.workspace.request, action_id)
                )
                action.triggered.connect(run)
            menu.addSeparator()
        menu.popup(widget.mapToGlobal(at))

    def _act(self, user: Combatant, _checked: bool = False) -> None:
        self.fight.choose_action(user)

    def _place(self) -> None:
        if shown := self.fight.shown:
            self.stage.choose("map")
            if shown.at:
                self.fight.do(do.Place(self.fight.selection.names, None))
            else:
                self.map.view.place_selection(self.map.view.middle())
            (self.order if shown.at else self.map.view).setFocus()

    def _playtest(self) -> None:
        self.side.show_page("Playtest")
        self.verdict.tester.run()

    def _loot(self) -> None:
        self.side.show_page("Loot")
        self.fight.do(do.RollLoot())

    def _export_sheet(self) -> None:
        from skyline_desktop.ui.exporting.encounter_sheet import export_encounter_sheet

        self.fight.commit_field()
        export_encounter_sheet(self.workspace, self.title(), self.fight.state, self)

    def _export_log(self, *, for_gm: bool) -> None:
        cast("LogPage", self.side.page("Log")).export(for_gm=for_gm)

    def _ask_for_square(self, take: Callable[[Point], object]) -> None:
        self.stage.choose("map")
        self.map.lining_up.stop()
        self.map.view.ask_for_square(take)

    def _stage_switched(self) -> None:
        self.side.show_diagram(self.stage.view != "diagram")
        self._show_diagram()

    def _fix(self) -> None:
        cast("LogPage", self.side.show_page("Log")).pick()

    def _edit_block(self) -> None:
        for document in self.documents()[:1]:
            self.workspace.edit_requested.emit(document)

    def _toggle_map(self) -> None:
        self.stage.choose("diagram" if self.stage.view == "map" else "map")

    def _toggle_players(self) -> None:
        from skyline_desktop.ui.encounter.players.window import PlayerWindow

        if self.players is None:
            self.players = PlayerWindow(self)
            self.players.closed.connect(self.changed, Qt.ConnectionType.QueuedConnection)
            self.players.outdated.connect(self._show_players)
        self.players.setVisible(not self.players.isVisible())
        self._show_players()

    def _show_options(self) -> None:
        popup = OptionsPopup(self.fight, self)
        popup.adjustSize()
        popup.move(self.mapToGlobal(QPoint(self.width() - popup.width(), 0)))
        popup.show()

    def _run_copy(self) -> None:
        self.workspace.screen_requested.emit(EncounterScreen(self.workspace, copy_of(self.workspace, self.fight.kept)))


def _splitter(way: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(way, childrenCollapsible=False)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for _, share in parts])
    return splitter
