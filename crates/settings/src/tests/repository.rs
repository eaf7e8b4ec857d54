//! The main checkout of a worktree, with git as the judge.

use super::*;

const SUBMODULE: &str = "new lib; new shop; git -C shop submodule -q add ../lib 'a #b'";

impl World {
    /// In the script, `new FOLDER [OPTION]` makes a repository, and `tree FOLDER` gives it the worktree `~/tree`.
    fn sh(&self, script: &str) -> String {
        self.write(
            ".gitconfig",
            "[user]\nname=Test\nemail=test@example.com\n[protocol \"file\"]\nallow=always\n",
        );
        let functions = r#"new() { git init -q "$@"; git -C "$1" commit -q --allow-empty -m first; }
            tree() { git -C "$1" worktree add -q --detach ~/tree; }"#;
        let mut command = std::process::Command::new("sh");
        command.args(["-ec", &format!("{functions}\n{script}")]).current_dir(&self.root).env_clear();
        command.env("PATH", std::env::var("PATH").unwrap()).env("HOME", &self.root);
        let output = command.env("GIT_CONFIG_NOSYSTEM", "1").output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
    }
}

#[test]
fn a_worktree_belongs_to_the_checkout_that_has_its_git_folder() {
    let record = r#"echo "{\"repository\": \"$HOME/shop\"}" >apart/worktrees/tree/holdpoint.json"#;
    let relative = "echo 'gitdir: ../shop/.git/worktrees/tree' >tree/.git
        echo ../../../../tree/.git >shop/.git/worktrees/tree/gitdir";
    for (script, main) in [
        ("new shop; tree shop".to_owned(), "shop"),
        ("new shop --ref-format=reftable; tree shop".to_owned(), "shop"),
        (format!("new shop; tree shop; {relative}"), "shop"),
        (format!("new shop --separate-git-dir=apart; tree shop; {record}"), "shop"),
        (format!("{SUBMODULE}; tree 'shop/a #b'"), "shop/a #b"),
        (format!("{SUBMODULE}; git -C 'shop/a #b' sparse-checkout set x; tree 'shop/a #b'"), "shop/a #b"),
    ] {
        let world = World::new(&[]);
        world.sh(&format!("{script}; ln -s tree link"));
        let of_git = |folder: &str, what: &str| {
            world.sh(&format!("git -C '{folder}' rev-parse --path-format=absolute {what}"))
        };
        assert_eq!(of_git("tree", "--git-common-dir"), of_git(main, "--git-dir"));
        let (top, tree) = (PathBuf::from(of_git(main, "--show-toplevel")), world.root.join("tree"));
        for name in ["tree", "link"] {
            assert_eq!(main_checkout(&world.root.join(name)).as_ref(), Some(&top), "{script}");
        }
        assert_eq!(main_checkout(&top), None, "{script}");

        world.configure(json!({"profiles": {"work": {}}, "trustedFolders": [top]}));
        world.settings.remember_profile(&top, Some("work")).unwrap();
        assert_eq!(world.settings.folder_profile(&tree).unwrap().as_deref(), Some("work"), "{script}");
        assert!(world.settings.is_trusted(&tree), "{script}");
    }
}

#[test]
fn a_bare_repository_has_no_main_checkout() {
    for bare in ["bare.git", "project/.git", "project/.bare"] {
        let world = World::new(&[]);
        let listed = world.sh(&format!(
            "new shop; git clone -q --bare shop {bare}; tree {bare}; git -C tree worktree list --porcelain"
        ));
        assert_eq!((listed.lines().nth(1), main_checkout(&world.root.join("tree"))), (Some("bare"), None));
    }
}

#[test]
fn a_repository_gains_no_trust_by_naming_a_trusted_checkout() {
    let world = World::new(&[]);
    world.sh(
        "new shop; new other --separate-git-dir=apart; tree other; git -C other config core.worktree ~/shop",
    );
    world.configure(json!({"trustedFolders": [world.shop()]}));
    let tree = world.root.join("tree");
    assert_eq!((main_checkout(&tree), world.settings.is_trusted(&tree)), (None, false));
}
