@echo off
rem Double-click this on Windows. It finds or fetches a Python that suits, and calls run.py with it.
rem Only ASCII here, since cmd reads this file in whichever code page the system has.
setlocal
title Tanteo
if not exist "%~dp0run.py" goto zipped
rem Unlike cd, this also enters a folder on the network.
pushd "%~dp0"
if not defined TANTEO_UV_INSTALLER set "TANTEO_UV_INSTALLER=https://astral.sh/uv/0.13.15/install.ps1"

call :find
if defined TANTEO_PYTHON goto start
echo Tanteo needs Python 3.13. It can download one into its own folder, and change nothing else.
echo Tanteo necesita Python 3.13. Puede descargarlo en su propia carpeta, sin cambiar nada.
choice /c YSN /n /m "Download it? Descargarlo? [Y/S = yes/si, N = no] "
if errorlevel 3 goto missing
if not errorlevel 1 goto missing
set "UV_UNMANAGED_INSTALL=%~dp0.python\uv"
powershell -NoProfile -ExecutionPolicy Bypass -Command "Invoke-RestMethod $env:TANTEO_UV_INSTALLER | Invoke-Expression"
if not exist .python\uv\uv.exe goto missing
.python\uv\uv.exe python install 3.13 --install-dir .python --reinstall --no-bin --no-cache --no-config --no-registry
call :find
if not defined TANTEO_PYTHON goto missing

:start
rem The arguments may name files in the folder that the user was in.
popd
if not "%TANTEO_PYTHON:~0,1%"=="." goto installed
"%~dp0%TANTEO_PYTHON%" "%~dp0run.py" %*
goto ended
:installed
call %TANTEO_PYTHON% "%~dp0run.py" %*
:ended
if "%errorlevel%"=="0" exit /b 0
goto failed

:find
set "TANTEO_PYTHON="
for %%P in ("py -3.13" "py -3.12" "py -3.11" "py -3.14" "python" "py -3") do call :try %%P
for /d %%D in (.python\cpython-3.13.*) do call :try "%%D\python.exe"
exit /b

:try
if defined TANTEO_PYTHON exit /b
rem Without Python, "python" is a stub that only points at the Microsoft Store, and fails this check.
call %~1 run.py --check-python <nul >nul 2>&1
if "%errorlevel%"=="0" set "TANTEO_PYTHON=%~1"
exit /b

:missing
popd
echo.
echo Python was not downloaded. Check the network and open this file again, or install Python 3.13, 64-bit, from:
echo No se ha descargado Python. Comprueba la red y vuelve a abrir este archivo, o instala Python 3.13, de 64 bits, desde:
echo https://www.python.org/downloads/windows/
goto failed

:zipped
echo First extract the whole ZIP file, then open this file in the new folder.
echo Primero extrae todo el archivo ZIP, y abre este archivo en la carpeta nueva.

:failed
echo.
pause
exit /b 1
