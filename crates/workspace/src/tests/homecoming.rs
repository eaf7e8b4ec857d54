//! A worktree's name, set-up and way home.

use holdpoint_protocol::review::{Homecoming, WorktreeWish};

use super::*;

async fn wished(
    repository: &Scratch,
    branch: &str,
    base: Option<&str>,
) -> holdpoint_protocol::Result<Worktree> {
    let wish = WorktreeWish { branch: Some(branch.into()), base: base.map(Into::into) };
    let trees = repository.scratch.path().canonicalize().unwrap().join("trees");
    let (worktree, _, unfinished) =
        add_worktree_as(&repository.shell, &repository.root, &trees, "one", &wish).await?;
    assert_eq!(unfinished, None);
    Ok(worktree)
}

async fn merge(repository: &Scratch, base: &str) -> holdpoint_protocol::Result<Homecoming> {
    let commit = repository.sh("git -C ../trees/one rev-parse HEAD");
    repository.open("../trees/one").await.merge_into(base, commit.trim()).await
}

#[tokio::test]
async fn a_worktree_has_its_name_its_base_its_included_files_and_its_submodules() {
    let repository = Scratch::new(&format!(
        r"git config --global protocol.file.allow always; git init -q ../a; (cd ../a; echo 1 >in; {COMMIT}); git submodule -q add ../a
          printf '.env*\nlocal/\nbuild\n' >.gitignore; printf '\357\273\277.env*\r\nlocal/**/*.key\r\nplain\r\n' >.worktreeinclude; {COMMIT}
          git branch develop; echo 1 >of-main; {COMMIT}; mkdir -p local/deep build; touch .env local/deep/a.key local/b build/x plain; ln -s /etc/passwd .env.link"
    ));
    for (name, base, code) in [
        ("a b", None, "branch_name"),
        ("-f", None, "branch_name"),
        ("main", None, "branch_name"),
        ("x", Some("gone"), "no_base"),
    ] {
        assert_eq!(wished(&repository, name, base).await.unwrap_err().code, code, "{name}");
    }
    let worktree = wished(&repository, "fix/größe", Some("develop")).await.unwrap();
    let files = repository.sh("cd ../trees/one; git branch --show-current; find . ! -type d ! -name '.git*' ! -name '.work*' | sort");
    assert_eq!(files, "fix/größe\n./.env\n./a/in\n./local/deep/a.key\n");

    let renamed = rename_branch(&repository.shell, &worktree, "fix/size").await.unwrap();
    assert_eq!(worktree_around(worktree.path.parent().unwrap(), &worktree.path), Some(renamed.clone()));
    assert_eq!(base_of(&renamed).as_deref(), Some("develop"));
    assert_eq!(name_after(&repository.shell, &renamed, "A title").await.unwrap(), [""; 0]);
}

#[tokio::test]
async fn a_branch_goes_home_whether_or_not_its_base_is_checked_out() {
    for elsewhere in ["echo mine >unsaved", "git switch -qc other; echo mine >unsaved"] {
        let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
        wished(&repository, "fix", None).await.unwrap();
        repository.sh(&format!("(cd ../trees/one; echo 1 >b; {COMMIT}); echo 1 >c; {COMMIT}; {elsewhere}"));
        assert_eq!(merge(&repository, "main").await.unwrap(), Homecoming::Merged { base: "main".into() });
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
        ("echo mine >a".into(), false),
    ] {
        let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
        wished(&repository, "fix", None).await.unwrap();
        repository.sh(&format!("(cd ../trees/one; echo 2 >a; {COMMIT}); {on_main}"));
        let state = || repository.sh("git show-ref; git status; cat a; git -C ../trees/one status");
        let before = state();
        match merge(&repository, "main").await {
            Ok(outcome) => assert_eq!(
                (outcome, conflicts),
                (Homecoming::Conflict { base: "main".into(), files: vec!["a".into()] }, true)
            ),
            Err(problem) => assert_eq!((problem.code.as_str(), conflicts), ("git_refused", false)),
        }
        assert_eq!(state(), before, "{on_main}");
    }
}
