//! Tells whether a base has a branch's work although it lacks its commits, as after a squash or a rebase.

use holdpoint_protocol::Result;

use crate::git::{Git, OUTPUT_LIMIT, not_saved, temporary_folder};

/// That is so if the branch changes something, and merging it into the base would not.
pub(super) async fn is_squashed_into(git: Git<'_>, tip: &str, base_tip: &str) -> Result<bool> {
    let tree_of =
        async |commit: &str| git.ask(["rev-parse", "--verify", &format!("{commit}^{{tree}}")]).await;
    let Some(start) = git.ask(["merge-base", tip, base_tip]).await? else { return Ok(false) };
    if tree_of(&start).await? == tree_of(tip).await? {
        return Ok(false);
    }
    // On a full disk the work is listed as unmerged.
    let Ok(scratch) = temporary_folder() else { return Ok(false) };
    let (info, objects) = (scratch.path().join("objects/info"), git.git_path("objects").await?);
    std::fs::create_dir_all(&info)
        .and_then(|()| std::fs::write(info.join("alternates"), objects.as_os_str().as_encoded_bytes()))
        .map_err(|error| not_saved(&info, error))?;

    // A merge driver such as `ours` would drop a change with no conflict.
    let drivers = ["config", "-z", "--name-only", "--get-regexp", r"^merge\..*\.driver$"];
    let drivers = git.attempt(drivers, OUTPUT_LIMIT).await?.text_fields();
    let without_drivers = drivers.iter().flat_map(|key| ["-c".to_owned(), format!("{key}=false")]);
    let merge = Vec::from_iter(
        without_drivers.chain(["merge-tree", "--write-tree", base_tip, tip].map(String::from)),
    );
    let merged = git.in_scratch(Some(scratch.path())).attempt(merge, OUTPUT_LIMIT).await?;
    Ok(merged.failure.is_none() && Some(merged.text()) == tree_of(base_tip).await?)
}
