@echo off
rem Double-click this on Windows. It finds a Python that suits, and calls run.py with it.
rem Only ASCII here, since cmd reads this file in whichever code page the system has.
setlocal
title Tanteo
if not exist "%~dp0run.py" goto zipped

rem ONNX Runtime comes late to each new Python, so the known ones are tried first.
set "TANTEO_PYTHON="
for %%P in ("py -3.13" "py -3.12" "py -3.11" "py -3.14" "python" "py -3") do call :try %%P
if not defined TANTEO_PYTHON goto missing
call %TANTEO_PYTHON% "%~dp0run.py" %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:try
if defined TANTEO_PYTHON exit /b
rem Without Python, "python" is a stub that only points at the Microsoft Store, and fails this check.
call %~1 -c "import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)" <nul >nul 2>&1
if "%errorlevel%"=="0" set "TANTEO_PYTHON=%~1"
exit /b

:missing
echo Tanteo needs Python. Install Python 3.13, 64-bit, from the page below, then open this file again.
echo Tanteo necesita Python. Instala Python 3.13, de 64 bits, desde este enlace y vuelve a abrir este archivo.
echo https://www.python.org/downloads/windows/
goto failed

:zipped
echo First extract the whole ZIP file, then open this file in the new folder.
echo Primero extrae todo el archivo ZIP, y abre este archivo en la carpeta nueva.

:failed
echo.
pause
exit /b 1
