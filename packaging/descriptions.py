"""What Windows and macOS are told about the app. Linux's part is in the folder `linux`."""

from typing import Any

from skyline_desktop import __version__

NAME = "Skyline Desktop"
BUNDLE_ID = "org.skyline-desktop.app"
_COPYRIGHT = "The Skyline Desktop developers. Code: MIT. Game figures: CC BY-NC-SA 4.0."
_ENCOUNTER_TYPE = "org.skyline-desktop.encounter"

INFO_PLIST = {
    "CFBundleDisplayName": NAME,
    "CFBundleVersion": __version__,
    "NSHumanReadableCopyright": _COPYRIGHT,
    "LSApplicationCategoryType": "public.app-category.role-playing-games",
    # PyInstaller would hide the app from the Dock, since the bundle also holds a console program.
    "LSBackgroundOnly": False,
    "NSHighResolutionCapable": True,
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _ENCOUNTER_TYPE,
            "UTTypeDescription": "Skyline Desktop encounter",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["encounter"]},
        }
    ],
    # macOS goes by the last ending alone, so for *.machine.json the app can only be offered under Open With.
    "CFBundleDocumentTypes": [
        {"CFBundleTypeName": name, "CFBundleTypeRole": "Editor", "LSHandlerRank": rank, "LSItemContentTypes": types}
        for name, rank, types in (
            ("Encounter", "Owner", [_ENCOUNTER_TYPE]),
            ("Stat block", "Alternate", ["public.json", "public.yaml"]),
        )
    ],
}


def windows_version(program: str) -> Any:
    """What Explorer shows under Properties. PyInstaller's module for it loads only on Windows."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    texts = {
        "FileDescription": NAME,
        "FileVersion": __version__,
        "InternalName": program,
        "LegalCopyright": _COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": __version__,
    }
    # 0409 is US English, and 04B0 (1200) is Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])],
    )
