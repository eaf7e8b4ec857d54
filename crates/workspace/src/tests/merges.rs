//! Merging a worktree's branch into its base.

use super::*;

#[tokio::test]
async fn a_branch_is_merged_whether_or_not_its_base_is_checked_out() {
    for elsewhere in ["echo mine >unsaved", "git switch -qc other; echo mine >unsaved"] {
        let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
        repository.named_worktree("fix", None).await.unwrap();
        repository.sh(&format!("(cd ../trees/one; echo 1 >b; {COMMIT}); echo 1 >c; {COMMIT}; {elsewhere}"));
        assert_eq!(repository.merge("main").await.unwrap(), MergeOutcome::Merged { base: "main".into() });
        assert_eq!(
            repository.sh("git ls-tree --name-only main; git status --porcelain"),
            "a\nb\nc\n?? unsaved\n"
        );
    }
}

#[tokio::test]
async fn a_conflict_a_refusing_hook_or_unsaved_work_in_the_way_changes_nothing() {
    let hook =
        "printf '#!/bin/sh\\necho no; false' >.git/hooks/pre-merge-commit; chmod +x .git/hooks/*-commit";
    for (on_main, conflicts) in [
        (format!("echo 3 >a; {COMMIT}"), true),
        (format!("touch c; {COMMIT}; {hook}"), false),
        (
            format!(
                "touch c; {COMMIT}; {}",
                hook.replace("pre-merge-commit", "commit-msg").replace("*-commit", "*-msg")
            ),
            false,
        ),
        (format!("touch c; {COMMIT}; git switch -qc other; {hook}"), false),
        (format!("touch c; {COMMIT}; echo mine >c; git add c"), false),
        (format!("touch c; {COMMIT}; git config merge.ff only"), false),
        ("echo mine >a".into(), false),
    ] {
        let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
        repository.named_worktree("fix", None).await.unwrap();
        repository.sh(&format!("(cd ../trees/one; echo 2 >a; {COMMIT}); {on_main}"));
        let state = || {
            repository.sh("git show-ref; git worktree list; git status; cat a; git -C ../trees/one status")
        };
        let before = state();
        match repository.merge("main").await {
            Ok(outcome) => assert_eq!(
                (outcome, conflicts),
                (MergeOutcome::Conflict { base: "main".into(), files: vec!["a".into()] }, true)
            ),
            Err(problem) => assert_eq!((problem.code.as_str(), conflicts), ("git_refused", false)),
        }
        assert_eq!(state(), before, "{on_main}");
    }
}

/// The worktree's branch `fix` adds `b`, and `main` has gone on with `c`.
pub(super) async fn diverged(script: &str) -> Scratch {
    let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
    repository.named_worktree("fix", None).await.unwrap();
    repository.sh(&format!("(cd ../trees/one; echo 1 >b; {COMMIT}); echo 1 >c; {COMMIT}; {script}"));
    repository
}

#[tokio::test]
async fn the_base_gets_the_merge_that_git_makes_whatever_the_settings() {
    for script in [
        "git config branch.main.mergeOptions --no-commit",
        "git config branch.main.mergeOptions --squash",
        "git config branch.main.mergeOptions '--no-ff --no-commit --edit'",
        "git tag fix main; git tag main main~",
        "git switch -qc other",
        "git switch -q --detach; git tag main main~",
    ] {
        let repository = diverged(script).await;
        let parents =
            repository.sh("git show-ref --hash refs/heads/main; git show-ref --hash refs/heads/fix");
        assert_eq!(
            repository.merge("main").await.unwrap(),
            MergeOutcome::Merged { base: "main".into() },
            "{script}"
        );
        let merge = repository.sh(&format!(
            "git log -1 --format='%s%n%P' heads/main | sed '2s/ /\\n/'; git ls-tree --name-only heads/main; {STATUS}; ls ../trees"
        ));
        assert_eq!(merge, format!("Merge branch 'fix'\n{parents}a\nb\nc\none\n"), "{script}");
        assert_eq!(repository.merge("main").await.unwrap(), MergeOutcome::UpToDate { base: "main".into() });
    }
}

#[tokio::test]
async fn a_merge_that_takes_no_files_is_not_called_merged() {
    let repository = diverged("git config branch.main.mergeOptions '-s ours'").await;
    assert!(repository.merge("main").await.unwrap_err().message.en.contains("does not have"));
}

#[tokio::test]
async fn a_conflict_writes_no_object() {
    let repository = diverged(&format!("echo 2 >b; {COMMIT}")).await;
    let before = repository.sh("git count-objects");
    assert!(matches!(repository.merge("main").await, Ok(MergeOutcome::Conflict { .. })));
    assert_eq!(repository.sh("git count-objects"), before);
}

#[tokio::test]
async fn a_checkout_whose_git_folder_lies_elsewhere_is_found() {
    for layout in [
        "git init -q --separate-git-dir ../elsewhere",
        "git init -q --separate-git-dir ../elsewhere; git config core.worktree \"$PWD\"",
    ] {
        let repository = Scratch::new(&format!("{layout}; echo 1 >a; {COMMIT}"));
        let worktree = repository.named_worktree("fix", None).await.unwrap();
        repository.sh(&format!("cd ../trees/one; echo 2 >a; {COMMIT}"));
        repository.merge("main").await.unwrap();
        assert_eq!(repository.sh("cat a"), "2\n");
        let home = remove_worktree(&repository.runner, &worktree, None, &Unsaved::default()).await.unwrap();
        assert_eq!([&home, &worktree.repository], [&repository.root; 2]);
    }
}
