"""The editor's tab: the form on the left, the finished stat block on the right."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.reading.documents import as_document, copy_titled, new_document
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import Document, Kind
from skyline_desktop.storage.files import WriteError
from skyline_desktop.storage.library.block_files import BlockFile
from skyline_desktop.storage.library.recovery import RecoveryCopy
from skyline_desktop.ui.editor.caption import Caption
from skyline_desktop.ui.editor.edited import EditedBlock
from skyline_desktop.ui.editor.edits import with_ids, with_value
from skyline_desktop.ui.editor.forms.form_panel import FormPanel
from skyline_desktop.ui.editor.preview.panel import LOOK, ODDS, BlockPreview
from skyline_desktop.ui.editor.recovery import Recovery, Unsaved
from skyline_desktop.ui.editor.saving import Saving
from skyline_desktop.ui.shell.screen import Offer, Screen
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.trash import Trashed, offer_undo
from skyline_desktop.ui.widgets import ask, button, column, label, row, tool, tooltip

SAVE, DISCARD = "Save", "Discard the edits"
_PREPARE_AFTER_MS = 200


class EditorScreen(Screen):
    @classmethod
    def open(cls, workspace: Workspace, path: Path) -> "EditorScreen":
        """Raises ``SkylineError``. A bundled block is never written to: editing it makes the user's copy."""
        file = BlockFile(path)
        document = file.read()
        if file.bundled:
            return cls(workspace, with_value(document, ("id",), None), bundled=(file.path, document))
        return cls(workspace, document, file)

    @classmethod
    def mend(cls, workspace: Workspace, path: Path, kind: Kind) -> "EditorScreen":
        """A file whose JSON does not parse, as text. Raises ``SkylineError`` if it can't be read even as that."""
        file = BlockFile(path)
        text = file.read_text()
        screen = cls(workspace, new_document(kind), file)
        screen._mark_unsaved()
        screen.form.json_page().restore(text)
        screen.form.json_page().go_to_fault()
        return screen

    @classmethod
    def unsaved(cls, workspace: Workspace, document: Document) -> "EditorScreen":
        """No file yet: Save puts it in the library."""
        document = as_document(document, "The stat block")
        screen = cls(workspace, document)
        if document != new_document(document["kind"]):
            screen._mark_unsaved()
        return screen

    @classmethod
    def recover(cls, workspace: Workspace, copy: RecoveryCopy) -> "EditorScreen":
        file = BlockFile(copy.path, copy.fingerprint) if copy.path else None
        screen = cls(workspace, copy.document, file, recovered=copy)
        screen._mark_unsaved()
        if copy.text is not None:
            screen.form.json_page().restore(copy.text)
            # Text that is kept for its comments may be older than the form.
            if screen.edited.document != copy.document:
                screen.edited.commit(copy.document, "Recover the edits")
        return screen

    def __init__(
        self,
        workspace: Workspace,
        document: Document,
        file: BlockFile | None = None,
        *,
        bundled: tuple[Path, Document] | None = None,
        recovered: RecoveryCopy | None = None,
    ) -> None:
        super().__init__(workspace)
        self.icon_name = document["kind"]
        self._bundled = bundled
        self._given_up = self._seen = False
        self._announced: object = None
        self._about_json = ""
        self._split_to_remember: list[int] = []
        self.edited = EditedBlock(document, self)
        self.saving = Saving(workspace, self.edited, file, self)
        self._recovery = Recovery(self._unsaved, recovered, self)
        self.form, self.preview = FormPanel(self.edited), BlockPreview(self.edited)
        self._lay_out()
        self.edited.notified.connect(workspace.notified)
        self.edited.offered.connect(workspace.offered)
        self.edited.trashed.connect(self._offer_undo)
        self.edited.settled.connect(self._settled)
        self.edited.selected.connect(self.preview.follow_item)
        self.edited.stepped.connect(self._work_changed)
        self.form.fault_changed.connect(self._work_changed)
        self.preview.bar.currentChanged.connect(self._announce)
        self.form.turned.connect(self._turned)
        self.preview.part_chosen.connect(self._show_part)
        self.saving.changed.connect(self._filed)
        self._recovery.failed.connect(self._warn)
        self._announce()

    def title(self) -> str:
        if file := self._file_being_mended():
            return file.path.name
        # Asked at every keystroke, so it does not build the whole model.
        name = salvage_block({key: self.edited.document.get(key) for key in ("kind", "title", "id")}).name
        return f"{name} (my copy)" if self._bundled and self.is_modified() else name

    def path(self) -> Path | None:
        if self.saving.file:
            return self.saving.file.path
        return self._bundled[0] if self._bundled and not self.is_modified() else None

    def is_modified(self) -> bool:
        return not self.edited.history.isClean() or self.form.unparsed is not None or self._commented() is not None

    def offers(self) -> dict[str, Offer]:
        history = self.edited.history
        offers = {
            "save": Offer(self.save),
            "save_as": Offer(self._save_as),
            "versions": Offer(self._pick_version, self.saving.file is not None),
            "undo": Offer(self.edited.undo, history.canUndo(), f"Undo: {history.undoText()}".removesuffix(": ")),
            "redo": Offer(self.edited.redo, history.canRedo(), f"Redo: {history.redoText()}".removesuffix(": ")),
            "add_to_encounter": Offer(self._fight),
            "duplicate": Offer(self._duplicate),
            "odds": Offer(self._show_odds),
        }
        if self.edited.kind == "creature":
            offers["make_machine"] = Offer(self._make_machine)
        if self.edited.kind != "flexbot":
            offers["scale"] = Offer(self._scale)
        if self.preview.shows_diagram:
            diagram = self.preview.trial.diagram
            offers |= {
                "zoom_in": Offer(diagram.zoom_in),
                "zoom_out": Offer(diagram.zoom_out),
                "zoom_fit": Offer(diagram.fit),
            }
        return offers

    def documents(self) -> list[Document]:
        self.edited.finish()
        untouched = self._bundled[1] if self._bundled and not self.is_modified() else None
        return [untouched or as_document(self.edited.document, "The stat block")]

    def save(self) -> bool:
        """True only if nothing is left unsaved."""
        self.edited.finish()
        if self._file_being_mended():
            # The empty form must not replace it.
            self._point_at_json("Not saved: mend the error in the JSON tab first.")
        elif not (self.saving.save() and self._keep_comments()):
            return False
        elif self.form.unparsed is not None:
            self._point_at_json(
                "Saved as the form has it. The JSON tab's text has an error, and is not in the file yet."
            )
        return self.form.unparsed is None

    def _save_as(self) -> None:
        self.edited.finish()
        if self._file_being_mended():
            self.save()
        elif self.saving.save_as():
            self._keep_comments()

    def _commented(self) -> str | None:
        return self.form.json.commented if self.form.json else None

    def _keep_comments(self) -> bool:
        if self.form.json and (text := self.form.json.commented):
            if not self.saving.keep_commented(text):
                return False
            self.form.json.commented = None
            self._filed()
        return True

    def may_close(self) -> bool:
        self.edited.finish()
        if not self.is_modified():
            return True
        answer = ask(self, f"Save the changes to {self.edited.block.name}?", SAVE, DISCARD)
        self._given_up = answer == DISCARD
        return self._given_up or (answer == SAVE and self.save())

    def release(self) -> bool:
        self.edited.finish()
        self.preview.stop()
        if self.form.json:
            self.form.json.withdraw_undo()
        if self._split_to_remember:
            self.workspace.remember(editor_split=self._split_to_remember)
        try:
            self._recovery.close(keeping=not self._given_up)
        except WriteError as error:
            self.workspace.notify(
                f"The edits to {self.edited.block.name} could not be kept. {error} Save them, or close their tab.",
                "error",
            )
            return False
        return True

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._seen:
            self._seen = True
            # The first visit to the parts would otherwise build their table and the diagram in one go.
            QTimer.singleShot(_PREPARE_AFTER_MS, self, self.form.prepare_parts)
            QTimer.singleShot(2 * _PREPARE_AFTER_MS, self, self.preview.prepare_diagram)
            if not self.edited.block.title and self.form.unparsed is None:
                self.setFocusProxy(self.form.go_to(("title",)))

    def hideEvent(self, event: QHideEvent) -> None:
        """Coming back to the tab returns to the field that the author left."""
        super().hideEvent(event)
        left = self.focusWidget()
        self.setFocusProxy(left if left is not self and left and self.isAncestorOf(left) else self.form.tabs.bar)

    def _lay_out(self) -> None:
        self._status = Caption()
        self._undo = tool("undo", "Undo", self.edited.undo)
        self._redo = tool("redo", "Redo", self.edited.redo)
        self.save_button = button("Save", self.save, primary=True)
        self.fight_button = button("Add to encounter", self._fight)
        self.export_button = button("Export…", self._export)
        buttons = row(self._undo, self._redo, self._status, self.fight_button, self.export_button, self.save_button)
        buttons.setStretch(2, 1)
        right = QWidget()
        right.setLayout(column(buttons, self.preview))
        self._split = QSplitter(Qt.Orientation.Horizontal)
        self._split.setChildrenCollapsible(False)
        self._split.addWidget(self.form)
        self._split.addWidget(right)
        sizes = self.workspace.settings.get("editor_split", tuple[int, int], (5900, 4100))
        self._split.setSizes([min(max(size, 1), 100_000) for size in sizes])
        self._split.splitterMoved.connect(self._split_moved)
        self._notice = label(role="warning", wrap=True)
        self.load_button = button(
            "Load the file's version", self.saving.load_theirs, tip="Undo brings your edits back."
        )
        notice = row(self._notice, self.load_button)
        notice.setStretch(0, 1)
        self._notice_bar = QWidget()
        self._notice_bar.setLayout(notice)
        layout = column(self._notice_bar, self._split)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _split_moved(self) -> None:
        self._split_to_remember = [size * 10 for size in self._split.sizes()]

    def _file_being_mended(self) -> BlockFile | None:
        """Its text is in the JSON tab, and has never reached the form."""
        unread = self.form.unparsed is not None and self.edited.document == new_document(self.edited.kind)
        return self.saving.file if unread else None

    def _point_at_json(self, words: str) -> None:
        self._about_json = words
        self.form.json_page().go_to_fault()
        self._announce()

    def _mark_unsaved(self) -> None:
        self.edited.history.resetClean()
        self._work_changed()

    def _work_changed(self) -> None:
        self._recovery.touch()
        self._announce()

    def _settled(self) -> None:
        self.preview.refresh()
        self._announce()

    def _turned(self, page: str) -> None:
        self.preview.follow_page(page)
        self._announce()

    def _show_part(self, path: FieldPath) -> None:
        # Look invites dragging, and must not turn away at the first drag.
        if self.form.tabs.current != LOOK:
            self.form.tabs.reveal(path)

    def _filed(self) -> None:
        if self.saving.file:
            self._bundled = None
        if self.is_modified():
            self._recovery.touch()
        else:
            self._recovery.discard()
        self._announce()

    def _announce(self) -> None:
        history, file = self.edited.history, self.saving.file
        if self.form.unparsed is None:
            self._about_json = ""
        notice = self.saving.conflict or self._about_json
        now = (
            self.title(),
            self.path(),
            self.is_modified(),
            history.undoText(),
            history.redoText(),
            self.preview.shows_diagram,
            notice,
        )
        if now == self._announced:
            return
        self._announced = now
        self._undo.setEnabled(history.canUndo())
        self._redo.setEnabled(history.canRedo())
        if self._bundled:
            status = "Your copy" if self.is_modified() else "Bundled"
            tip = "A bundled stat block never changes. Editing it makes your copy, and Save puts that in your library."
        else:
            status = "Not saved" if self.is_modified() or not file or self.saving.gone else "Saved"
            tip = str(file.path) if file else "Save puts it in your library."
        self._status.setText(status)
        self._status.setToolTip(tooltip(tip))
        self._notice.setText(notice)
        self._notice_bar.setVisible(bool(notice))
        self.load_button.setVisible(bool(self.saving.conflict) and not self.saving.gone)
        self.changed.emit()

    def _unsaved(self) -> Unsaved | None:
        file = self.saving.file
        if not self.is_modified():
            return None
        path, fingerprint = (file.path, file.fingerprint) if file else (None, None)
        return self.edited.document, path, fingerprint, self.form.unparsed or self._commented()

    def _offer_undo(self, what: str, trashed: Trashed) -> None:
        offer_undo(self.workspace.offered.emit, what, [trashed])

    def _warn(self, text: str) -> None:
        self.workspace.notify(text, "warning")

    def _fight(self) -> None:
        self.workspace.fight_requested.emit(self.documents(), self.preview.variant)

    def _export(self) -> None:
        self.workspace.export_requested.emit(self.documents())

    def _duplicate(self) -> None:
        self.workspace.edit_requested.emit(copy_titled(self.documents()[0], f"{self.edited.block.name} copy"))

    def _make_machine(self) -> None:
        from skyline_desktop.formats.monster_machine import machine_from_creature

        self.workspace.edit_requested.emit(machine_from_creature(self.documents()[0]))

    def _scale(self) -> None:
        from skyline_desktop.ui.editor.scale_dialog import ask_to_scale

        ask_to_scale(self.edited, "cypher" if self.form.tabs.current == "Cypher" else "5e", self)

    def _show_odds(self) -> None:
        self.preview.bar.setCurrentIndex(ODDS)

    def _pick_version(self) -> None:
        from skyline_desktop.ui.editor.versions_dialog import VersionsDialog

        versions = self.saving.file.versions() if self.saving.file else []
        if not versions:
            self.workspace.notify("There are no earlier versions yet. Each save is kept here.")
            return
        self.edited.finish()
        dialog = VersionsDialog(versions, self.edited.kind, self)
        if dialog.exec() and dialog.chosen:
            self.edited.commit(with_ids(dialog.chosen), "Restore an earlier version")
        dialog.deleteLater()
