@echo off
rem Builds Consilium if its sources have changed, then runs it. With no arguments it opens the window.
setlocal DisableDelayedExpansion
set "root=%~dp0"
set "app=%root%target\app"
call "%root%.mvn\find-jdk.cmd" || exit /b 2

call :is_fresh && goto run
if not exist "%root%target" mkdir "%root%target"
set "entered="
set waited=0
:wait
rem Only one process can have the lock open, and a killed one lets go.
rem Standard input and output belong to the command, so the build gets neither.
8>&2 2>nul (9>"%root%target\building.lock" <nul 1>&8 2>&8 call :build)
if defined entered goto built
set /a waited+=1
ping -n 2 127.0.0.1 >nul
if %waited% lss 600 goto wait
>&2 echo Cannot build in the target folder: check its permissions, or end the build that is running.
exit /b 2
:built
if not exist "%app%\built" exit /b 2

:run
set "cache="
set "trained=%app%\consult.aot"
if "%~1"=="" set "trained=%app%\consilium.aot"
if exist "%trained%" set cache="-XX:AOTCache=%trained%"
"%JAVA_HOME%\bin\java" %cache% "@%root%packaging\jvm.options" "-Dconsilium.launcher=%root%consult.cmd" -jar "%app%\consilium.jar" %*
exit /b %errorlevel%

rem cmd.exe cannot compare times, so a build keeps a copy of what it was made from.
:is_fresh
if not exist "%app%\built" exit /b 1
fc /b "%root%pom.xml" "%app%\made-from\pom.xml" >nul 2>&1 || exit /b 1
fc /b "%root%packaging\jvm.options" "%app%\made-from\jvm.options" >nul 2>&1 || exit /b 1
robocopy "%root%src\main" "%app%\made-from\main" /mir /l >nul
exit /b %errorlevel%

:build
set entered=1
call :is_fresh && exit /b 0
echo Building Consilium; this takes a minute or more.
rem A cache left from older classes would silently run them. The rename fails while a jar is in use.
if exist "%app%.old" rmdir /s /q "%app%.old"
if exist "%app%" ren "%app%" app.old || goto in_use
if exist "%app%.old" rmdir /s /q "%app%.old"
robocopy "%root%src\main" "%app%\made-from\main" /mir >nul
copy "%root%pom.xml" "%app%\made-from" >nul
copy "%root%packaging\jvm.options" "%app%\made-from" >nul
call "%root%mvnw.cmd" -B -q -Dquick -Dmaven.test.skip=true package || exit /b 2
if not defined CONSULT_NO_CACHE call :train command consult.aot
if not defined CONSULT_NO_CACHE call :train window consilium.aot
type nul >"%app%\built"
exit /b 0

:in_use
del "%app%\built" 2>nul
echo The sources have changed, but the last build is still running: close Consilium and try again.
exit /b 2

:train
"%JAVA_HOME%\bin\java" "@%root%packaging\jvm.options" "-XX:AOTCacheOutput=%app%\%2" -cp "%app%\consilium.jar" dev.consilium.launcher.Training %1 >>"%app%\training.log" 2>&1 && exit /b 0
del "%app%\%2" 2>nul
echo No start-up cache was made, so the %1 will start more slowly; see target\app\training.log.
exit /b 0
