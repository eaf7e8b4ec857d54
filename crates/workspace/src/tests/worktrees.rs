//! Making a worktree, and naming its branch.

use super::*;

#[tokio::test]
async fn a_worktree_has_its_name_its_base_its_included_files_and_its_submodules() {
    let repository = Scratch::new(&format!(
        r"git init -q ../a; (cd ../a; echo 1 >in; {COMMIT}); git submodule -q add ../a
          printf '.env*\nlocal/\nbuild\n' >.gitignore; printf '\357\273\277.env*\r\nlocal/**/*.key\r\nplain\r\n' >.worktreeinclude; {COMMIT}
          git branch develop; git branch team/a; echo 1 >of-main; {COMMIT}; mkdir -p local/deep build; touch .env local/deep/a.key local/b build/x plain; ln -s /etc/passwd .env.link"
    ));
    for (name, base, code) in [
        ("a b", None, "branch_name"),
        ("-f", None, "branch_name"),
        ("main", None, "branch_name"),
        ("main/x", None, "branch_name"),
        ("team", None, "branch_name"),
        ("x", Some("gone"), "no_base"),
        ("x", Some("main~1"), "no_base"),
    ] {
        assert_eq!(repository.named_worktree(name, base).await.unwrap_err().code, code, "{name}");
    }
    let worktree = repository.named_worktree("fix/größe", Some("develop")).await.unwrap();
    let files = repository.sh("cd ../trees/one; git branch --show-current; find . ! -type d ! -name '.git*' ! -name '.work*' | sort");
    assert_eq!(files, "fix/größe\n./.env\n./.env.link\n./a/in\n./local/deep/a.key\n");

    let renamed = rename_branch(&repository.runner, &worktree, "fix/size").await.unwrap();
    assert_eq!(
        worktree_around(&repository.runner, worktree.path.parent().unwrap(), &worktree.path).await,
        Some(renamed.clone())
    );
    assert_eq!(base_of(&repository.runner, &renamed).await.as_deref(), Some("develop"));
    assert_eq!(names_from_title(&repository.runner, &renamed, "A title").await.unwrap(), [""; 0]);
}

#[tokio::test]
async fn a_worktree_keeps_the_folders_place_and_goes_without_a_question_once_merged() {
    let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}; mkdir web"));
    let NewWorktree { worktree, folder, .. } = repository.worktree("web").await.unwrap();
    assert_eq!((&folder, &worktree.repository), (&worktree.path.join("web"), &repository.root));
    assert!(folder.is_dir() && worktree.path.join("a").is_file());

    repository.sh(&format!("(cd ../trees/one; echo 2 >a; {COMMIT}); git merge -q holdpoint/one"));
    remove_worktree(&repository.runner, &worktree, None, &Unsaved::default()).await.unwrap();
    assert!(!worktree.path.exists());
    assert_eq!(repository.sh("git branch"), "* main\n");
}

#[tokio::test]
async fn a_checkout_that_fails_leaves_nothing() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; echo 'a filter=x' >.gitattributes; {COMMIT}; git config filter.x.smudge 'echo no key >&2; false'
         git config filter.x.clean cat; git config filter.x.required true"
    ));
    let state =
        || repository.sh("git show-ref; git worktree list; cat .git/config; ls ../trees 2>/dev/null || true");
    let before = state();
    assert!(repository.worktree("").await.unwrap_err().message.en.contains("no key"));
    assert_eq!(state(), before);
}

#[tokio::test]
async fn an_unlocked_git_crypt_repository_works() {
    let repository = Scratch::new(&format!(
        "git-crypt init; echo 'secret filter=git-crypt diff=git-crypt' >.gitattributes; echo 1 >secret; {COMMIT}"
    ));
    let worktree = repository.named_worktree("fix", None).await.unwrap();
    assert_eq!(
        repository
            .sh(&format!("git switch -qc other; cd ../trees/one; cat secret; echo 2 >secret; {COMMIT}")),
        "1\n"
    );
    repository.merge("main").await.unwrap();
    remove_worktree(&repository.runner, &worktree, None, &Unsaved::default()).await.unwrap();
    assert_eq!(
        repository
            .sh("git switch -q main; cat secret; git cat-file blob main:secret | head -c 9 | tail -c 8"),
        "2\nGITCRYPT"
    );
}

