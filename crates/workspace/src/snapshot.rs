//! The files of a checkout at one moment, as a git tree. Nothing is written into the repository for it.

use std::path::Path;
use std::{fs, io};

use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Home;

use super::Repository;
use super::review::arguments;

impl Repository {
    /// Gives the tree's name. The objects that the repository lacks go into `scratch`.
    pub async fn snapshot(&self, scratch: &Path) -> Result<String> {
        let [index, objects] = self.git().own_files(["index", "objects"]).await?;
        // An index of its own, because two snapshots can be under way at once.
        let own = prepare(scratch, &index, &objects);
        let own = own.map_err(|error| problem!(NotSaved, "not-saved", path = scratch.display(), error))?;
        let git = self.git().in_scratch(Some(scratch)).with_index(&own);
        // A file that cannot be read, or a nested repository with no commit, is left out.
        let add =
            ["-c", "core.splitIndex=false", "-c", "core.safecrlf=false", "add", "--all", "--ignore-errors"];
        git.attempt(add, usize::MAX).await?;
        let tree = git.run(["write-tree", "--missing-ok"]).await?;
        Ok(tree.path().to_string_lossy().into_owned())
    }

    pub async fn count_changed(&self, scratch: &Path, before: &str, after: &str) -> Result<usize> {
        Ok(self.changed(self.git().in_scratch(Some(scratch)), &arguments((before, Some(after)))).await?.len())
    }
}

fn prepare(scratch: &Path, index: &Path, objects: &Path) -> io::Result<tempfile::TempPath> {
    Home::create_dir(&scratch.join("objects/info"))?;
    let alternates = scratch.join("objects/info/alternates");
    if !alternates.exists() {
        fs::write(alternates, objects.as_os_str().as_encoded_bytes())?;
    }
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
