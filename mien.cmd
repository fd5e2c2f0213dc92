@echo off
rem Builds Mien if it is missing or stale, then runs it.

rem PowerShell passes a URL without quotes, so cmd.exe cuts it at the first ampersand and would run
rem the rest as a command. Mien reads the rest from cmd.exe's own command line instead.
setlocal EnableDelayedExpansion
set "MIEN_SHELL_COMMAND=!CMDCMDLINE!"
set "MIEN_LINE=!CMDCMDLINE!."
if "!MIEN_LINE:mien.cmd=!" == "!MIEN_LINE!" set "MIEN_SHELL_COMMAND="
if "!MIEN_LINE:://=!" == "!MIEN_LINE!" set "MIEN_SHELL_COMMAND="
if "!MIEN_LINE:&=!" == "!MIEN_LINE!" set "MIEN_SHELL_COMMAND="
if not "!MIEN_LINE: &=!" == "!MIEN_LINE!" set "MIEN_SHELL_COMMAND="
setlocal DisableDelayedExpansion

set "MIEN_ROOT=%~dp0"
set "MIEN_JAVA=java"
if defined JAVA_HOME set "MIEN_JAVA=%JAVA_HOME%\bin\java.exe"
set "MIEN_JAR=%MIEN_ROOT%target\mien.jar"
set "MIEN_CACHE=%MIEN_ROOT%target\mien.aot"
set "MIEN_OPTIONS=%MIEN_ROOT%src\main\launcher\jvm.options"

rem Mien sets these itself when they are missing, but that slows its start.
set "ORT_DISABLE_TELEMETRY=1"
set "OPENCV_LOG_LEVEL=OFF"

if not exist "%MIEN_JAR%" goto build
if not exist "%MIEN_ROOT%target\lib\" goto build
powershell -NoProfile -NonInteractive -Command "Set-Location -LiteralPath $env:MIEN_ROOT; $built = (Get-Item target/mien.jar).LastWriteTimeUtc; if (@(Get-Item pom.xml, models/*.bin) + @(Get-ChildItem -Recurse src/main, src/build) | Where-Object LastWriteTimeUtc -gt $built) { exit 7 }" <nul
if not %ERRORLEVEL% == 7 goto prepare

:build
"%MIEN_JAVA%" -version >nul 2>&1
if errorlevel 1 (
  echo Mien needs Java 25, but java was not found. 1>&2
  exit /b 1
)
where /q mvn
if errorlevel 1 (
  echo Mien needs Maven 3.10 to build, but mvn was not found. 1>&2
  exit /b 1
)
echo Building Mien... 1>&2
pushd "%MIEN_ROOT%"
if exist target\lib\ rmdir /s /q target\lib
del /f /q target\mien.jar target\mien.aot >nul 2>&1
call mvn --quiet --batch-mode -Dquick package 1>&2 <nul
popd
if not exist "%MIEN_JAR%" exit /b 1

:prepare
rem The JDK's ahead-of-time cache halves the start. It fits one jar, and Mien also runs without it.
if exist "%MIEN_CACHE%" goto run
echo Preparing a quick start... 1>&2
"%MIEN_JAVA%" "@%MIEN_OPTIONS%" "-XX:AOTCacheOutput=%MIEN_CACHE%" -jar "%MIEN_JAR%" --rehearse >nul 2>&1 <nul
if not exist "%MIEN_CACHE%" type nul >"%MIEN_CACHE%"

:run
"%MIEN_JAVA%" "@%MIEN_OPTIONS%" "-XX:AOTCache=%MIEN_CACHE%" -jar "%MIEN_JAR%" %*
if defined MIEN_SHELL_COMMAND exit %ERRORLEVEL%
exit /b %ERRORLEVEL%