#[tokio::test]
async fn hooks_in_a_folder_that_the_worktree_lacks_run_there() {
    for (hooks, is_set_later) in
        [(".husky/_", false), (".husky/_", true), (".git/mine", false), ("../hooks", false)]
    {
        let repository = Scratch::new(&format!("echo .husky >.gitignore; {COMMIT}"));
        repository.script(&format!("{hooks}/pre-commit"), "echo refused by the hook; false");
        let configure = format!("git config core.hooksPath {hooks}");
        repository.sh(if is_set_later { "true" } else { &configure });
        let worktree = repository.named_worktree("fix", None).await.unwrap();
        repository.sh(&format!("{configure}; cd ../trees/one; touch a; git add a"));
        let own_commit = || repository.sh("cd ../trees/one; git commit -m x 2>&1 || true");
        assert!(is_set_later || own_commit().contains("refused by the hook"), "{hooks}");
        assert!(
            repository.commit("../trees/one").await.unwrap_err().message.en.contains("refused by the hook")
        );
        assert_eq!(repository.sh("git config core.hooksPath").trim(), hooks);

        repository.sh("git config --unset core.hooksPath");
        repository.commit("../trees/one").await.unwrap();
        let unsaved = unsaved_work(&repository.runner, &worktree, None).await.unwrap();
        remove_worktree(&repository.runner, &worktree, None, &unsaved).await.unwrap();
        assert!(!repository.sh("cat .git/config").contains("include"));
    }
}

#[tokio::test]
async fn committed_hooks_are_the_worktrees_own() {
    let repository = Scratch::new("");
    repository.script("hooks/pre-commit", "true");
    repository.sh(&format!("{COMMIT}; git config core.hooksPath hooks"));
    repository.worktree("").await.unwrap();
    assert_eq!(repository.sh("git -C ../trees/one config core.hooksPath"), "hooks\n");
}

#[tokio::test]
async fn the_branch_that_is_shown_is_renamed() {
    let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
    let (worktree, runner) = (repository.worktree("").await.unwrap().worktree, &repository.runner);
    repository.sh("git -C ../trees/one switch -qc other");
    assert_eq!(names_from_title(runner, &worktree, "A title").await.unwrap(), [""; 0]);
    assert_eq!(rename_branch(runner, &worktree, "holdpoint/one").await.unwrap_err().code, "branch_name");
    assert_eq!(rename_branch(runner, &worktree, "other/better").await.unwrap(), worktree);
    assert_eq!(repository.sh("git -C ../trees/one branch"), "  holdpoint/one\n+ main\n* other/better\n");
}

#[tokio::test]
async fn a_branch_called_holdpoint_is_not_in_the_way() {
    let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}; git branch holdpoint"));
    let worktree = repository.worktree("").await.unwrap().worktree;
    let names = names_from_title(&repository.runner, &worktree, "Fix it!").await.unwrap();
    assert_eq!([&worktree.branch, &names[0]], ["holdpoint-one", "holdpoint-fix-it"]);
}

#[tokio::test]
async fn a_checkout_that_no_session_got_is_taken_up_again() {
    let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}; git worktree add -qb fix ../trees/one"));
    assert_eq!(repository.named_worktree("fix", None).await.unwrap().branch, "fix");
}

