@echo off
rem Adds Skyline Desktop to your Start menu, and has it open its own files. It runs from this folder, so put the folder
rem where it is to stay first. "install.cmd --remove" undoes this. Neither touches your stat blocks or encounters.
setlocal
set "PROGRAM=%~dp0skyline-desktop.exe"
set "CLASSES=HKCU\Software\Classes"
set "SHORTCUT=%APPDATA%\Microsoft\Windows\Start Menu\Programs\Skyline Desktop.lnk"
if "%~1"=="--remove" goto remove

reg add "%CLASSES%\SkylineDesktop.File" /ve /d "Skyline Desktop file" /f >nul || exit /b 1
reg add "%CLASSES%\SkylineDesktop.File\DefaultIcon" /ve /d "%PROGRAM%,0" /f >nul
rem Set apart, as cmd would read an ampersand in the path between the escaped quotes.
setlocal EnableDelayedExpansion
reg add "%CLASSES%\SkylineDesktop.File\shell\open\command" /ve /d "\"!PROGRAM!\" \"%%1\"" /f >nul
endlocal
reg add "%CLASSES%\.encounter" /ve /d SkylineDesktop.File /f >nul
rem Windows goes by the last ending alone, so for *.machine.json the app can only be offered under Open with.
reg add "%CLASSES%\.json\OpenWithProgids" /v SkylineDesktop.File /t REG_SZ /f >nul
powershell -NoProfile -Command "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:SHORTCUT); $link.TargetPath = $env:PROGRAM; $link.Save()" || exit /b 1
echo Skyline Desktop is in your Start menu.
exit /b 0

:remove
reg delete "%CLASSES%\SkylineDesktop.File" /f >nul 2>&1
reg delete "%CLASSES%\.encounter" /ve /f >nul 2>&1
reg delete "%CLASSES%\.json\OpenWithProgids" /v SkylineDesktop.File /f >nul 2>&1
del "%SHORTCUT%" >nul 2>&1
echo Skyline Desktop is out of your Start menu. You can delete this folder.
exit /b 0
