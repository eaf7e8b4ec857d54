use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

use super::System::{Linux, MacOs, Windows};
use super::family::{Signal, by_descent, in_process_list};
use super::hosted::by_variable;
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

/// Each prints a line once it is ready, and keeps its output open for as long as any part of it runs.
const HARD_TO_END: [&str; 5] = [
    "echo; sleep 600; :",
    "trap '' TERM HUP; echo; sleep 600; :",
    "setsid sh -c 'echo; sleep 600' & wait",
    "env -i /bin/sh -c 'echo; sleep 600'; :",
    "echo; kill -STOP $$",
];

fn piped(script: &str) -> tokio::process::Command {
    let mut command = shell_command(script, None);
    command.stdout(Stdio::piped());
    command
}

/// Waits until the script is ready. The result completes once all of its processes have ended.
async fn ready(group: &mut Group) -> impl Future<Output = ()> + use<> {
    let mut output = group.stdout.take().unwrap();
    output.read_u8().await.unwrap();
    async move {
        let mut rest = Vec::new();
        let closed = tokio::time::timeout(std::time::Duration::from_secs(30), output.read_to_end(&mut rest));
        closed.await.expect("a process is left").unwrap();
    }
}

#[tokio::test]
async fn the_watchdog_ends_groups_and_families_when_its_host_has_gone() {
    let prefix = format!("watched-{}/", std::process::id());
    let mut watchdog = watchdog::spawn(&prefix).unwrap();
    let (mut groups, mut ends, mut line) = (Vec::new(), Vec::new(), String::new());
    for script in HARD_TO_END {
        let mut command = piped(script);
        command.env(FAMILY, format!("{prefix}owner/1/"));
        let mut group = Group::spawn(command).unwrap();
        ends.push(ready(&mut group).await);
        line += &format!(" -{}", group.id().unwrap());
        groups.push(group);
    }
    let (mut forgotten, leader) = waiting(WAITS, Some("another/owner/1/")).await;
    writeln!(watchdog.stdin.take().unwrap(), "-{leader};-{leader}\n;{line}").unwrap();
    for end in ends {
        end.await;
    }
    watchdog.wait().unwrap();
    forgotten.kill();
    assert_eq!(forgotten.wait().await.unwrap().signal(), Some(9));
}

#[tokio::test]
async fn the_watchdog_asks_one_group_to_end_and_kills_another_unasked() {
    let script = "echo $$; exec sleep 600";
    let ((mut asked, one), (mut killed, other)) = (waiting(script, None).await, waiting(script, None).await);
    let mut watchdog = watchdog::spawn("nobody/").unwrap();
    writeln!(watchdog.stdin.take().unwrap(), " -{other}; -{one} -{other}").unwrap();
    assert_eq!(
        [asked.wait().await, killed.wait().await].map(|end| end.unwrap().signal()),
        [Some(15), Some(9)]
    );
    watchdog.wait().unwrap();
}

#[tokio::test]
async fn a_watchdog_that_is_dismissed_ends_nothing() {
    let (mut group, leader) = waiting(WAITS, None).await;
    let mut watchdog = watchdog::spawn("nobody/").unwrap();
    writeln!(watchdog.stdin.take().unwrap(), "-{leader};-{leader}\ndismissed").unwrap();
    watchdog.wait().unwrap();
    group.kill();
    assert_eq!(group.wait().await.unwrap().signal(), Some(9));
}

#[tokio::test]
async fn a_dropped_program_ends_with_all_that_it_started_and_may_clean_up_first() {
    let folder = tempfile::tempdir().unwrap();
    let lock = folder.path().join("index.lock");
    let cleans_up = format!(
        "touch {0}; trap 'rm {0}; exit' TERM; echo; while :; do sleep 1 & wait; done",
        lock.display()
    );
    let mut ends = Vec::new();
    for script in HARD_TO_END.into_iter().chain([&*cleans_up]) {
        ends.push(ready(&mut spawn_supervised(piped(script)).await.unwrap()).await);
    }
    for end in ends {
        end.await;
    }
    assert!(!lock.exists());
}

