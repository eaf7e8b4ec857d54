//! Records the files of a checkout at one moment as a git tree, and writes nothing into the repository.

use std::path::Path;
use std::{fs, io};

use holdpoint_protocol::Result;
use holdpoint_settings::Home;

use super::Repository;
use super::git::not_saved;
use super::review::diff_arguments;

impl Repository {
    /// Returns the tree's id. The objects that the repository lacks go into `scratch`.
    pub async fn snapshot(&self, scratch: &Path) -> Result<String> {
        let (index, ()) = tokio::try_join!(self.git().git_path("index"), self.prepare_scratch(scratch))?;
        // Each snapshot has its own index, because two can be under way at once.
        let own_index = copy_index(&index, scratch).map_err(|error| not_saved(scratch, error))?;
        let git = self.git().in_scratch(Some(scratch)).with_index(&own_index);
        // A file that cannot be read, or a nested repository with no commit, is left out.
        let add =
            ["-c", "core.splitIndex=false", "-c", "core.safecrlf=false", "add", "--all", "--ignore-errors"];
        git.attempt(add, usize::MAX).await?;
        Ok(git.run(["write-tree", "--missing-ok"]).await?.text())
    }

    pub async fn count_changed(&self, scratch: &Path, before: &str, after: &str) -> Result<usize> {
        let git = self.git().in_scratch(Some(scratch));
        Ok(self.changed_files(git, &diff_arguments((before, Some(after)))).await?.len())
    }

    /// Makes `scratch` a store for new objects, from which git also reaches those of the repository.
    pub(super) async fn prepare_scratch(&self, scratch: &Path) -> Result<()> {
        let alternates = scratch.join("objects/info/alternates");
        if alternates.exists() {
            return Ok(());
        }
        let objects = self.git().git_path("objects").await?;
        Home::create_dir(&scratch.join("objects/info"))
            .and_then(|()| fs::write(alternates, objects.as_os_str().as_encoded_bytes()))
            .map_err(|error| not_saved(scratch, error))
    }
}

fn copy_index(index: &Path, scratch: &Path) -> io::Result<tempfile::TempPath> {
    let mut copy = tempfile::NamedTempFile::new_in(scratch)?;
    let Ok(mut real) = fs::File::open(index) else {
        let path = copy.into_temp_path();
        return fs::remove_file(&path).map(|()| path);
    };
    io::copy(&mut real, &mut copy)?;
    // Git trusts a file's time only if that is older than the index's.
    copy.as_file().set_modified(real.metadata()?.modified()?)?;
    Ok(copy.into_temp_path())
}
