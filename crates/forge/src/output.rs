//! What a run of `gh` or `glab` has printed, and how it ended.

pub(crate) struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}