#[tokio::test]
async fn a_record_with_only_a_branch_and_a_base_is_read() {
    let repository = Scratch::new(&format!(
        r#"echo 1 >a; {COMMIT}; git worktree add -qb fix ../trees/one; echo '{{"branch":"fix","base":"main"}}' >.git/worktrees/one/holdpoint.json"#
    ));
    let trees = repository.home.join("trees");
    let worktree = worktree_around(&repository.runner, &trees, &trees.join("one")).await.unwrap();
    assert_eq!((&*worktree.branch, &worktree.repository), ("fix", &repository.root));
    assert_eq!(base_of(&repository.runner, &worktree).await.as_deref(), Some("main"));
}

/// Its `main` follows `../origin`, which has gained the file `new` since the last fetch.
fn behind_its_remote() -> Scratch {
    Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; git clone -q . ../origin; git remote add origin ../origin; git fetch -q
         git branch -qu origin/main; cd ../origin; echo 1 >new; {COMMIT}"
    ))
}

#[tokio::test]
async fn a_worktree_starts_from_the_fetched_base_and_its_review_is_empty() {
    let repository = behind_its_remote();
    let before = repository.sh("git rev-parse main");
    let worktree = repository.named_worktree("fix", None).await.unwrap();
    assert!(worktree.path.join("new").is_file());
    assert_eq!(repository.sh("git rev-parse main"), before);
    let opened = repository.open("../trees/one").await;
    assert!(opened.list(&opened.sides_since("main").await.unwrap()).await.unwrap().files.is_empty());
}

#[tokio::test]
async fn a_base_with_no_upstream_and_a_remote_one_are_fetched_too() {
    for base in ["main", "origin/main"] {
        let repository = behind_its_remote();
        repository.sh("git branch --unset-upstream");
        let worktree = repository.named_worktree("fix", Some(base)).await.unwrap();
        assert!(worktree.path.join("new").is_file(), "{base}");
        let opened = repository.open("../trees/one").await;
        assert!(opened.list(&opened.sides_since(base).await.unwrap()).await.unwrap().files.is_empty());
        let unsaved = unsaved_work(&repository.runner, &worktree, None).await.unwrap();
        assert_eq!(unsaved.merged_into.as_deref(), Some(base));
        assert!(
            repository.merge("origin/main").await.unwrap_err().message.en.contains("Create a pull request")
        );
    }
}

#[tokio::test]
async fn a_base_keeps_its_own_commits_and_says_when_it_may_be_old() {
    for (change, files, warning) in [
        (format!("git pull -q; echo 1 >own; {COMMIT}"), "a\nnew\nown\n", None),
        (format!("echo 1 >own; {COMMIT}"), "a\nown\n", Some("without the new commits of origin/main")),
        ("git fetch -q; rm -rf ../origin".into(), "a\nnew\n", Some("origin/main could not be fetched")),
        ("git -C ../origin branch -m gone".into(), "a\n", Some("origin/main could not be fetched")),
        ("git switch -q --detach".into(), "a\n", None),
        ("git switch -qc unpushed".into(), "a\n", None),
    ] {
        let repository = behind_its_remote();
        repository.sh(&change);
        let warnings = repository.worktree("").await.unwrap().warnings;
        assert_eq!(repository.sh("ls ../trees/one"), files, "{change}");
        assert_eq!(warnings.len(), warning.iter().len(), "{change}");
        assert!(warning.is_none_or(|words| warnings[0].en.contains(words)), "{warnings:?}");
    }
}

#[tokio::test]
async fn included_files_keep_their_links_and_modes() {
    let repository = Scratch::new(&format!(
        "echo local >.gitignore; echo local >.worktreeinclude; {COMMIT}; mkdir -m 700 local; echo outside >../shared
         cd local; echo inside >key; chmod 600 key; echo >tool; chmod 755 tool; ln -s key near; ln -s ../../shared far; ln -s gone dead"
    ));
    repository.named_worktree("fix", None).await.unwrap();
    let found = repository
        .sh("cd ../trees/one/local; ls -ld . key tool | cut -c1-10; readlink near; readlink dead; cat far");
    assert_eq!(found, "drwx------\n-rw-------\n-rwxr-xr-x\nkey\ngone\noutside\n");
}
