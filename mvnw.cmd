@echo off
rem Runs Maven on a JDK 25: an installed Maven 3.8 or later, or else one from Apache's archive.
setlocal DisableDelayedExpansion
set "root=%~dp0"
cd /d "%root%"
call .mvn\find-jdk.cmd || exit /b 2

for /f "tokens=2 delims==" %%v in ('findstr /b "version=" mvnw') do set "version=%%v"
set "cache=%USERPROFILE%\.m2\wrapper"
set "maven=%cache%\apache-maven-%version%\bin\mvn.cmd"
if exist "%maven%" goto run
call mvn.cmd -B -v 2>nul | findstr /r /c:"Apache Maven 3\.[89]" /c:"Apache Maven 3\.[1-9][0-9]" /c:"Apache Maven [4-9]" >nul
if errorlevel 1 goto download
for %%m in (mvn.cmd) do set "maven=%%~$PATH:m"
goto run

:download
set "url=https://archive.apache.org/dist/maven/maven-3/%version%/binaries/apache-maven-%version%-bin.tar.gz"
set "work=%cache%\download.%RANDOM%"
>&2 echo Downloading Maven %version%
mkdir "%work%" || exit /b 2
curl -fsSL -o "%work%\maven.tar.gz" "%url%" || goto failed
curl -fsSL -o "%work%\expected" "%url%.sha512" || goto failed
set "expected=none"
set /p expected=<"%work%\expected"
certutil -hashfile "%work%\maven.tar.gz" SHA512 | "%SystemRoot%\System32\find.exe" /i "%expected:~0,128%" >nul || goto failed
rem Git's tar, if it comes first on the PATH, takes a drive letter for a host.
"%SystemRoot%\System32\tar.exe" -xzf "%work%\maven.tar.gz" -C "%work%" || goto failed
move "%work%\apache-maven-%version%" "%cache%" >nul || goto failed
rmdir /s /q "%work%"

:run
call "%maven%" %*
exit /b %errorlevel%

:failed
rmdir /s /q "%work%"
>&2 echo Could not download and check %url%: install Maven 3.8 or later and try again.
exit /b 2
