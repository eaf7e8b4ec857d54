//! Which profile and which shell decide where a folder's work goes.

use holdpoint_protocol::{Origin, Session};

use super::*;

fn with_profiles() -> World {
    let world = World::new(&[]);
    world.configure(json!({"profiles": {"work": {"baseUrl": "https://work.example"}, "other": {}}}));
    world
}

impl World {
    fn profile_in(&self, folder: &str) -> Option<String> {
        fs::create_dir_all(self.root.join(folder)).unwrap();
        self.settings.folder_profile(&self.root.join(folder)).unwrap()
    }
}

#[test]
fn a_profile_covers_the_folders_inside_unless_they_choose_otherwise() {
    let world = with_profiles();
    world.settings.remember_profile(&world.root, Some("other")).unwrap();
    assert_eq!(world.profile_in("shop"), None, "the home folder passes nothing down");
    world.settings.remember_profile(&world.shop(), Some("work")).unwrap();
    assert_eq!([world.profile_in("shop/src/deep"), world.profile_in("shop2")], [Some("work".into()), None]);
    world.settings.remember_profile(&world.root.join("shop/src"), None).unwrap();
    assert_eq!([world.profile_in("shop"), world.profile_in("shop/src/deep")], [Some("work".into()), None]);

    let named =
        |name| world.settings.profile_for(&world.shop(), name).map_err(|problem| problem.code.to_string());
    assert_eq!(
        [None, Some(""), Some("other"), Some("wrok")].map(named),
        [Ok(Some("work".into())), Ok(None), Ok(Some("other".into())), Err("unknown_profile".into())]
    );
}

#[test]
fn a_choice_in_a_worktree_is_the_repositorys() {
    for (git_folder, repository) in [("shop/.git", "shop"), ("bare.git", "bare.git")] {
        let world = with_profiles();
        let first = world.add_worktree("first", git_folder);
        world.add_worktree("second", git_folder);
        // The first release stored a choice under the worktree's own path.
        world.settings.set(&["folderProfiles", first.to_str().unwrap()], Some(json!("other"))).unwrap();
        assert_eq!(world.profile_in("first/src").as_deref(), Some("other"));
        for choice in [Some("work"), None] {
            world.settings.remember_profile(&first, choice).unwrap();
            for folder in ["first", "second", "second/src", repository] {
                assert_eq!(world.profile_in(folder).as_deref(), choice, "{folder}");
            }
        }
    }
}

#[test]
fn only_a_session_that_had_no_choice_takes_its_folders_profile() {
    let world = with_profiles();
    world.settings.remember_profile(&world.shop(), Some("work")).unwrap();
    let of_window = Session::new(world.shop());
    let of_terminal = Session { origin: Origin::Terminal, ..of_window.clone() };
    for (session, profile) in [
        (Session { is_scripted: true, ..of_window.clone() }, Some("work")),
        (Session { declines_profile: true, ..of_terminal.clone() }, None),
        (Session { profile: Some("other".into()), ..of_terminal.clone() }, Some("other")),
        (of_terminal, Some("work")),
        (of_window, None),
    ] {
        assert_eq!(world.settings.session_profile(&session).unwrap().as_deref(), profile);
    }
}

#[tokio::test]
async fn a_session_does_not_follow_another_shell_to_another_host() {
    let world = with_profiles();
    let session = Session { shell_host: Some("b.example:443".into()), ..Session::new(world.shop()) };
    let host = async |session: &Session, url: &str| {
        let settings = world.settings.with_shell(Env::from_iter([("ANTHROPIC_BASE_URL", url)]));
        settings.session_route(session).await.ok().and_then(|route| route.host())
    };
    assert_eq!(host(&session, "https://b.example").await.as_deref(), Some("b.example:443"));
    assert_eq!([host(&session, "https://a.example").await, host(&session, "").await], [None, None]);
    let with_profile = Session { profile: Some("work".into()), ..session };
    assert_eq!(host(&with_profile, "https://a.example").await.as_deref(), Some("work.example:443"));
}

