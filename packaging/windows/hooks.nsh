; Tauri's installer runs these macros. By itself it knows only the window's program.

!define HOOKS_FOLDER "${__FILEDIR__}"

; Windows neither replaces nor deletes a program that is running.
!macro StopHoldpoint
  ; The window comes first: the user can still cancel here, and an open window could start another service.
  !insertmacro CheckIfAppIsRunning "$INSTDIR\${MAINBINARYNAME}.exe" "${PRODUCTNAME}"
  ${If} ${FileExists} "$INSTDIR\holdpoint.exe"
    ; This returns once the sessions have stopped and the service has ended.
    nsExec::ExecToLog '"$INSTDIR\holdpoint.exe" serve --stop'
    Pop $0
    ; A run of `holdpoint -p` may be left, or the service of another HOLDPOINT_HOME.
    !insertmacro CheckIfAppIsRunning "$INSTDIR\holdpoint.exe" "${PRODUCTNAME}"
  ${EndIf}
!macroend

; PowerShell edits the PATH, because a string in NSIS is too short to hold a long one.
!macro ChangePath action
  InitPluginsDir
  File "/oname=$PLUGINSDIR\path.ps1" "${HOOKS_FOLDER}\path.ps1"
  nsExec::ExecToLog '"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -NonInteractive -ExecutionPolicy Bypass -File "$PLUGINSDIR\path.ps1" ${action} "$INSTDIR"'
  Pop $0
  ; Explorer then gives the new PATH to the terminals that it starts.
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=5000
!macroend

!macro NSIS_HOOK_PREINSTALL
  !insertmacro StopHoldpoint
!macroend

!macro NSIS_HOOK_POSTINSTALL
  !insertmacro ChangePath add
!macroend

!macro NSIS_HOOK_PREUNINSTALL
  !insertmacro StopHoldpoint
!macroend

!macro NSIS_HOOK_POSTUNINSTALL
  !insertmacro ChangePath remove
!macroend
