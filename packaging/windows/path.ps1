# Adds a folder to the user's PATH, or removes it. All other entries stay as they are written.
param([ValidateSet('add', 'remove')] [string] $Action, [string] $Folder)
$ErrorActionPreference = 'Stop'

# [Environment]::SetEnvironmentVariable would store entries such as %USERPROFILE%\bin in their expanded form.
$key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
$before = [string] $key.GetValue('Path', '', 'DoNotExpandEnvironmentNames')
$entries = @($before -split ';' | Where-Object { $_ })
$others = @($entries | Where-Object { $_.TrimEnd('\') -ne $Folder.TrimEnd('\') })
$isListed = $others.Count -lt $entries.Count

if ($Action -eq 'add' -and -not $isListed) {
    $key.SetValue('Path', (($entries + $Folder) -join ';'), 'ExpandString')
} elseif ($Action -eq 'remove' -and $isListed) {
    $key.SetValue('Path', ($others -join ';'), 'ExpandString')
}
