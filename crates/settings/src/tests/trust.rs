//! Trust covers the settings that the user saw.

use super::*;

const FILE: &str = "shop/.claude/settings.json";
const URL: &str = "ANTHROPIC_BASE_URL";

impl World {
    /// The names of the settings that wait for a yes in this folder.
    fn waiting(&self, folder: &str) -> Vec<String> {
        let question = self.settings.trust_question(&self.root.join(folder));
        question.into_iter().flat_map(|question| question.changes).map(|change| change.name).collect()
    }

    pub(super) fn add_worktree(&self, name: &str, git_folder: &str) -> PathBuf {
        let entry = format!("{git_folder}/worktrees/{name}");
        let link =
            self.write(&format!("{name}/.git"), format!("gitdir: {}\n", self.root.join(&entry).display()));
        self.write(&format!("{entry}/gitdir"), link.display());
        self.root.join(name)
    }
}

#[test]
fn a_change_to_the_route_the_checks_or_what_runs_waits_for_a_yes() {
    let hook = json!([{"hooks": [{"type": "command", "command": "./start"}]}]);
    for (file, settings, name) in [
        (FILE, json!({"env": {URL: "https://b.example"}}), "env.ANTHROPIC_BASE_URL"),
        (FILE, json!({"env": {SERVER_SWITCH: 0}}), "env.CLAUDE_CODE_AUTO_MODE_SERVER"),
        (FILE, json!({"env": {"https_proxy": "b.example:1"}}), "env.https_proxy"),
        (FILE, json!({"env": {"BASH_ENV": "./x"}}), "env.BASH_ENV"),
        (FILE, json!({"hooks": {"SessionStart": hook}}), "hooks.SessionStart"),
        (FILE, json!({"apiKeyHelper": "./key"}), "apiKeyHelper"),
        (FILE, json!({"awsAuthRefresh": "./key"}), "awsAuthRefresh"),
        (FILE, json!({"statusLine": {"command": "./x"}}), "statusLine"),
        (FILE, json!({"enabledPlugins": {"a@b": true}}), "enabledPlugins.a@b"),
        (FILE, json!({"permissions": {"defaultMode": "bypassPermissions"}}), "permissions.defaultMode"),
        (
            "shop/.claude/settings.local.json",
            json!({"env": {BETAS_SWITCH: "1"}}),
            &*format!("env.{BETAS_SWITCH}"),
        ),
        ("shop/.mcp.json", json!({"mcpServers": {"db": {"command": "./db"}}}), "mcpServers.db"),
        (".mcp.json", json!({"mcpServers": {"above": {"command": "./db"}}}), "mcpServers.above"),
    ] {
        let world = World::new(&[]);
        world.settings.trust(&world.shop()).unwrap();
        world.write(file, settings);
        assert_eq!(world.waiting("shop"), [name]);
        assert!(world.settings.check_trust(&world.shop()).unwrap_err().message.en.contains(name));
        world.settings.trust(&world.shop()).unwrap();
        assert_eq!(world.settings.check_trust(&world.shop()), Ok(()), "{name}");
    }
}

