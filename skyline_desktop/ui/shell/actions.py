"""The one table of actions. Menus, shortcuts, the command palette and the shortcut sheet all come from it."""

from typing import NamedTuple


class ActionSpec(NamedTuple):
    """``keys`` are portable key sequences, or the name of a standard key after an ``@``."""

    id: str
    text: str
    keys: tuple[str, ...] = ()
    icon: str | None = None
    checkable: bool = False


def _a(action_id: str, text: str, keys: str = "", icon: str | None = None, *, checkable: bool = False) -> ActionSpec:
    return ActionSpec(action_id, text, tuple(keys.split()), icon, checkable)


MENUS: dict[str, tuple[tuple[ActionSpec, ...], ...]] = {
    "&File": (
        (
            _a("new_encounter", "New encounter", "@New", "encounter"),
            _a("new_machine", "New machine", "Ctrl+Shift+N", "machine"),
            _a("new_flexbot", "New flexbot", "", "flexbot"),
            _a("new_creature", "New creature", "", "creature"),
        ),
        (_a("open", "Open…", "@Open", "open"), _a("import", "Import…", "Ctrl+Shift+O", "import")),
        (
            _a("save", "Save", "@Save", "save"),
            _a("save_as", "Save as…", "Ctrl+Shift+S"),
            _a("versions", "Earlier versions…", "", "history"),
        ),
        (_a("export", "Export…", "Ctrl+E", "export"), _a("print", "Print…", "@Print", "print")),
        (_a("close_tab", "Close tab", "Ctrl+W", "close"), _a("quit", "Quit", "Ctrl+Q")),
    ),
    "&Edit": (
        (
            _a("undo", "Undo", "@Undo", "undo"),
            _a("redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", "redo"),
            _a("revise", "Overrule a roll of the last step", "Ctrl+Shift+U", "dice"),
            _a("bring_back", "Bring back undone steps", "", "history"),
        ),
        (_a("find", "Find", "@Find", "search"),),
        (_a("preferences", "Preferences…", "Ctrl+,", "settings"),),
    ),
    "&Library": (
        (
            _a("paste_block", "Paste a stat block…", "@Paste", "paste"),
            _a("edit_block", "Edit stat block", "", "edit"),
            _a("add_to_encounter", "Add to encounter", "Ctrl+Return", "encounter"),
            _a("make_machine", "Make a machine from this", "", "machine"),
            _a("scale", "Scale to another challenge or level…"),
            _a("duplicate", "Duplicate", "", "duplicate"),
            _a("delete", "Move to trash", "", "delete"),
        ),
        (
            _a("library_folders", "Library folders…", "", "folder"),
            _a("back_up", "Back up library…"),
            _a("restore_backup", "Restore from a backup…"),
        ),
    ),
    "&Turns": (
        (
            _a("next_turn", "Next turn", "N", "next"),
            _a("previous_turn", "Previous turn", "Shift+N", "previous"),
            _a("delay", "Delay, or act now", "Ctrl+Shift+D", "clock"),
        ),
        (
            _a("roll_initiative", "Roll initiative for all who have none", "Ctrl+Shift+I", "dice"),
            _a("roll_group_initiative", "Roll initiative by group"),
            _a("type_initiative", "Type initiative", "Ctrl+I"),
            _a("move_up", "Move up the order", "Alt+Up", "up"),
            _a("move_down", "Move down the order", "Alt+Down", "down"),
        ),
        (
            _a("countdown", "Add a countdown", "Ctrl+Shift+C", "clock"),
            _a("zone", "Move into or out of a zone"),
            _a("end_zone", "End a zone"),
        ),
        (
            _a("take_offer", "Take the reaction or legendary action on offer", "Ctrl+Shift+A"),
            _a("roll_prompt", "Roll the waiting check", "Ctrl+Shift+R", "dice"),
            _a("dismiss_prompt", "Dismiss the waiting check", "Ctrl+Shift+X"),
        ),
    ),
    "&Combatant": (
        (
            _a("damage", "Deal damage", "", "hit"),
            _a("heal", "Heal or repair", "+", "repair"),
            _a("temp_hp", "Give temporary HP", "Ctrl+Shift+T"),
            _a("tear", "Tear off the aimed part", "Ctrl+T", "tear"),
            _a("area", "Area attack", "Ctrl+B", "explosion"),
        ),
        (
            _a("act", "Use an action", "Ctrl+R", "dice"),
            _a("check", "Roll a save or a skill", "Ctrl+Shift+K", "dice"),
            _a("reload", "Reload"),
            _a("give", "Take up a torn-off weapon"),
        ),
        (
            _a("condition", "Add a condition", "Ctrl+J"),
            _a("ongoing", "Add ongoing damage, or a condition with a save"),
            _a("escape", "Try to break free"),
            _a("end_condition", "End a condition", "Ctrl+Shift+J"),
            _a("details", "Set figures by hand", "F2", "edit"),
            _a("character_sheet", "Character sheet", "Shift+F2", "creature"),
        ),
        (
            _a("detach", "Detach the selected modules", "Ctrl+D", "detach"),
            _a("attach", "Attach to another flexbot", "", "attach"),
            _a("take_control", "Take control with another ego"),
            _a("shape", "Change a module's shape"),
            _a("spend", "Spend from a pool"),
            _a("emp", "Strike with EMP"),
        ),
        (
            _a("group", "Stand close together", "Ctrl+G"),
            _a("place", "Put on the map, or take off", "Ctrl+Shift+M", "map"),
            _a("change_side", "Change sides"),
            _a("hide", "Hidden from players", "Ctrl+Shift+H", "eye-off", checkable=True),
            _a("reveal", "Reveal the aimed part, or scan all", "Ctrl+Shift+V", "eye"),
            _a("remove", "Remove from the encounter", "Del", "remove"),
        ),
    ),
    "E&ncounter": (
        (
            _a("quick_add", "Add combatants", "/", "add"),
            _a("add_party", "Add the saved party"),
            _a("save_party", "Save the party"),
        ),
        (
            _a("notes", "Notes and waves", "F4", "document"),
            _a("short_rest", "Short rest", "", "clock"),
            _a("long_rest", "Long rest"),
        ),
        (
            _a("components", "Component rules", "", checkable=True),
            _a("options", "Name, system and options", "", "settings"),
        ),
        (_a("loot", "Roll loot", "Ctrl+L", "loot"),),
        (
            _a("fix", "Fix an old mistake", "", "history"),
            _a("encounter_sheet", "Export a sheet to print…", "", "print"),
            _a("export_log", "Export the log for the players…"),
            _a("export_gm_log", "Export the GM's whole log…"),
        ),
        (_a("run_copy", "Run as a copy", "", "duplicate"), _a("reset", "Reset to its start", "", "history")),
    ),
    "&View": (
        (
            _a("library", "Library", "Ctrl+1", "library"),
            _a("encounters", "Encounters", "Ctrl+2", "encounter"),
            _a("campaigns", "Campaigns", "Ctrl+3", "campaign"),
            _a("next_tab", "Next tab", "@NextChild Ctrl+PgDown"),
            _a("previous_tab", "Previous tab", "Ctrl+Shift+Tab Ctrl+PgUp"),
        ),
        (
            _a("player_window", "Player window", "F8", "screen", checkable=True),
            _a("open_map", "Choose a picture for the map…"),
            _a("map", "Map, in place of the diagram", "F7", "map", checkable=True),
            _a("odds", "Odds", "F6", "chart"),
            _a("playtest", "Playtest", "Shift+F6", "dice"),
        ),
        (
            _a("zoom_in", "Zoom in", "Ctrl++ Ctrl+=", "zoom-in"),
            _a("zoom_out", "Zoom out", "Ctrl+-", "zoom-out"),
            _a("zoom_fit", "Zoom to fit", "Ctrl+0", "fit"),
        ),
    ),
    "&Help": (
        (
            _a("manual", "Manual", "F1", "help"),
            _a("palette", "Command palette", "Ctrl+K", "search"),
            _a("shortcuts", "Keyboard shortcuts", "Ctrl+/"),
        ),
        (_a("about", "About Skyline Desktop", "", "info"),),
    ),
}
ACTIONS = {spec.id: spec for groups in MENUS.values() for group in groups for spec in group}

