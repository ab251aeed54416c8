@echo off
rem Called by mvnw.cmd and consult.cmd: sets JAVA_HOME to a JDK 25 or later, whatever the shell's Java is.
call :consider "%JAVA_HOME%" && exit /b 0
for /f "delims=" %%c in ('where $PATH:javac.exe 2^>nul') do call :consider "%%~dpc.." && exit /b 0
for /d %%d in ("%ProgramFiles%\Eclipse Adoptium\*" "%ProgramFiles%\Java\*" "%ProgramFiles%\Microsoft\jdk*" "%USERPROFILE%\.jdks\*") do call :consider "%%~d" && exit /b 0
>&2 echo Consilium needs a JDK 25: install one from https://adoptium.net, or set JAVA_HOME to yours.
exit /b 2

:consider
if not exist "%~1\bin\javac.exe" exit /b 1
findstr /r /c:"^JAVA_VERSION=.2[5-9]" /c:"^JAVA_VERSION=.[3-9][0-9]" "%~f1\release" >nul 2>&1 || exit /b 1
set "JAVA_HOME=%~f1"
exit /b 0
