//! Commits, and the operations that stop at a conflict.

use super::*;

#[tokio::test]
async fn a_commit_runs_the_users_hooks_and_signing_and_a_failure_loses_nothing() {
    let repository = Scratch::new(
        r#"echo 1 >a.js; git add a.js; printf '#!/bin/sh\ngit diff --cached --name-only -- "*.js"; echo bad >&2; test -e ../fine' >.git/hooks/pre-commit
           chmod +x .git/hooks/pre-commit; ssh-keygen -qt ed25519 -N '' -f ../key
           git config gpg.format ssh; git config user.signingKey "$HOME/key"; git config commit.gpgSign true"#,
    );
    let (opened, version, message) = (
        repository.open("").await,
        repository.listing().await.staged_version,
        "--amend $(x)\n\n#12 größer\n",
    );
    let refused = opened.commit(message, staged(&version)).await.unwrap_err();
    assert!(refused.message.en.ends_with("a.js\nbad"), "{refused}");
    repository.sh("touch ../fine");
    opened.commit(message, staged(&version)).await.unwrap();
    let commit = repository.sh("git cat-file commit HEAD");
    assert!(commit.contains("gpgsig") && commit.ends_with(message), "{commit}");
}

#[tokio::test]
async fn a_rebase_under_way_is_named_and_its_conflict_can_be_staged() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; git switch -qc side; echo 2 >a; {COMMIT}; git switch -q main; echo 3 >a; {COMMIT}; git rebase side || true"
    ));
    let Listing { head, files, .. } = repository.listing().await;
    assert_eq!(
        (head.under_way, head.branch, files[0].change),
        (Some(Operation::Rebase), None, FileChange::Conflicted)
    );
    let opened = repository.open("").await;
    assert!(format!("{:?}", opened.review_file(&Sides::Uncommitted, &files[0]).await).contains("+<<<<<<<"));
    assert_eq!(repository.act(Discard, &files, None).await.unwrap_err().code, "not_discarded");
    assert_eq!(opened.push(&head.commit.unwrap()).await.unwrap_err().code, "no_remote");
    repository.sh("echo 4 >a");
    repository.act(Stage, &repository.shown(Part::Unstaged).await, None).await.unwrap();
    assert_eq!(repository.sh("GIT_EDITOR=true git rebase --continue >/dev/null; git show main:a"), "4\n");
}

#[tokio::test]
async fn a_commit_does_not_wait_for_what_a_hook_leaves_running() {
    let repository = Scratch::new("echo 1 >a; git add a; mkfifo ../go ../done");
    repository.script(".git/hooks/post-commit", "(cat ../go; echo still here; echo ended >../done) &");
    repository.commit("").await.unwrap();
    assert_eq!(repository.sh("echo >../go; cat ../done"), "ended\n");
}

/// The file `a` is 2 on the branch `side`, and 3 on `main`.
fn stopped_in(command: &str) -> Scratch {
    Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; git switch -qc side; echo 2 >a; git commit -qam two; git switch -q main
         echo 3 >a; git commit -qam three; git config core.editor false; {command} || true"
    ))
}

const OPERATIONS: [(&str, Operation); 6] = [
    ("git merge side", Operation::Merge),
    ("git rebase side", Operation::Rebase),
    ("git rebase --apply side", Operation::Rebase),
    ("git cherry-pick side", Operation::CherryPick),
    ("git revert side", Operation::Revert),
    ("git format-patch -1 --stdout side | git am -3", Operation::Am),
];

#[tokio::test]
async fn an_operation_is_finished_and_conflict_markers_need_a_yes() {
    for (command, operation) in OPERATIONS {
        let repository = stopped_in(command);
        let opened = repository.open("").await;
        let Listing { head, staged_version, files, .. } = repository.listing().await;
        assert_eq!(head.under_way, Some(operation), "{command}");
        let unresolved = opened.finish_operation(operation, staged(&staged_version)).await;
        assert_eq!(unresolved.unwrap_err().code, "git_refused", "{command}");

        repository.act(Stage, &files, None).await.unwrap();
        let version = repository.listing().await.staged_version;
        assert_eq!(repository.commit("").await.unwrap_err().code, "conflict_markers");
        assert_eq!(
            opened.finish_operation(operation, staged(&version)).await.unwrap_err().code,
            "conflict_markers"
        );
        let agreed = Staged { version: &version, allow_conflict_markers: true };
        opened.finish_operation(operation, agreed).await.unwrap();
        let Listing { head, files, .. } = repository.listing().await;
        assert_eq!(
            (head.under_way, head.branch.as_deref(), files.len()),
            (None, Some("main"), 0),
            "{command}"
        );
        assert!(!repository.sh("git log -1 --format=%B").contains('#'), "{command}");
    }
}

#[tokio::test]
async fn an_operation_is_aborted() {
    for (command, operation) in OPERATIONS {
        let repository = stopped_in(command);
        let (opened, version) = (repository.open("").await, repository.listing().await.staged_version);
        opened.abort_operation(operation, &version).await.unwrap();
        assert_eq!(
            repository.sh(&format!("{STATUS} -b; git log -1 --format=%s")),
            "## main\nthree\n",
            "{command}"
        );
        assert_eq!(opened.abort_operation(operation, &version).await.unwrap_err().code, "changed_since");
    }
}

#[tokio::test]
async fn a_merge_that_keeps_our_side_is_finished_with_nothing_staged() {
    let repository = stopped_in("git merge side");
    repository.sh("git checkout --ours a; git add a");
    let Listing { files, staged_version, .. } = repository.listing().await;
    assert_eq!(files, []);
    repository.open("").await.finish_operation(Operation::Merge, staged(&staged_version)).await.unwrap();
    assert_eq!(repository.sh("git log -1 --format=%s HEAD^2"), "two\n");
}

#[tokio::test]
async fn only_markers_that_a_commit_brings_or_leaves_behind_need_a_yes() {
    for (change, asks) in [
        (r"printf 'Heading\n=======\n' >new", false),
        ("echo more >>fixture", false),
        ("echo resolved >fixture", false),
        ("git mv fixture moved", false),
        ("sed -i 1d fixture", true),
        (r"printf '<<<<<<< Updated upstream\r\n' >'new *'", true),
        ("echo '* -diff' >.gitattributes; echo '>>>>>>>>>> theirs' >lock", true),
    ] {
        let repository = Scratch::new(&format!(
            r"printf '<<<<<<< a\n=======\n>>>>>>> b\n' >fixture; {COMMIT}; {change}; git add -A"
        ));
        let refusal = repository.commit("").await.err().map(|problem| problem.code);
        assert_eq!(refusal.as_deref(), asks.then_some("conflict_markers"), "{change}");
    }
}
