; The Windows installer. It needs no administrator, and never touches the user's own files.
; installer.py runs it, and defines VERSION, BUNDLE (the folder to install), KIBIBYTES and OUT.

; The app is 64-bit, so its installer is too where NSIS can make one. Wine then needs no 32-bit half.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif

!include LogicLib.nsh
!include MUI2.nsh

!define NAME "Skyline Desktop"
!define FOLDER "$LOCALAPPDATA\Programs\${NAME}"
!define APP "$INSTDIR\skyline-desktop.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define CLASSES "Software\Classes"
!define FILE_TYPE "SkylineDesktop.File"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\SkylineDesktop"

Name "${NAME}"
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "${NAME} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Skyline Desktop developers"

!define MUI_ICON "${BUNDLE}/skyline-desktop.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, in place of any earlier version.$\n$\nYour stat blocks and encounters stay as they are."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your stat blocks, encounters and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Whole folders are deleted below, so they must be ours: no other place can be chosen.
Function .onInit
    StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Function un.onInit
    StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

; A program that is running can't be opened for writing.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Close it, then click Retry." /SD IDCANCEL IDCANCEL`
            Abort "${NAME} is running, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro RemoveProgram
    !insertmacro WaitUntilClosed "${APP}"
    !insertmacro WaitUntilClosed "$INSTDIR\skyline.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "${APP}"
    Delete "$INSTDIR\skyline.exe"
!macroend

; Windows goes by the last ending alone, so for *.machine.json the app can only be offered under Open with.
!macro ForOtherEndings command value
    ${command} HKCU "${CLASSES}\.json\OpenWithProgids" "${FILE_TYPE}" ${value}
    ${command} HKCU "${CLASSES}\.yaml\OpenWithProgids" "${FILE_TYPE}" ${value}
    ${command} HKCU "${CLASSES}\.yml\OpenWithProgids" "${FILE_TYPE}" ${value}
!macroend

!macro TellExplorer
    !define /redef SHCNE_ASSOCCHANGED 0x08000000
    System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend

Section
    ; A library left from an earlier version could be loaded in place of this one's.
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r /x install.cmd /x skyline-desktop.ico "${BUNDLE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "${SHORTCUT}" "${APP}"

    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "${NAME} file"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${APP},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${APP}" "%1"'
    WriteRegStr HKCU "${CLASSES}\.encounter" "" "${FILE_TYPE}"
    !insertmacro ForOtherEndings WriteRegStr '""'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${APP},0"
    WriteRegStr HKCU "${LISTING}" Publisher "The Skyline Desktop developers"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KIBIBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "${SHORTCUT}"
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    ReadRegStr $0 HKCU "${CLASSES}\.encounter" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegValue HKCU "${CLASSES}\.encounter" ""
        DeleteRegKey /ifempty HKCU "${CLASSES}\.encounter"
    ${EndIf}
    !insertmacro ForOtherEndings DeleteRegValue ""
    !insertmacro TellExplorer
    DeleteRegKey HKCU "${LISTING}"
    Delete "$INSTDIR\uninstall.exe"
    ; It stays if the user has put anything in it.
    RMDir "$INSTDIR"
SectionEnd
