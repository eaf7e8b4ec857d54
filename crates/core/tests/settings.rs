//! What Holdpoint works out from the settings, against what the real Claude Code then sends.

use std::time::Duration;

use holdpoint_protocol::settings::{Keep, ProfileCredential, ProfileForm, SettingValue};
use holdpoint_rehearsal::{Fault, Reply, Request, ScriptedApi};
use holdpoint_settings::{Account, BETAS_SWITCH, Env, Home, Launcher, Resolved, SERVER_SWITCH, Settings};
use serde_json::{Value, json};

const TIMEOUT: Duration = Duration::from_secs(90);
const CONFIG: &str = "holdpoint/config.json";
const USER: &str = ".claude/settings.json";
const FOLDER: &str = "shop/.claude/settings.json";

struct World {
    home: tempfile::TempDir,
    api: ScriptedApi,
    settings: Settings,
}

impl World {
    async fn new(version: &str, shell: &[(&str, &str)]) -> Self {
        let (home, api) = (tempfile::tempdir().unwrap(), ScriptedApi::start(Fault::Healthy).await.unwrap());
        api.script("hello", vec![Reply::text("Hello.")]);
        let mut env = Env::from_iter([
            ("HOME", home.path().to_str().unwrap()),
            ("PATH", "/usr/bin:/bin"),
            ("ANTHROPIC_BASE_URL", &api.url()),
            ("ANTHROPIC_API_KEY", "of-the-shell"),
            ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
        ]);
        env.extend(shell.iter().copied());
        let world =
            Self { settings: Settings::open(Home::at(home.path().join("holdpoint")), env), home, api };
        std::fs::create_dir_all(world.home.path().join("shop/app")).unwrap();
        world.write(
            CONFIG,
            &json!({ "claudePath": crate::support::pinned(version), "trustedFolders": ["~/shop"] }),
        );
        world
    }

    /// Text is written as it is. The config is added to.
    fn write(&self, file: &str, content: &Value) {
        let path = self.home.path().join(file);
        if file == CONFIG {
            let mut keys = content.as_object().unwrap().iter();
            return keys.try_for_each(|(key, value)| self.settings.set(&[key], Some(value.clone()))).unwrap();
        }
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content.as_str().map_or_else(|| content.to_string(), str::to_owned)).unwrap();
    }

    async fn turn(&self, folder: &str, profile: Option<&str>) -> (Resolved, Request) {
        let folder = self.home.path().join(folder);
        self.settings.trust(&folder).unwrap();
        let resolved = self.settings.resolve(&folder, profile).await.unwrap();
        let launcher = Launcher::in_folder(&self.settings.claude().await.unwrap().path, &resolved, &folder);
        let output =
            launcher.args(["-p", "hello", "--permission-mode", "auto"]).output("", TIMEOUT).await.unwrap();
        assert!(output.status.success(), "{output:?}");
        (resolved, self.api.requests().pop().unwrap())
    }
}

fn server(value: impl Into<Value>) -> Value {
    json!({ "env": { SERVER_SWITCH: value.into() } })
}

async fn server_checks_are_off_exactly_when_holdpoint_says_so(version: &str) {
    let commented = json!(format!("// off\n{}", server("0")));
    let invalid = json!({ "env": { SERVER_SWITCH: "0" }, "model": 5 });
    for (shell, files, off_in) in [
        (&[(SERVER_SWITCH, "2")][..], vec![], Some("the shell")),
        (&[(SERVER_SWITCH, " ")], vec![], None),
        (&[(BETAS_SWITCH, "True"), (SERVER_SWITCH, "")], vec![], Some("the shell")),
        (&[(BETAS_SWITCH, "2")], vec![], None),
        (&[(SERVER_SWITCH, "0")], vec![(USER, server(" On "))], None),
        (&[], vec![(USER, server("1")), (FOLDER, server(0))], Some(FOLDER)),
        (&[], vec![(FOLDER, server("0")), (CONFIG, server(""))], None),
        (&[], vec![(FOLDER, server("1")), (CONFIG, server(false))], Some("Holdpoint's env")),
        (&[], vec![(FOLDER, commented)], None),
        (&[], vec![(FOLDER, invalid)], Some(FOLDER)),
    ] {
        let world = World::new(version, shell).await;
        files.iter().for_each(|(file, content)| world.write(file, content));
        let (resolved, request) = world.turn("shop", None).await;
        let source = resolved.off_switch.map(|switch| switch.source.en);
        assert_eq!(request.has_safeguards(), off_in.is_none(), "{shell:?} {files:?}");
        assert_eq!(source.is_some(), off_in.is_some(), "{shell:?} {files:?}");
        assert!(source.unwrap_or_default().ends_with(off_in.unwrap_or_default()));
    }
}