#[tokio::test]
async fn the_admins_variables_beat_a_profile_but_for_its_url_and_credential() {
    let world = World::new(&[("HOLDPOINT_MANAGED_CONFIG", "~/managed.json")]);
    let names = ["ANTHROPIC_MODEL", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "HTTPS_PROXY", SERVER_SWITCH];
    let of_admin = ["admins", "https://admin.example", "admins", "http://admin.example:1", "1"];
    world.write("managed.json", json!({"env": Value::from_iter(names.into_iter().zip(of_admin))}));
    let env = json!({"ANTHROPIC_BASE_URL": "https://own.example", "HTTPS_PROXY": "http://own:1", SERVER_SWITCH: "0"});
    world.configure(json!({"profiles": {"work": {"model": "own", "apiKey": "own", "env": env}}}));
    let route = world.resolve(Some("work")).await;
    assert_eq!(
        names.map(|name| route.effective.get(name).unwrap()),
        ["admins", "https://own.example", "own", "http://admin.example:1", "1"]
    );
}

#[cfg(unix)]
#[tokio::test]
async fn a_login_shell_that_fails_does_not_move_a_session_to_the_default_host() {
    let world = World::new(&[("SHELL", "/usr/bin/false")]);
    world.settings.take_login_shell();
    let mut session = Session::new(world.shop());
    assert!(world.settings.session_route(&session).await.is_ok());
    session.server.gateway = Some("of-the-login-shell.example:443".into());
    assert_eq!(world.settings.session_route(&session).await.unwrap_err().code, "login_shell");
}

fn shell(world: &World, variables: &[(&str, &str)]) -> Settings {
    world.settings.with_shell(variables.iter().copied().collect())
}

async fn begun_in(world: &World, variables: &[(&str, &str)]) -> Session {
    let (settings, session) = (shell(world, variables), Session::new(world.shop()));
    let last_shell = Some(settings.describe_shell(&settings.session_route(&session).await.unwrap()));
    Session { last_shell, conversation: Some("one".into()), ..session }
}

#[tokio::test]
async fn a_windows_session_does_not_follow_the_next_window_to_another_host() {
    let world = with_profiles();
    world.write("other/settings.json", json!({"env": {"ANTHROPIC_BASE_URL": "https://c.example"}}));
    let other_config = world.root.join("other");
    let windows: [&[(&str, &str)]; 5] = [
        &[],
        &[("ANTHROPIC_BASE_URL", "https://a.example")],
        &[("ANTHROPIC_BASE_URL", "https://a.example:8443")],
        &[("CLAUDE_CODE_USE_BEDROCK", "1"), ("AWS_REGION", "us-east-1")],
        &[("CLAUDE_CONFIG_DIR", other_config.to_str().unwrap())],
    ];
    for first in windows {
        let session = begun_in(&world, first).await;
        for next in windows {
            let next_window = shell(&world, next);
            assert_eq!(
                next_window.session_route(&session).await.is_ok(),
                first == next,
                "{first:?} {next:?}"
            );
            let unused = Session { conversation: None, ..session.clone() };
            assert!(next_window.session_route(&unused).await.is_ok());
        }
    }

    let mut of_first_release = Session { last_shell: None, ..begun_in(&world, &[]).await };
    of_first_release.claude_version = Some("2.1.358".into());
    of_first_release.server.gateway = Some("a.example:443".into());
    for next in &windows[..4] {
        assert_eq!(shell(&world, next).session_route(&of_first_release).await.is_ok(), *next == windows[1]);
    }

    let session = begun_in(&world, windows[1]).await;
    world.configure(json!({"env": {"ANTHROPIC_BASE_URL": "https://chosen.example"}}));
    assert!(shell(&world, &[]).session_route(&session).await.is_ok(), "the user's own setting moves it");
}

#[tokio::test]
async fn the_next_window_does_not_turn_free_checks_off() {
    let world = with_profiles();
    let free = begun_in(&world, &[]).await;
    for off in [[(SERVER_SWITCH, "0")], [(BETAS_SWITCH, "1")]] {
        let window = shell(&world, &off);
        let script = window.with(RunFlags { shell_counts: true, ..RunFlags::default() });
        let with_profile = Session { profile: Some("work".into()), ..free.clone() };
        let billed = begun_in(&world, &off).await;
        for (settings, session, is_off) in [
            (&window, &free, false),
            (&window, &with_profile, false),
            (&window, &billed, true),
            (&script, &free, true),
        ] {
            assert_eq!(
                settings.session_route(session).await.unwrap().off_switch.is_some(),
                is_off,
                "{off:?}"
            );
        }
    }
}
