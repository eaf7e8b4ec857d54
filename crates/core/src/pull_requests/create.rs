//! Finds the pull request of a session's branch, or creates one.

use holdpoint_forge::Source;
use holdpoint_protocol::pull_request::{Description, ForgeRepository, PullRequestPlan, PullRequestTarget};
use holdpoint_protocol::{Result, SessionId, problem};
use holdpoint_workspace::base_of;

use super::{ForgeAccess, PullRequests};
use crate::poll_schedule::Outcome;

/// Where a branch is pushed, and the repositories that its pull request can go into.
struct Destination {
    branch: String,
    pushed_to: ForgeRepository,
    /// Each repository comes with its default branch. The likely one is the first.
    targets: Vec<PullRequestTarget>,
}

impl Destination {
    /// Returns none if neither program reaches the remote's host.
    async fn of(access: &ForgeAccess) -> Result<Option<Self>> {
        let Some(mut pushed_to) = hosted_repository(access).await? else { return Ok(None) };
        let info = access.programs.at(&pushed_to).info().await?;
        pushed_to.path = info.path.clone();
        let mut targets = vec![PullRequestTarget { path: info.path, base: info.default_branch }];
        if let Some(path) = info.parent {
            let parent = ForgeRepository { path: path.clone(), ..pushed_to.clone() };
            let base = access.programs.at(&parent).info().await?.default_branch;
            // A fork that has gone its own way must not offer its work to the original by default.
            let place = if access.repository.contributes_to(&path).await? { 0 } else { 1 };
            targets.insert(place, PullRequestTarget { path, base });
        }
        Ok(Some(Self { branch: access.repository.branch().await?, pushed_to, targets }))
    }

    fn source(&self) -> Source<'_> {
        Source { path: &self.pushed_to.path, branch: &self.branch }
    }

    fn repository(&self, target: &PullRequestTarget) -> ForgeRepository {
        ForgeRepository { path: target.path.clone(), ..self.pushed_to.clone() }
    }
}

async fn hosted_repository(access: &ForgeAccess) -> Result<Option<ForgeRepository>> {
    let mut refusal = None;
    for (host, path) in access.repository.push_addresses().await? {
        match access.programs.program_for(&host).await {
            Ok(Some(program)) => return Ok(Some(ForgeRepository { program, host, path })),
            Ok(None) => {}
            Err(problem) => refusal = refusal.or(Some(problem)),
        }
    }
    refusal.map_or(Ok(None), Err)
}

impl PullRequests {
    pub async fn plan(&self, session: &SessionId) -> Result<PullRequestPlan> {
        let access = self.access_forge(session).await?;
        let base = self.own_base(&access).await?;
        let Some(destination) = Destination::of(&access).await? else {
            return Ok(PullRequestPlan::Page {
                url: access.repository.pull_request_page(base.as_deref()).await?,
            });
        };
        if self.adopt(&access, &destination).await? {
            return Ok(PullRequestPlan::Exists);
        }
        let Destination { branch, pushed_to, mut targets } = destination;
        for target in &mut targets {
            target.base = base.clone().filter(|base| *base != branch).unwrap_or_else(|| target.base.clone());
        }
        targets.retain(|target| target.path != pushed_to.path || target.base != branch);
        if targets.is_empty() {
            return Err(problem!(NoBase, "pull-request-from-base", branch));
        }
        Ok(PullRequestPlan::Form { targets })
    }

    /// Pushes `commit` first. A second try finds the pull request that the first has made.
    pub async fn create(
        &self,
        session: &SessionId,
        commit: &str,
        target: PullRequestTarget,
        description: Description,
    ) -> Result<()> {
        let description = Description { title: description.title.trim().to_owned(), ..description };
        if description.title.is_empty() || target.base.trim().is_empty() {
            return Err(problem!(BadInput, "pull-request-incomplete"));
        }
        let access = self.access_forge(session).await?;
        let destination = Destination::of(&access).await?;
        let destination = destination.filter(|it| it.targets.iter().any(|known| known.path == target.path));
        let destination = destination.ok_or_else(|| problem!(ChangedSince, "branch-moved"))?;
        self.events.files_changed(session, access.repository.push_if_ahead(commit).await)?;
        if self.adopt(&access, &destination).await? {
            return Ok(());
        }
        let repository = destination.repository(&target);
        let forge = access.programs.at(&repository);
        let number = forge.create(destination.source(), target.base.trim(), &description).await?;
        self.read(&access, &repository, number).await.map(drop)
    }

    /// Looks for a pull request that was made elsewhere, as on the forge's pages or by the model.
    pub(super) async fn discover(&self, access: &ForgeAccess) -> Result<()> {
        self.polls.record(&access.session, Outcome::Over);
        if access.repository.may_have_pull_request().await?
            && let Some(destination) = Destination::of(access).await?
        {
            self.adopt(access, &destination).await?;
        }
        Ok(())
    }

    /// Makes the branch's pull request the session's, and returns whether that is open.
    async fn adopt(&self, access: &ForgeAccess, destination: &Destination) -> Result<bool> {
        let head = access.repository.head_commit().await?;
        let mut found = Vec::new();
        for target in &destination.targets {
            let repository = destination.repository(target);
            let all = access.programs.at(&repository).find(destination.source()).await?;
            // A pull request that is merged or closed and ends in another commit was for earlier work under the same
            // branch name.
            let current = all.into_iter().filter(|it| it.is_open || Some(&it.commit) == head.as_ref());
            found.extend(current.map(|it| (repository.clone(), it)));
        }
        let Some((repository, found)) = found.into_iter().min_by_key(|(_, it)| !it.is_open) else {
            return Ok(false);
        };
        Ok(self.read(access, &repository, found.number).await?.is_open())
    }

    /// The branch that the session's worktree was made from, under the name that the forge knows.
    async fn own_base(&self, access: &ForgeAccess) -> Result<Option<String>> {
        let Some(worktree) = self.store.session(&access.session)?.worktree else { return Ok(None) };
        match base_of(&self.repositories.runner().await, &worktree).await {
            Some(base) => access.repository.name_on_remote(&base).await,
            None => Ok(None),
        }
    }
}