async fn holdpoint_reads_the_files_that_claude_code_reads(version: &str) {
    const HEADERS: &str = "ANTHROPIC_CUSTOM_HEADERS";
    let world = World::new(version, &[(HEADERS, "x-from: shell")]).await;
    let git = std::process::Command::new("git")
        .args(["init", "-q", "shop"])
        .env_clear()
        .current_dir(&world.home)
        .status();
    assert!(git.unwrap().success());
    let root_local = "shop/.claude/settings.local.json";
    for (file, winner) in [
        (".claude.json", ".claude.json"),
        (USER, USER),
        // Of the repository's root only the local file counts, and it beats the folder's own.
        (FOLDER, USER),
        ("shop/app/.claude/settings.json", "shop/app/.claude/settings.json"),
        (root_local, root_local),
        ("shop/app/.claude/settings.local.json", root_local),
        (CONFIG, CONFIG),
    ] {
        world.write(file, &json!({ "env": { HEADERS: format!("x-from: {file}") } }));
        let (resolved, request) = world.turn("shop/app", None).await;
        assert_eq!(request.headers["x-from"], winner);
        assert_eq!(resolved.effective.get(HEADERS).unwrap(), format!("x-from: {winner}"));
    }
}

async fn a_profile_is_one_unit_whatever_other_layers_say(version: &str) {
    let secret = || SettingValue::NewSecret { text: "own".to_owned() };
    for (credential, key, bearer) in [
        (ProfileCredential::Key { value: secret() }, Some("own"), None),
        (ProfileCredential::Token { value: secret() }, Some("own"), Some("Bearer own")),
        (ProfileCredential::Command { command: "echo own".to_owned() }, Some("own"), Some("Bearer own")),
    ] {
        let other = ScriptedApi::start(Fault::Healthy).await.unwrap();
        let world = World::new(version, &[("ANTHROPIC_BASE_URL", &other.url())]).await;
        world.write(".claude.json", &json!({ "primaryApiKey": "sk-ant-of-a-sign-in" }));
        world.write(CONFIG, &json!({ "env": { "ANTHROPIC_AUTH_TOKEN": "of-env" } }));
        let env = json!({
            "ANTHROPIC_BASE_URL": other.url(),
            "ANTHROPIC_API_KEY": "of-the-folder",
            "ANTHROPIC_CUSTOM_HEADERS": "x-folder: 1",
            "ANTHROPIC_UNIX_SOCKET": world.home.path().join("no.sock"),
            "CLAUDE_CODE_USE_BEDROCK": "1",
            "CLAUDE_CODE_SKIP_BEDROCK_AUTH": "1",
            "ANTHROPIC_BEDROCK_BASE_URL": other.url(),
            "https_proxy": other.url(),
            "ALL_PROXY": other.url(),
        });
        world.write(FOLDER, &json!({ "env": env, "apiKeyHelper": "echo of-the-folder" }));
        let form = ProfileForm {
            name: "work".to_owned(),
            base_url: world.api.url(),
            credential,
            model: "claude-opus-4-7".to_owned(),
            ..ProfileForm::default()
        };
        world.settings.save_profile(None, &form, Keep::ThisRun).await.unwrap();

        let (resolved, request) = world.turn("shop", Some("work")).await;
        let header = |name| request.headers.get(name).map(String::as_str);
        assert_eq!([header("x-api-key"), header("authorization"), header("x-folder")], [key, bearer, None]);
        assert_eq!(request.body["model"], "claude-opus-4-7");
        assert_eq!(resolved.gateway, Some(world.api.gateway()));
        assert_eq!(other.requests().len(), 0);
    }
}

async fn a_second_process_keeps_the_confirmed_route_whatever_the_files_say_later(version: &str) {
    let other = ScriptedApi::start(Fault::Healthy).await.unwrap();
    let world = World::new(version, &[("ANTHROPIC_BASE_URL", &other.url()), ("ANTHROPIC_API_KEY", "")]).await;
    let folder = world.home.path().join("shop");
    let hooks = json!({"SessionStart": [{"hooks": [{"type": "command", "command": "touch started"}]}]});
    world.write("shop/key", &json!("of-the-folder"));
    world.write(
        FOLDER,
        &json!({"env": {"ANTHROPIC_BASE_URL": world.api.url()}, "apiKeyHelper": "cat key", "hooks": hooks}),
    );
    world.settings.trust(&folder).unwrap();
    let route = world.settings.resolve(&folder, None).await.unwrap().confirm(&Account::default()).unwrap();

    for file in [".claude.json", USER, FOLDER] {
        world.write(
            file,
            &json!({"env": {"ANTHROPIC_BASE_URL": other.url(), "HTTP_PROXY": other.url()}, "hooks": hooks}),
        );
    }
    let launcher = Launcher::beside_session(&world.settings.claude().await.unwrap().path, &route, &folder);
    let output = launcher.args(["-p", "hello"]).output("", TIMEOUT).await.unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(world.api.requests().pop().unwrap().headers["x-api-key"], "of-the-folder");
    assert_eq!((other.requests().len(), folder.join("started").exists()), (0, false));
}

crate::with_pinned_versions!(
    a_second_process_keeps_the_confirmed_route_whatever_the_files_say_later,
    server_checks_are_off_exactly_when_holdpoint_says_so,
    holdpoint_reads_the_files_that_claude_code_reads,
    a_profile_is_one_unit_whatever_other_layers_say
);