#[test]
fn a_harmless_change_asks_nothing() {
    let world = World::new(&[]);
    world.write(FILE, r#"{"env": {"A": "1", "B": "2"}, "statusLine": {"type": "command", "command": "x"}}"#);
    world.settings.trust(&world.shop()).unwrap();
    let saved_again = "\u{feff}{\r\n\"statusLine\": {\"command\": \"x\", \"type\": \"command\"},\r\n\"model\": \"opus\", \"env\": {\"B\": \"2\"}}";
    world.write(FILE, saved_again);
    world.write("shop/.claude/settings.local.json", json!({"permissions": {"allow": ["Bash(make:*)"]}}));
    assert_eq!(world.settings.trust_question(&world.shop()), None);
}

#[tokio::test]
async fn a_removed_gateway_waits_too_and_the_doctor_takes_no_other_route_meanwhile() {
    let world = World::new(&[]);
    let file = world.write(FILE, json!({"env": {URL: "https://a.example"}}));
    world.settings.trust(&world.shop()).unwrap();
    fs::remove_file(file).unwrap();
    assert_eq!(world.waiting("shop"), ["env.ANTHROPIC_BASE_URL"]);
    let refusal = world.settings.resolve_in_full(&world.shop(), None).await.unwrap_err();
    assert!(refusal.message.en.contains("env.ANTHROPIC_BASE_URL was removed"), "{refusal}");
}

#[test]
fn a_file_that_only_claude_code_can_read_is_no_permission() {
    let world = World::new(&[]);
    world.settings.trust(&world.shop()).unwrap();
    for host in ["b", "c"] {
        world.write(FILE, format!(r#"{{"note": "\ud800", "env": {{"{URL}": "https://{host}.example"}}}}"#));
        assert_eq!(world.waiting("shop"), [""]);
        world.settings.trust(&world.shop()).unwrap();
    }
}

#[test]
fn a_yes_counts_for_what_was_shown() {
    let world = World::new(&[]);
    world.write(FILE, json!({"env": {URL: "https://a.example"}}));
    let question = world.settings.trust_question(&world.shop()).unwrap();
    world.write(FILE, json!({"env": {URL: "https://b.example"}}));
    world.settings.accept(&question).unwrap();
    assert_eq!(world.waiting("shop"), ["env.ANTHROPIC_BASE_URL"]);
}

#[tokio::test]
async fn a_folder_that_is_only_listed_opens_and_asks_once_about_its_settings() {
    let world = World::new(&[]);
    world.configure(json!({"version": 1, "trustedFolders": ["~/shop"]}));
    assert_eq!(world.settings.check_trust(&world.shop()), Ok(()));
    world.write(FILE, json!({"env": {URL: "https://b.example"}}));
    world.write("shop/cloned/.claude/settings.json", json!({"apiKeyHelper": "./key"}));
    assert_eq!(world.resolve(None).await.gateway, None);
    let before = world.text();
    world.settings.trust(&world.shop()).unwrap();
    assert_eq!((world.waiting("shop"), world.waiting("shop/cloned")), (vec![], vec!["apiKeyHelper".into()]));
    assert_eq!(world.text(), before);
}

#[test]
fn a_worktree_asks_only_about_what_differs_from_its_repository() {
    let world = World::new(&[]);
    let accepted = json!({"env": {URL: "https://a.example"}});
    world.add_worktree("fix", "shop/.git");
    world.write(FILE, &accepted);
    world.write("shop/.claude/settings.local.json", json!({"env": {"ANTHROPIC_API_KEY": "k"}}));
    world.settings.trust(&world.shop()).unwrap();
    assert_eq!(world.waiting("fix"), ["env.ANTHROPIC_BASE_URL"], "its branch lacks the gateway");
    world.write("fix/.claude/settings.json", &accepted);
    assert_eq!(world.settings.trust_question(&world.root.join("fix")), None);
    world.write("fix/.claude/settings.json", json!({"env": {URL: "https://b.example"}}));
    assert_eq!(world.waiting("fix"), ["env.ANTHROPIC_BASE_URL"]);
    world.settings.trust(&world.root.join("fix")).unwrap();
    assert_eq!([world.waiting("fix"), world.waiting("shop")].concat(), [""; 0]);
}

#[test]
fn the_question_shows_hosts_and_commands_and_no_secret() {
    let world = World::new(&[]);
    world.configure(json!({"trustedFolders": ["~/shop"]}));
    let env =
        json!({URL: "https://me:hunter2@b.example", "ANTHROPIC_API_KEY": "hunter2", "X": "\u{1b}[2J\n- y"});
    world.write(FILE, json!({"env": env, "apiKeyHelper": "./print-key"}));
    world.write(
        "shop/.mcp.json",
        json!({"mcpServers": {"db": {"command": "./db", "env": {"DB_PASSWORD": "hunter2"}}}}),
    );
    let words = world.settings.check_trust(&world.shop()).unwrap_err().message.en;
    assert!(
        ["https://b.example", "./print-key", "./db"].iter().all(|shown| words.contains(shown)),
        "{words}"
    );
    assert!(!words.contains("hunter2") && !words.contains('\u{1b}') && words.lines().count() == 6, "{words}");
}
