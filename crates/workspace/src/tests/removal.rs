//! What removing a worktree would lose, and its removal.

use super::*;

#[tokio::test]
async fn only_the_work_that_was_shown_is_discarded() {
    let commit = format!("echo 2 >a; {COMMIT}");
    for (work, files, commits) in [
        ("echo 2 >a".to_owned(), 1, 0),
        ("git config status.showUntrackedFiles no; echo 2 >new".to_owned(), 1, 0),
        (format!("{commit}; git update-ref refs/remotes/origin/holdpoint/one HEAD"), 0, 1),
        (format!("git switch -q --detach; {commit}"), 0, 1),
        (format!("{commit}; git switch -q --detach main"), 0, 1),
    ] {
        let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
        let worktree = repository.worktree("").await.unwrap().worktree;
        let remove =
            async |discard: &Unsaved| remove_worktree(&repository.runner, &worktree, None, discard).await;
        repository.sh(&format!("cd ../trees/one; {work}"));
        let shown = unsaved_work(&repository.runner, &worktree, None).await.unwrap();
        assert_eq!((shown.file_count, shown.commit_count), (files, commits), "{work}");
        assert_eq!(remove(&Unsaved::default()).await.unwrap_err().code, "worktree_unsaved");

        repository.sh("touch ../trees/one/later");
        assert_eq!(remove(&shown).await.unwrap_err().code, "worktree_unsaved");
        repository.sh("rm ../trees/one/later");
        remove(&shown).await.unwrap();
        assert!(!worktree.path.exists());
    }
}

#[tokio::test]
async fn a_checkout_deleted_by_hand_still_guards_its_commits() {
    for delete in ["rm -r ../trees/one", "git worktree remove ../trees/one"] {
        let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
        let worktree = repository.worktree("").await.unwrap().worktree;
        repository.sh(&format!("(cd ../trees/one; echo 2 >a; {COMMIT}); {delete}"));
        let shown = unsaved_work(&repository.runner, &worktree, None).await.unwrap();
        assert_eq!(shown.commit_count, 1);
        remove_worktree(&repository.runner, &worktree, None, &shown).await.unwrap();
        assert_eq!(repository.sh("git branch"), "* main\n");
    }
}

#[tokio::test]
async fn a_submodules_commit_is_listed_even_after_its_pointer_was_merged() {
    let (work, merge) = ("git commit -q --allow-empty -m precious", "git merge -q holdpoint/one");
    let merged = format!("(cd ../trees/one; (cd libs/a; {work}); {COMMIT}); {merge}");
    for (script, expected) in [
        ("true".to_owned(), None),
        (merged.clone(), Some("libs/a")),
        (format!("{merged}; rm -r ../trees/one"), Some("libs/a")),
        (format!("{merged}; cd ../trees/one; git submodule -q deinit -f --all"), Some("libs/a")),
        (format!("{merged}; cd ../trees/one/libs/a; git push -q origin HEAD:refs/heads/kept"), None),
        (format!("{merged}; cd libs/a; git pull -q ../../../trees/one/libs/a HEAD"), None),
        (
            format!("cd ../trees/one/libs/a/inner; git switch -qc side; {work}; git checkout -q @~"),
            Some("libs/a/inner"),
        ),
        (format!("(cd ../trees/one; git init -q own; (cd own; {work}); {COMMIT}); {merge}"), Some("own")),
    ] {
        let (repository, worktree) = with_submodules().await;
        repository.sh(&script);
        let shown = unsaved_work(&repository.runner, &worktree, None).await.unwrap();
        let places =
            shown.commits.iter().map(|line| line.split_once(": ").filter(|_| line.ends_with("precious")));
        let places: Vec<_> = places.map(|parts| parts.unwrap().0).collect();
        assert_eq!((places, shown.file_count), (Vec::from_iter(expected), 0), "{script}");
        let unasked = remove_worktree(&repository.runner, &worktree, None, &Unsaved::default()).await;
        assert_eq!(unasked.is_ok(), expected.is_none(), "{script}");
    }
}

