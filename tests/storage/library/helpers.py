import json


def creature(title, **fields):
    """A finished one, unless ``fields`` make it otherwise."""
    side = {"armor_class": 12, "hit_points": 9, "challenge": "1"}
    return {"kind": "creature", "format_version": 2, "title": title, "dnd5e": side} | fields


def put(folder, name, document):
    """Writes a stat block as another program would."""
    path = folder / f"{name}.{document['kind']}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def own(store):
    return {entry.title: entry for entry in store.entries if not entry.bundled}


def settle(qtbot, store):
    qtbot.waitUntil(lambda: not (store.loading or store.unexamined), timeout=20_000)


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".lock"
    }
