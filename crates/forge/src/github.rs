//! GitHub, through `gh`. Each command names its repository, because `gh` would prefer a remote called `upstream`.

use std::collections::BTreeMap;

use holdpoint_protocol::Result;
use holdpoint_protocol::pull_request::{
    Description, ForgeCheck, ForgeCheckState, ForgeComment, MergeMethod, PullRequest, PullRequestDetails,
    PullRequestState, ReviewDecision,
};
use jiff::Timestamp;
use serde_json::Value;

use crate::json::{comment_text, filled, list, number, parse, place, words};
use crate::{Forge, Found, RepositoryInfo, Source};

const THREADS_QUERY: &str = include_str!("threads.graphql");
/// Each page has 100 threads.
const MOST_PAGES: usize = 10;

fn full_name(forge: &Forge) -> String {
    format!("{}/{}", forge.host(), forge.repository.path)
}

fn owner_and_name(path: &str) -> (&str, &str) {
    path.split_once('/').unwrap_or((path, ""))
}

pub async fn info(forge: &Forge<'_>) -> Result<RepositoryInfo> {
    let fields = "--json=nameWithOwner,defaultBranchRef,parent,squashMergeAllowed,mergeCommitAllowed,rebaseMergeAllowed";
    let info = forge.json(&["repo", "view", &full_name(forge), fields], "").await?;
    let methods = [
        ("squashMergeAllowed", MergeMethod::Squash),
        ("mergeCommitAllowed", MergeMethod::Merge),
        ("rebaseMergeAllowed", MergeMethod::Rebase),
    ];
    let parent = filled(&info["parent"]["owner"]["login"]).zip(filled(&info["parent"]["name"]));
    Ok(RepositoryInfo {
        path: filled(&info["nameWithOwner"]).unwrap_or_else(|| forge.repository.path.clone()),
        default_branch: words(&info["defaultBranchRef"]["name"]),
        parent: parent.map(|(owner, name)| format!("{owner}/{name}")),
        merge_methods: methods.into_iter().filter(|(key, _)| info[*key] == true).map(|(_, it)| it).collect(),
    })
}

pub async fn find(forge: &Forge<'_>, source: Source<'_>) -> Result<Vec<Found>> {
    let (head, fields) =
        (format!("--head={}", source.branch), "--json=number,state,headRefOid,headRepositoryOwner");
    let found = forge
        .json(&["pr", "list", "-R", &full_name(forge), &head, "--state=all", "--limit=100", fields], "")
        .await?;
    let owner = owner_and_name(source.path).0;
    let own =
        list(&found).filter(|it| words(&it["headRepositoryOwner"]["login"]).eq_ignore_ascii_case(owner));
    let own = own.filter_map(|it| {
        Some(Found {
            number: number(&it["number"])?,
            is_open: it["state"] == "OPEN",
            commit: words(&it["headRefOid"]),
        })
    });
    Ok(own.collect())
}

pub async fn create(
    forge: &Forge<'_>,
    source: Source<'_>,
    base: &str,
    description: &Description,
) -> Result<u32> {
    let head = if source.path == forge.repository.path {
        format!("--head={}", source.branch)
    } else {
        format!("--head={}:{}", owner_and_name(source.path).0, source.branch)
    };
    let (base, title) = (format!("--base={base}"), format!("--title={}", description.title));
    let create = ["pr", "create", "-R", &full_name(forge), &head, &base, &title, "--body-file=-"];
    let address = forge.run(&create, &description.text).await?;
    forge.required(address.trim().rsplit('/').next().and_then(|number| number.parse().ok()))
}

pub async fn read(forge: &Forge<'_>, number: u32) -> Result<(PullRequest, PullRequestDetails)> {
    let fields = "--json=url,title,state,isDraft,headRefName,headRefOid,baseRefName,mergeable,mergeStateStatus,\
                  reviewDecision,statusCheckRollup";
    let view = forge.json(&["pr", "view", &number.to_string(), "-R", &full_name(forge), fields], "").await?;
    let commit = forge.required(filled(&view["headRefOid"]))?;
    let state = match view["state"].as_str() {
        Some("MERGED") => PullRequestState::Merged,
        Some("CLOSED") => PullRequestState::Closed,
        _ => PullRequestState::Open,
    };
    let is_open = state == PullRequestState::Open;
    let threads = if is_open { read_threads(forge, number, &commit).await? } else { Threads::default() };
    let details =
        PullRequestDetails { checks: checks(forge, &view["statusCheckRollup"]), comments: threads.comments };
    let request = PullRequest {
        repository: forge.repository.clone(),
        number,
        url: words(&view["url"]),
        title: words(&view["title"]),
        state,
        is_draft: view["isDraft"] == true,
        branch: words(&view["headRefName"]),
        base: words(&view["baseRefName"]),
        commit,
        checks: details.check_counts(),
        unresolved_threads: threads.unresolved,
        review: match view["reviewDecision"].as_str() {
            Some("APPROVED") => Some(ReviewDecision::Approved),
            Some("CHANGES_REQUESTED") => Some(ReviewDecision::ChangesRequested),
            Some("REVIEW_REQUIRED") => Some(ReviewDecision::Required),
            _ => None,
        },
        has_conflicts: is_open && (view["mergeable"] == "CONFLICTING" || view["mergeStateStatus"] == "DIRTY"),
        // `BEHIND` shows only where the base demands an up-to-date branch, and `BLOCKED` hides it even there.
        is_behind: is_open && (threads.is_behind || view["mergeStateStatus"] == "BEHIND"),
        read_at: Timestamp::now(),
        problem: None,
        news: None,
    };
    Ok((request, details))
}

