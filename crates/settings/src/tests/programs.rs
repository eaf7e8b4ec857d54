//! Finding Claude Code, and asking the login shell. Both are played by scripts.

use super::*;

impl World {
    /// Written by another process, because a file that a forked child still has open cannot be run.
    fn script(&self, path: &str, body: &str) -> PathBuf {
        let (source, path) =
            (self.write(&format!("{path}.txt"), format!("#!/bin/sh\n{body}\n")), self.root.join(path));
        assert!(std::process::Command::new("install").arg(source).arg(&path).status().unwrap().success());
        path
    }
}

#[tokio::test]
async fn the_configured_path_comes_first_then_the_path_then_the_installers_places() {
    let world = World::new(&[("PATH", ".:~/bin")]);
    for (place, version) in
        [(".local/bin/claude", "2.1.303"), ("bin/claude", "2.1.358"), ("own/claude", "3.0.0")]
    {
        let path = world.script(place, &format!("echo '{version} (Claude Code)'"));
        if place.starts_with("own") {
            world.configure(json!({ "claudePath": "~/own/claude" }));
        }
        assert_eq!(
            world.settings.claude().await.unwrap(),
            Claude { path, version: version.parse().unwrap() }
        );
    }
}

#[tokio::test]
async fn the_version_is_asked_once_until_the_program_changes() {
    let world = World::new(&[("PATH", "~/bin")]);
    for (version, asked) in [("2.1.303", "x\n"), ("2.10.358", "x\nx\n")] {
        world.script("bin/claude", &format!("echo x >> \"$HOME/asked\"; echo '{version} (Claude Code)'"));
        for _ in 0..2 {
            let next_run = Settings::open(world.settings.home().clone(), world.settings.shell());
            assert_eq!(next_run.claude().await.unwrap().version.to_string(), version);
        }
        assert_eq!(fs::read_to_string(world.root.join("asked")).unwrap(), asked);
    }
}

#[tokio::test]
async fn a_program_that_cannot_be_used_is_named_with_the_next_step() {
    let world = World::new(&[]);
    world.write("text", "");
    world.script("old", "echo '2.1.302 (Claude Code)'");
    world.script("other", "echo 'cannot find node' >&2; exit 127");
    for (path, code, words) in [
        ("~/none", "claude_missing", "claudePath"),
        ("~/text", "claude_not_executable", "executable"),
        ("~/shop", "claude_not_executable", "claudePath"),
        ("~/old", "claude_too_old", "claude update"),
        ("~/other", "claude_unusable", "cannot find node"),
    ] {
        world.configure(json!({ "claudePath": path }));
        let problem = world.settings.claude().await.unwrap_err();
        assert!(problem.code == code && problem.message.en.contains(words), "{problem}");
    }
    let nowhere = Settings::open(Home::at(world.root.join("empty")), Env::default());
    assert!(nowhere.claude().await.unwrap_err().message.en.contains("Install it"));
}

#[tokio::test]
async fn the_login_shell_adds_what_the_launcher_left_out() {
    let world = World::new(&[("SHELL", "~/shell"), ("PATH", "/venv:/usr/bin"), ("BOTH", "started")]);
    world.script(
        "shell",
        "echo Welcome; export BOTH=login ONLY='a\nb=c' PATH=/mine:/usr/bin; eval \"$4\"; echo Bye",
    );
    world.settings.take_login_shell();
    let env = world.resolve(None).await.process_env;
    let values = ["BOTH", "ONLY", "PATH", "SHLVL"].map(|name| env.get(name));
    assert_eq!(values, [Some("started"), Some("a\nb=c"), Some("/venv:/mine:/usr/bin"), None]);
}

#[tokio::test]
async fn a_login_shell_that_fails_changes_nothing_and_is_named() {
    let world = World::new(&[("SHELL", "~/shell")]);
    world.script("shell", "echo A=1; exit 1");
    let before = world.settings.shell();
    world.settings.take_login_shell();
    assert_eq!(world.settings.complete_shell().await, before);
    assert_eq!(world.settings.login_shell_problem().unwrap().code, "login_shell");
}

#[tokio::test]
async fn a_shell_like_tcsh_and_a_profile_that_ends_in_exec_are_read() {
    for shell in ["~/tcsh", "/bin/bash"] {
        let world = World::new(&[("SHELL", shell), ("PATH", "/usr/bin:/bin")]);
        world.script("tcsh", r#"[ "$*" = -l ] && MINE=yes exec /bin/sh"#);
        world.write(".bash_profile", "export MINE=yes; exec /bin/sh");
        world.settings.take_login_shell();
        assert_eq!(world.settings.complete_shell().await.get("MINE"), Some("yes"), "{shell}");
        assert_eq!(world.settings.login_shell_problem(), None);
    }
}