/// Each prints the id of a helper that has cleared its variables, once that is ready.
#[cfg(target_os = "linux")]
const UNMARKED_HELPERS: [&str; 6] = [
    // This one holds much memory, so it dies some time after its signal.
    "env -i /bin/sh -c 'much=$(seq 5000000); echo $$; sleep 600; :' & wait",
    "env -i /bin/sh -c 'echo $$; exec sleep 600' & wait",
    "env -i /bin/sh -c 'echo $$; exec sleep 600' &",
    "env -i OTHER=1 /bin/sh -c 'trap \"\" TERM; echo $$; exec sleep 600' & wait",
    "(env -i /bin/sh -c 'echo $$; kill -STOP $$' &); sleep 600",
    "env -i /bin/sh -c 'printf \"a) Z 1 (b\" >/proc/$$/comm; echo $$; while :; do sleep 1; done' & wait",
];

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_family_is_gone_when_its_end_returns() {
    let check = async |script: &str, is_asked: bool| {
        let mut group = spawn_supervised(piped(script)).await.unwrap();
        let mut output = BufReader::new(group.stdout.take().unwrap()).lines();
        let helper = output.next_line().await.unwrap().unwrap();
        if is_asked {
            group.end_family().await
        } else {
            group.kill_family().await
        }
        assert!(std::fs::read_link(format!("/proc/{helper}/cwd")).is_err(), "{script}");
    };
    for script in UNMARKED_HELPERS {
        tokio::join!(check(script, true), check(script, false));
    }
}

#[tokio::test]
async fn a_helper_that_has_cleared_its_variables_may_clean_up_before_its_family_ends() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = piped(
        "env -i /bin/sh -c 'trap \"sleep 0.1; : >cleaned; exit\" TERM; echo; while :; do sleep 1 & wait; done' & wait",
    );
    command.current_dir(folder.path());
    let mut group = spawn_supervised(command).await.unwrap();
    let end = ready(&mut group).await;
    group.end_family().await;
    assert!(folder.path().join("cleaned").exists());
    end.await;
}

#[tokio::test]
async fn what_a_finished_program_has_left_ends_with_its_owner_and_with_no_other() {
    let daemon = || piped("setsid sh -c 'echo; sleep 600; :' &");
    let mut one = spawn_supervised_for("one", daemon(), OnCrash::Terminate).await.unwrap();
    let mut other = spawn_supervised_for("one-more", daemon(), OnCrash::Terminate).await.unwrap();
    let (first, second) = (ready(&mut one).await, ready(&mut other).await);
    tokio::try_join!(one.wait(), other.wait()).unwrap();
    Family::of_owner("one").end();
    first.await;
    assert!(in_process_list::signal_members(Family::of_owner("one-more").mark(), Signal::Probe));
    Family::of_owner("one-more").end();
    second.await;
}

#[test]
fn a_file_is_gone_once_it_is_deleted_or_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let _open = std::fs::File::create(&path).unwrap();
    let file = files::FileInPlace::new(path.clone());
    std::fs::write(&path, "changed").unwrap();
    assert!(!file.is_gone());
    std::fs::remove_file(&path).unwrap();
    assert!(file.is_gone());
    std::fs::write(&path, "another").unwrap();
    assert!(file.is_gone());
}

#[tokio::test]
async fn the_variable_finds_a_command_that_has_cleared_it_below_one_that_has_not() {
    let script = format!("env -i OTHER=1 /bin/sh -c '{WAITS}'; :");
    let ((_hosted, of_session), (_own, of_user)) =
        (waiting(&script, Some("a")).await, waiting(&script, Some("run/terminal/1/")).await);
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
        in_process_list::signal_members(&ours, Signal::Kill);
    }
    other.terminate();
    assert_eq!(
        [member.wait().await, other.wait().await].map(|end| end.unwrap().signal()),
        [Some(9), Some(15)]
    );
}