ON_MACOS = {
    # Qt's Ctrl is the Command key there, and its Meta is Control. Command+Shift+Tab switches apps.
    "Ctrl+Shift+Tab": ("Meta+Shift+Tab",),
    # A MacBook has no Del key. Command+Delete removes things in the Finder too, and no slip in typing reaches it.
    "Del": ("Ctrl+Backspace", "Del"),
}
"""Keys that macOS takes for itself or lacks, and what stands for them."""

PLAY_KEYS = (
    ("Choose a combatant; with Shift, several", "Up, Down"),
    ("Aim at a part; B is the Body", "Its letter"),
    ("Select one more module", "Shift and its letter"),
    ("Start the damage entry", "A digit"),
    ("Take the damage type last used", "Tab"),
    ("Give the attack roll", "@"),
    ("Apply", "Enter"),
    ("Clear the entry", "Esc"),
    ("For an action: choose its target, foes first", "Up, Down"),
    ("For an action: type the players' real rolls", "Digits, Tab"),
    ("In the preview: go to a tick, a verdict or a roll", "Arrows"),
    ("In the preview: tick, overrule or choose", "Space"),
    ("In the preview: halve, or type real dice", "H, a digit"),
    ("On the map: move; with Shift, turn", "Arrows"),
)
"""Keys that the encounter screen reads itself, as they are no commands."""