/// A commit keeps the checks of all its runs, so only the newest of each name counts.
fn checks(forge: &Forge, rollup: &Value) -> Vec<ForgeCheck> {
    let mut runs = Vec::from_iter(list(rollup));
    // A check that has not started has no time, or the year 1.
    runs.sort_by_cached_key(|run| (run["status"] != "COMPLETED", words(&run["startedAt"])));
    let checks = runs.into_iter().map(|run| check(forge, run));
    checks.map(|check| (check.name.clone(), check)).collect::<BTreeMap<_, _>>().into_values().collect()
}

fn check(forge: &Forge, run: &Value) -> ForgeCheck {
    let name =
        Vec::from_iter(["workflowName", "name", "context"].iter().filter_map(|key| filled(&run[*key])));
    let url = filled(&run["detailsUrl"]).or_else(|| filled(&run["targetUrl"]));
    let job = url.as_deref().and_then(job_number);
    ForgeCheck {
        name: name.join(" / "),
        state: match filled(&run["conclusion"]).or_else(|| filled(&run["state"])).as_deref() {
            Some("SUCCESS") => ForgeCheckState::Passed,
            Some("SKIPPED" | "NEUTRAL") => ForgeCheckState::Skipped,
            None | Some("PENDING" | "EXPECTED" | "STALE") => ForgeCheckState::Pending,
            Some(_) => ForgeCheckState::Failed,
        },
        log_path: job.map(|job| format!("repos/{}/actions/jobs/{job}/logs", forge.repository.path)),
        url,
    }
}

/// Reads an address that ends in `/actions/runs/RUN/job/JOB`.
fn job_number(url: &str) -> Option<u64> {
    url.split_once("/actions/runs/")?.1.split(['/', '?', '#']).nth(2)?.parse().ok()
}

#[derive(Default)]
struct Threads {
    unresolved: u32,
    comments: Vec<ForgeComment>,
    is_behind: bool,
}

/// Reads what `gh pr view` lacks.
async fn read_threads(forge: &Forge<'_>, pull_request: u32, commit: &str) -> Result<Threads> {
    let (mut threads, mut page, mut cursor) = (Threads::default(), Value::Null, None);
    for _ in 0..MOST_PAGES {
        page = read_page(forge, pull_request, commit, cursor).await?;
        for thread in list(&page["reviewThreads"]["nodes"]).filter(|thread| thread["isResolved"] == false) {
            threads.unresolved += 1;
            let place = place(&thread["path"], [&thread["line"], &thread["originalLine"]]);
            threads.comments.extend(comments(&thread["comments"], place));
        }
        let more = &page["reviewThreads"]["pageInfo"];
        cursor = filled(&more["endCursor"]).filter(|_| more["hasNextPage"] == true);
        if cursor.is_none() {
            break;
        }
    }
    threads.comments.extend(comments(&page["reviews"], None).chain(comments(&page["comments"], None)));
    threads.is_behind = number(&page["baseRef"]["compare"]["behindBy"]).is_some_and(|commits| commits > 0);
    Ok(threads)
}

async fn read_page(forge: &Forge<'_>, number: u32, commit: &str, cursor: Option<String>) -> Result<Value> {
    let (owner, name) = owner_and_name(&forge.repository.path);
    let texts = [("query", THREADS_QUERY), ("owner", owner), ("name", name), ("commit", commit)];
    let texts = texts.into_iter().chain(cursor.as_deref().map(|cursor| ("endCursor", cursor)));
    let mut fields = Vec::from_iter(texts.map(|(key, value)| format!("--raw-field={key}={value}")));
    fields.push(format!("--field=number={number}"));
    let mut arguments = vec!["api", "graphql", "--hostname", forge.host()];
    arguments.extend(fields.iter().map(String::as_str));
    let output = forge.attempt(&arguments, "").await?;
    // The threads come even if the comparison with the base fails.
    let page = parse(&output.stdout).and_then(|reply| reply.pointer("/data/repository/pullRequest").cloned());
    let page = page.filter(|page| page["reviewThreads"].is_object());
    if page.is_none() {
        forge.stdout_of(output)?;
    }
    forge.required(page)
}

fn comments(connection: &Value, place: Option<String>) -> impl Iterator<Item = ForgeComment> {
    let is_shown = |comment: &&Value| {
        comment["isMinimized"] != true && !matches!(comment["state"].as_str(), Some("PENDING" | "DISMISSED"))
    };
    let comments = list(&connection["nodes"]).filter(is_shown).map(move |comment| ForgeComment {
        id: words(&comment["id"]),
        author: words(&comment["author"]["login"]),
        is_own: comment["viewerDidAuthor"] == true,
        place: place.clone(),
        text: comment_text(&comment["body"]),
    });
    comments.filter(|comment| !comment.text.is_empty())
}

/// `gh run view --log-failed` would wait for the whole run to end.
pub async fn log(forge: &Forge<'_>, path: &str) -> Result<String> {
    let arguments = ["api", "--hostname", forge.host(), path, "--allow-escape-sequences"];
    let output = forge.attempt(&arguments, "").await?;
    // The `gh` of Debian and Ubuntu lacks this flag, and needs none.
    if output.stderr.contains("unknown flag") {
        return forge.run(&arguments[..4], "").await;
    }
    forge.stdout_of(output)
}

/// It never passes `--delete-branch`, with which `gh` removes a worktree and all that is unsaved in it.
pub async fn merge(forge: &Forge<'_>, number: u32, commit: &str, method: MergeMethod) -> Result<()> {
    let (method, commit) = (format!("--{method}"), format!("--match-head-commit={commit}"));
    forge
        .run(&["pr", "merge", &number.to_string(), "-R", &full_name(forge), &method, &commit], "")
        .await
        .map(drop)
}
