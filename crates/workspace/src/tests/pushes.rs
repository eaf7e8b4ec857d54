//! Pushes, and the count of what is left to push.

use super::*;

#[tokio::test]
async fn a_push_is_never_forced() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; git init -q --bare ../far; git remote add far ../far; git config remote.far.push '+refs/heads/*:refs/heads/*'; git branch other"
    ));
    let push =
        async || repository.open("").await.push(&repository.listing().await.head.commit.unwrap()).await;
    assert_eq!(repository.open("").await.push("0000").await.unwrap_err().code, "changed_since");
    push().await.unwrap();
    let far = repository.sh("git ls-remote --heads far");
    assert_eq!((far.lines().count(), repository.listing().await.head.unpushed), (1, Some(0)));

    repository.sh("git commit -q --amend -m other");
    let refused = push().await.unwrap_err();
    assert!(refused.message.en.contains("[rejected]"), "{refused}");
    assert_eq!(repository.sh("git ls-remote --heads far"), far);
}

#[tokio::test]
async fn the_count_is_of_what_a_push_would_send() {
    for (setup, remote) in [
        ("git checkout -qb fix origin/main", "far"),
        ("git checkout -qb fix origin/main; git config push.default upstream; git tag fix", "far"),
        ("git checkout -qb fix --track main", "far"),
        ("git checkout -qb fix; git remote set-branches origin main", "far"),
        ("git checkout -qb fix; git config --unset remote.origin.fetch", "far"),
        ("git checkout -qb fix; git config remote.origin.fetch '+refs/heads/*:refs/remotes/other/*'", "far"),
        (
            "git checkout -qb fix origin/main; git remote add My.Fork ../fork; git config remote.pushDefault My.Fork",
            "fork",
        ),
        ("git checkout -qb old; git push -qu origin old; git branch -m fix", "far"),
    ] {
        let repository = Scratch::new(&format!(
            "echo 1 >a; {COMMIT}; git init -q --bare ../far; git init -q --bare ../fork; git remote add origin ../far
             git push -qu origin main; {setup}; echo 2 >a; {COMMIT}"
        ));
        let unpushed = async || repository.listing().await.head.unpushed;
        assert_eq!(unpushed().await, None, "{setup}");
        repository.push().await.unwrap();
        assert_eq!(unpushed().await, Some(0), "{setup}");
        assert_eq!(
            repository.sh(&format!("git -C ../{remote} show fix:a; git -C ../far show main:a")),
            "2\n1\n"
        );
        repository.sh(&format!("echo 3 >a; {COMMIT}"));
        assert_eq!(unpushed().await, Some(1), "{setup}");
    }
}

#[tokio::test]
async fn no_remote_is_guessed_among_several() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; for name in public team; do git init -q --bare ../$name; git remote add $name ../$name; done"
    ));
    assert_eq!(repository.push().await.unwrap_err().code, "no_remote");
    assert_eq!(repository.sh("git ls-remote public; git ls-remote team"), "");
}
