//! Reading a repository's commands, and the user's yes to each.

use super::*;

const SETUP: &str = "shop/.holdpoint.json";
const LAUNCH: &str = "shop/.claude/launch.json";

impl World {
    fn checkout(&self, folder: &str) -> Checkout {
        Checkout::around(&self.root.join(folder))
    }

    fn texts(&self, folder: &str) -> Vec<String> {
        self.checkout(folder).commands().into_iter().map(|command| command.text).collect()
    }

    fn unaccepted(&self, folder: &str) -> Vec<String> {
        let checkout = self.checkout(folder);
        let mut commands = checkout.commands();
        commands.retain(|command| !self.settings.is_accepted(&checkout, command));
        commands.into_iter().map(|command| command.text).collect()
    }
}

fn repository_with_worktree() -> World {
    let world = World::new(&[]);
    world.add_worktree("fix", "shop/.git");
    world
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let world = repository_with_worktree();
    for content in [
        r#"{"setup": "npm ci"}"#,
        "\u{feff}{\r\n\t// Installs.\r\n\t\"setup\": \"npm ci\", /* no teardown */\r\n}\r\n",
        r#"{"$schema": "x", "setup": "npm ci", "teardown": null}"#,
        r#"{"setup": "npm ci", "teardown": " "}"#,
    ] {
        world.write(SETUP, content);
        assert_eq!(world.texts("shop"), ["npm ci"], "{content}");
    }
    for content in ["", "{}", "// Nothing yet.\n"] {
        world.write(SETUP, content);
        assert!(world.checkout("shop").scripts().unwrap().unwrap().setup.is_none(), "{content}");
    }
}

#[test]
fn a_broken_file_is_named_with_its_line_and_column() {
    for (file, content) in [
        (SETUP, "{\n\"setup\": npm ci}"),
        (SETUP, "{\n\"setup\": [\"npm ci\"]}"),
        (SETUP, "{\n\"Setup\": \"npm ci\"}"),
        (SETUP, "{\"setup\": \"a\"\n\"teardown\": \"b\"}"),
        ("shop/conductor.json", "{\n\"scripts\": \"npm ci\"}"),
        (LAUNCH, "{\n\"configurations\": [{\"program\": \"a\", \"port\": 70000}]}"),
        (LAUNCH, "{\n\"configurations\": [{\"program\": \"a\", \"args\": [[]]}]}"),
        (LAUNCH, "{\n\"configurations\": [{\"url\": \"javascript:alert(1)\"}]}"),
    ] {
        let world = repository_with_worktree();
        let path = world.write(file, content);
        let checkout = world.checkout("shop");
        let message = checkout.scripts().and(checkout.servers()).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{} has a mistake in line ", path.display())), "{message}");
    }
}

#[test]
fn a_worktree_takes_its_own_files_first_and_conductors_last() {
    let world = repository_with_worktree();
    world.write("fix/conductor.json", json!({"scripts": {"setup": "a", "archive": "b", "run": "c"}}));
    assert_eq!(world.texts("fix"), ["a", "b", "c"]);
    world.write(SETUP, json!({"setup": "of main"}));
    world.write(LAUNCH, json!({"configurations": [{"program": "a b.js", "env": {"API_KEY": "secret"}}]}));
    assert_eq!(world.texts("fix"), ["of main", "API_KEY='[hidden]' node 'a b.js'"]);
    assert_eq!(world.checkout("fix").servers().unwrap()[0].workspace, world.root.join("fix"));
    world.write("fix/.holdpoint.json", json!({"setup": "own"}));
    assert_eq!(world.texts("fix")[0], "own");
}

#[test]
fn the_first_question_about_a_folder_shows_its_commands_and_a_yes_counts_for_just_those() {
    let world = repository_with_worktree();
    world.write(SETUP, json!({"setup": "shown"}));
    let question = world.settings.trust_question(&world.shop()).unwrap();
    assert_eq!(question.list().en, "\n- .holdpoint.json: setup = shown");
    world.write("fix/.holdpoint.json", json!({"setup": "shown", "teardown": "shown"}));
    world.write(SETUP, json!({"setup": "slipped in"}));
    world.settings.accept(&question).unwrap();

    assert_eq!([world.unaccepted("shop"), world.unaccepted("fix")], [["slipped in"], ["shown"]]);
    assert_eq!(world.settings.trust_question(&world.shop()), None);
    assert_eq!(world.settings.setup_question(&world.checkout("fix")), None);
    world.settings.accept(&world.settings.setup_question(&world.checkout("shop")).unwrap()).unwrap();
    assert_eq!(world.unaccepted("shop"), [""; 0]);
    world.settings.distrust(&world.shop()).unwrap();
    assert_eq!(world.unaccepted("shop"), ["slipped in"]);
}

#[test]
fn any_change_to_what_a_server_runs_needs_a_new_yes() {
    let world = repository_with_worktree();
    let write = |key: &str, value: Value| {
        let mut server = json!({"name": "web", "runtimeExecutable": "npm", "env": {"API_KEY": "a"}});
        server[key] = value;
        world.write(LAUNCH, json!({"configurations": [server]}));
    };
    write("name", json!("first"));
    world.settings.trust(&world.shop()).unwrap();
    let version = world.checkout("shop").commands()[0].version.clone();
    write("name", json!("renamed"));
    assert_eq!(world.unaccepted("shop"), [""; 0]);
    for (key, value) in [
        ("runtimeExecutable", json!("npx")),
        ("runtimeArgs", json!(["x"])),
        ("program", json!("x")),
        ("args", json!([1])),
        ("cwd", json!("..")),
        ("env", json!({"API_KEY": "b"})),
    ] {
        write(key, value);
        assert_eq!(world.unaccepted("shop").len(), 1, "{key}");
        assert_eq!(
            world.settings.accept_command(&world.checkout("shop"), &version).unwrap_err().code,
            "changed_since"
        );
    }
}