/// With `env -i`, Linux shows as little of a program as macOS does of its own.
#[tokio::test]
async fn a_client_whose_variables_are_hidden_counts_as_run_by_a_session() {
    let (_group, client) = waiting(&format!("exec env -i /bin/sh -c '{WAITS}'"), None).await;
    assert!(by_variable::is_hosted(client));
}

#[tokio::test]
async fn commands_whose_variables_are_hidden_end_with_their_family_after_their_parent_was_killed() {
    let mark = format!("hidden-{}/", std::process::id());
    let start = async |script: &str| {
        let mut command = piped(script);
        command.env(FAMILY, &mark);
        let mut parent = Group::spawn(command).unwrap();
        by_descent::follow(parent.id().unwrap(), &mark);
        let mut output = BufReader::new(parent.stdout.take().unwrap()).lines();
        let command = output.next_line().await.unwrap().unwrap().parse::<u32>().unwrap();
        (parent, sysinfo::Pid::from_u32(command), output)
    };
    let mut hidden = Vec::new();
    // A shell exports `PWD`, so each program needs its own `env -i`.
    for script in [
        "env -i setsid sh -c 'echo $$; env -i sleep 600; :' & wait",
        r#"env -i setsid sh -c 'env -i setsid sh -c "echo \$\$; env -i sleep 600; :" & wait' & wait"#,
        r#"env -i setsid sh -c '(env -i sleep 600 & echo $!); env -i sleep 600; :' & wait"#,
    ] {
        hidden.push(start(script).await);
    }
    let (mut spared, daemon, _) = start(&format!("env -u {FAMILY} setsid sh -c '{WAITS}' & wait")).await;
    let noted = by_descent::note_groups();
    assert_eq!(noted.get(&daemon), None);
    rustix::process::kill_process_group(
        rustix::process::Pid::from_raw(daemon.as_u32().cast_signed()).unwrap(),
        rustix::process::Signal::KILL,
    )
    .unwrap();
    spared.wait().await.unwrap();

    for (parent, command, _) in &mut hidden {
        assert_eq!(noted.get(command), Some(&mark));
        parent.kill();
        parent.wait().await.unwrap();
    }
    assert!(!in_process_list::signal_members("hidden-other/", Signal::Probe));
    let all_end = async {
        for (_, _, mut output) in hidden {
            while tokio::time::timeout(std::time::Duration::from_millis(50), output.next_line())
                .await
                .is_err()
            {
                in_process_list::signal_members(&mark, Signal::Kill);
            }
        }
    };
    tokio::time::timeout(std::time::Duration::from_secs(30), all_end).await.expect("a process is left");
}

#[test]
fn only_macos_limits_the_path_of_a_socket() {
    let [fits, too_long] = [103, 104].map(|length| "a".repeat(length));
    assert!(MacOs.allows_socket_path(fits.as_ref()));
    assert_eq!(
        [Linux, MacOs, Windows].map(|system| system.allows_socket_path(too_long.as_ref())),
        [true, false, true]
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
            let is_of_tests = line.contains("cfg(all(test,");
            line.contains("cfg")
                && !is_of_tests
                && ["unix", "windows", "target_os"].iter().any(|name| line.contains(name))
        };
        let may_differ = |name: &std::ffi::OsStr| {
            ["platform", "platform.rs", "tests", "tests.rs"].iter().any(|place| name == *place)
        };
        !file.strip_prefix(&root).unwrap().iter().any(may_differ)
            && std::fs::read_to_string(file).unwrap().lines().any(names_a_system)
    });
    assert!(files.len() > 100);
    assert_eq!(strays.collect::<Vec<_>>(), [] as [&Path; 0]);
}
