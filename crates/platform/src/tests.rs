use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, BufReader};

use super::System::{Linux, MacOs, Windows};
use super::hosted::by_variable;
use super::tied::watchdog;
use super::*;

/// Runs a script whose first line of output is the id of a process that waits.
async fn waiting(script: &str, mark: Option<&str>) -> (Group, u32) {
    let mut command = shell_command(script, None);
    command.envs(mark.map(|mark| (FAMILY, mark))).stdout(Stdio::piped());
    let mut group = Group::spawn(command).unwrap();
    let line = BufReader::new(group.stdout.take().unwrap()).lines().next_line().await;
    (group, line.unwrap().unwrap().parse().unwrap())
}

const WAITS: &str = "echo $$; sleep 600; :";

#[test]
fn an_admins_folder_follows_the_system() {
    let folders = [Linux, MacOs, Windows].map(|system| system.admin_folder("ClaudeCode", "claude-code"));
    let expected =
        ["/etc/claude-code", "/Library/Application Support/ClaudeCode", r"C:\Program Files\ClaudeCode"];
    assert_eq!(folders, expected.map(Path::new));
}

#[test]
fn only_windows_ignores_case_and_has_drives() {
    assert_eq!([MacOs, Windows].map(|system| system.variable_key("Path")), ["Path", "PATH"]);
    assert_eq!(Windows.posix_path(r"C:\work\my shop"), "/c/work/my shop");
    assert_eq!(Windows.posix_path("D:/work"), "/d/work");
    assert_eq!(Linux.posix_path(r"/a:/b\c"), r"/a:/b\c");
}

#[test]
fn cmd_gets_a_line_with_its_own_quotes() {
    let line = r#""C:\Program Files\vault.exe" read "a b""#;
    assert_eq!(Windows.shell(line, Some("/bin/bash")), ("cmd".into(), vec![format!(r#"/D /S /C "{line}""#)]));
    assert_eq!(MacOs.shell(line, Some("/bin/zsh")), ("/bin/zsh".into(), vec!["-c".into(), line.into()]));
}

#[test]
fn only_an_installed_program_is_known_to_the_system() {
    assert!(MacOs.knows_program(Path::new("/Applications/Holdpoint.app/Contents/MacOS/holdpoint")));
    assert!(!MacOs.knows_program(Path::new("/Users/a/.cargo/bin/holdpoint")));
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("holdpoint.exe");
    assert!(!Windows.knows_program(&program));
    std::fs::write(folder.path().join("uninstall.exe"), "").unwrap();
    assert!(Windows.knows_program(&program));
}

#[tokio::test]
async fn the_watchdog_ends_a_group_when_its_host_has_gone() {
    let (mut group, leader) = waiting(WAITS, None).await;
    let mut watchdog = watchdog(leader).unwrap();
    drop(watchdog.stdin.take());
    assert_eq!(group.wait().await.unwrap().signal(), Some(15));
}

#[tokio::test]
async fn a_watchdog_that_is_called_off_ends_nothing() {
    let (mut group, leader) = waiting("echo $$; sleep 0.5", None).await;
    drop(watchdog(leader).unwrap());
    assert!(group.wait().await.unwrap().success());
}

#[tokio::test]
async fn the_variable_finds_a_command_that_has_cleared_it_below_one_that_has_not() {
    let script = format!("env -i /bin/sh -c '{WAITS}'; :");
    let ((_hosted, of_session), (_own, of_user)) =
        (waiting(&script, Some("a")).await, waiting(&script, None).await);
    assert_eq!([of_session, of_user, u32::MAX].map(by_variable::is_hosted), [true, false, true]);
    assert_eq!([of_user, u32::MAX].map(by_variable::is_own_user), [true, false]);
}

#[tokio::test]
async fn the_variable_ends_one_family_and_no_other() {
    let [ours, theirs] = ["ours", "theirs"].map(|name| format!("{name}-{}", std::process::id()));
    let (mut member, _) = waiting("echo $$; exec sleep 600", Some(&ours)).await;
    let (mut other, _) = waiting(WAITS, Some(&theirs)).await;
    // A process shows no variables in the middle of its `exec`.
    while tokio::time::timeout(std::time::Duration::from_millis(50), member.wait()).await.is_err() {
        by_variable::Family::new(&ours, None).kill();
    }
    other.terminate();
    assert_eq!(
        [member.wait().await, other.wait().await].map(|end| end.unwrap().signal()),
        [Some(9), Some(15)]
    );
}

#[test]
fn no_other_code_is_compiled_for_one_system_alone() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let sources =
        ["crates/*/src", "src-tauri/src"].map(|folder| format!("{}/{folder}/**/*.rs", root.display()));
    let files: Vec<_> = sources.iter().flat_map(|pattern| glob::glob(pattern).unwrap().flatten()).collect();
    let strays = files.iter().filter(|file| {
        let names_a_system = |line: &str| {
            line.contains("cfg") && ["unix", "windows", "target_os"].iter().any(|name| line.contains(name))
        };
        let may_differ =
            |name: &std::ffi::OsStr| ["platform", "platform.rs", "tests"].iter().any(|place| name == *place);
        !file.strip_prefix(&root).unwrap().iter().any(may_differ)
            && std::fs::read_to_string(file).unwrap().lines().any(names_a_system)
    });
    assert!(files.len() > 100);
    assert_eq!(strays.collect::<Vec<_>>(), [] as [&Path; 0]);
}