#[tokio::test]
async fn what_git_status_overlooks_is_listed() {
    let repository = Scratch::new(&format!("touch a b c d; printf '.env\\nbuild' >.gitignore; {COMMIT}"));
    let worktree = repository.worktree("").await.unwrap().worktree;
    repository
        .sh("cd ../trees/one; git update-index --assume-unchanged a; git update-index --skip-worktree b c d
                   echo 2 | tee a b .env; rm d; mkdir build; touch build/x");
    let shown = unsaved_work(&repository.runner, &worktree, None).await.unwrap();
    assert_eq!([shown.files, shown.ignored], [["a", "b"], [".env", "build/"]]);
}

#[tokio::test]
async fn whatever_appears_after_the_list_was_shown_stops_the_removal() {
    for (before, later) in [
        ("true", "touch secret.env"),
        ("touch a.env", "mv a.env b.env"),
        ("touch $(seq 300)", "mv 99 999"),
        ("true", "touch libs/a/inner/secret.env"),
        ("touch libs/a/first", "touch libs/a/second"),
        ("git submodule -q deinit --all", "touch libs/a/mine"),
    ] {
        let (repository, worktree) = with_submodules().await;
        repository.sh(&format!("echo '*.env' >../ignore; git config --global core.excludesFile ~/ignore; cd ../trees/one; {before}"));
        let shown = unsaved_work(&repository.runner, &worktree, None).await.unwrap();
        repository.sh(&format!("cd ../trees/one; {later}"));
        let refused = remove_worktree(&repository.runner, &worktree, None, &shown).await;
        assert_eq!(refused.unwrap_err().code, "worktree_unsaved", "{later}");
    }
}

#[tokio::test]
async fn it_says_whether_the_base_has_the_work_and_which_branch_goes() {
    for (script, merged_into, branch) in [
        ("git merge -q fix", Some("main"), Some("fix")),
        ("git branch backup fix", None, Some("fix")),
        ("git branch -m fix mine", None, None),
        ("git -C ../trees/one switch -q --detach; git switch -q fix", None, None),
    ] {
        let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
        let worktree = repository.named_worktree("fix", None).await.unwrap();
        repository.sh(&format!("(cd ../trees/one; echo 2 >a; {COMMIT}); {script}"));
        let shown = unsaved_work(&repository.runner, &worktree, None).await.unwrap();
        assert_eq!(
            (shown.commit_count, shown.merged_into.as_deref(), shown.branch.as_deref()),
            (0, merged_into, branch),
            "{script}"
        );
        remove_worktree(&repository.runner, &worktree, None, &shown).await.unwrap();
        assert_eq!(repository.sh("git rev-list --count --branches"), "2\n", "{script}");
    }
}

#[tokio::test]
async fn in_a_bare_repository_the_session_goes_on_in_a_checkout() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; git clone -q --bare . ../bare; git -C ../bare worktree add -qb side ../side"
    ));
    let worktree = repository.worktree("../side").await.unwrap().worktree;
    assert_eq!(worktree.repository, repository.home.join("side"));

    repository.sh("git -C ../bare worktree remove ../side");
    let remove = async || remove_worktree(&repository.runner, &worktree, None, &Unsaved::default()).await;
    assert_eq!(remove().await.unwrap_err().code, "worktree_in_use");
    repository.sh("git -C ../bare worktree add -q ../main main");
    assert_eq!(remove().await.unwrap(), repository.home.join("main"));
}

#[tokio::test]
async fn squashed_work_counts_as_merged_and_other_work_does_not() {
    let squash = "git merge -q --squash holdpoint/one; git commit -qm squashed";
    let work = |script: &str| format!("(cd ../trees/one; {script}; {COMMIT})");
    let ours = "git config merge.ours.driver true; echo '* merge=ours' >.git/info/attributes";
    let on_the_remote = "git remote add origin none; git update-ref refs/remotes/origin/main HEAD
                         git branch -qu origin/main; git reset -q --hard @~";
    for (script, lost) in [
        (squash.to_owned(), 0),
        (format!("sed -i s/30/late/ a; {COMMIT}; {squash}; echo c >c; {COMMIT}"), 0),
        (format!("echo c >c; {COMMIT}; git cherry-pick ..holdpoint/one"), 0),
        (format!("{squash}; {on_the_remote}"), 0),
        (format!("{squash}; {}", work("sed -i 's/^9/ 9/' a")), 3),
        (format!("{squash}; git revert --no-edit HEAD"), 2),
        (work("git checkout main a; rm b"), 3),
        (format!("{ours}; sed -i s/30/late/ a; echo b >b; {COMMIT}"), 2),
    ] {
        let repository = Scratch::new(&format!("seq 30 >a; {COMMIT}"));
        let worktree = repository.worktree("").await.unwrap().worktree;
        repository.sh(&format!("{}; {}; {script}", work("sed -i 2d a"), work("echo b >b")));
        let objects = repository.sh("git count-objects");
        let shown = unsaved_work(&repository.runner, &worktree, None).await.unwrap();
        assert_eq!((shown.commit_count, shown.merged_into.is_some()), (lost, lost == 0), "{script}");
        assert_eq!(repository.sh("git count-objects"), objects);
    }
}
