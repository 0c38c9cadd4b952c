@echo off
rem Double-click this on Windows. It finds a Python that suits, and calls run.py with it.
rem Only ASCII here, since cmd reads this file in whichever code page the system has.
setlocal
title Tanteo
if not exist "%~dp0run.py" goto zipped

rem ONNX Runtime comes late to each new Python, so the known ones are tried first.
rem Without Python, "python" is a stub that only points at the Microsoft Store, and fails this check.
for %%P in ("py -3.13" "py -3.12" "py -3.11" "py -3.14" "python" "py -3") do (
    %%~P -c "import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)" <nul >nul 2>&1 && (
        set "TANTEO_PYTHON=%%~P"
        goto found
    )
)
echo Tanteo needs Python. Install Python 3.13, 64-bit, from the page below, then open this file again.
echo Tanteo necesita Python. Instala Python 3.13, de 64 bits, desde este enlace y vuelve a abrir este archivo.
echo https://www.python.org/downloads/windows/
goto failed

:zipped
echo First extract the whole ZIP file, then open this file in the new folder.
echo Primero extrae todo el archivo ZIP, y abre este archivo en la carpeta nueva.
goto failed

:found
%TANTEO_PYTHON% "%~dp0run.py" %* && exit /b 0

:failed
echo.
pause
exit /b 1
