//! GitLab, through `glab api`. `glab mr merge` would only schedule a merge while a pipeline runs.

use holdpoint_protocol::Result;
use holdpoint_protocol::pull_request::{
    Description, ForgeCheck, ForgeCheckState, ForgeComment, MergeMethod, PullRequest, PullRequestDetails,
    PullRequestState, ReviewDecision,
};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::json::{comment_text, filled, list, number, place, words};
use crate::{Forge, Found, RepositoryInfo, Source};

fn encoded(text: &str) -> String {
    url::form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

fn project(path: &str) -> String {
    format!("projects/{}", encoded(path))
}

fn merge_request(forge: &Forge, number: u32) -> String {
    format!("{}/merge_requests/{number}", project(&forge.repository.path))
}

async fn get(forge: &Forge<'_>, path: &str) -> Result<Value> {
    forge.json(&["api", "--hostname", forge.host(), path], "").await
}

/// `glab` prints one array for each page.
async fn get_all(forge: &Forge<'_>, path: &str) -> Result<Vec<Value>> {
    let path = format!("{path}?per_page=100");
    let pages = forge.run(&["api", "--hostname", forge.host(), "--paginate", &path], "").await?;
    let pages: Result<Vec<Vec<Value>>, _> = serde_json::Deserializer::from_str(&pages).into_iter().collect();
    Ok(forge.required(pages.ok())?.concat())
}

async fn send(forge: &Forge<'_>, method: &str, path: &str, body: Value) -> Result<Value> {
    let header = "--header=Content-Type: application/json";
    let arguments = ["api", "--hostname", forge.host(), "--method", method, header, "--input=-", path];
    forge.json(&arguments, &body.to_string()).await
}

async fn project_id(forge: &Forge<'_>, path: &str) -> Result<u64> {
    forge.required(get(forge, &project(path)).await?["id"].as_u64())
}

pub async fn info(forge: &Forge<'_>) -> Result<RepositoryInfo> {
    let info = get(forge, &project(&forge.repository.path)).await?;
    Ok(RepositoryInfo {
        path: filled(&info["path_with_namespace"]).unwrap_or_else(|| forge.repository.path.clone()),
        default_branch: words(&info["default_branch"]),
        parent: filled(&info["forked_from_project"]["path_with_namespace"]),
        merge_methods: match info["squash_option"].as_str() {
            Some("always") => vec![MergeMethod::Squash],
            Some("never") => vec![MergeMethod::Merge],
            Some("default_on") => vec![MergeMethod::Squash, MergeMethod::Merge],
            _ => vec![MergeMethod::Merge, MergeMethod::Squash],
        },
    })
}

pub async fn find(forge: &Forge<'_>, source: Source<'_>) -> Result<Vec<Found>> {
    let (target, branch) = (project(&forge.repository.path), encoded(source.branch));
    let found = get(forge, &format!("{target}/merge_requests?source_branch={branch}&per_page=100")).await?;
    let source_id = project_id(forge, source.path).await?;
    let own = list(&found).filter(|it| it["source_project_id"] == source_id).filter_map(|it| {
        Some(Found {
            number: number(&it["iid"])?,
            is_open: it["state"] == "opened",
            commit: words(&it["sha"]),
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
    let target_id = project_id(forge, &forge.repository.path).await?;
    let body = json!({
        "source_branch": source.branch,
        "target_branch": base,
        "target_project_id": target_id,
        "title": description.title,
        "description": description.text,
    });
    let created = send(forge, "POST", &format!("{}/merge_requests", project(source.path)), body).await?;
    forge.required(number(&created["iid"]))
}

pub async fn read(forge: &Forge<'_>, iid: u32) -> Result<(PullRequest, PullRequestDetails)> {
    let path = merge_request(forge, iid);
    let view = get(forge, &format!("{path}?include_diverged_commits_count=true")).await?;
    let state = match view["state"].as_str() {
        Some("merged") => PullRequestState::Merged,
        Some("closed") => PullRequestState::Closed,
        _ => PullRequestState::Open,
    };
    let is_open = state == PullRequestState::Open;
    let discussions =
        if is_open { get_all(forge, &format!("{path}/discussions")).await? } else { Vec::new() };
    let (threads, remarks): (Vec<_>, Vec<_>) =
        discussions.iter().map(|it| &it["notes"]).partition(|notes| notes[0]["resolvable"] == true);
    let threads = Vec::from_iter(threads.into_iter().filter(|notes| list(notes).any(is_unresolved)));
    let notes = threads.iter().copied().chain(remarks).flat_map(list).filter(|note| note["system"] != true);
    let comments = notes.map(|note| comment(note, &view["author"])).collect();
    let details = PullRequestDetails { checks: checks(forge, &view).await?, comments };
    let status = view["detailed_merge_status"].as_str().unwrap_or_default();
    let lacks_commits = number(&view["diverged_commits_count"]).is_some_and(|commits| commits > 0);
    let request = PullRequest {
        repository: forge.repository.clone(),
        number: iid,
        url: words(&view["web_url"]),
        title: words(&view["title"]),
        state,
        is_draft: view["draft"] == true,
        branch: words(&view["source_branch"]),
        base: words(&view["target_branch"]),
        commit: forge.required(filled(&view["sha"]))?,
        checks: details.check_counts(),
        unresolved_threads: threads.len() as u32,
        review: match status {
            "not_approved" => Some(ReviewDecision::Required),
            "requested_changes" => Some(ReviewDecision::ChangesRequested),
            _ => None,
        },
        has_conflicts: is_open && (view["has_conflicts"] == true || status == "conflict"),
        is_behind: is_open && (lacks_commits || status == "need_rebase"),
        read_at: Timestamp::now(),
        problem: None,
        news: None,
    };
    Ok((request, details))
}

fn is_unresolved(note: &Value) -> bool {
    note["resolvable"] == true && note["resolved"] != true
}

/// A session's merge request is the user's own, so its author is taken to be the user.
fn comment(note: &Value, own_author: &Value) -> ForgeComment {
    let position = &note["position"];
    ForgeComment {
        id: note["id"].to_string(),
        author: words(&note["author"]["username"]),
        is_own: note["author"]["username"] == own_author["username"],
        place: place(&position["new_path"], [&position["new_line"], &position["old_line"]]),
        text: comment_text(&note["body"]),
    }
}

/// After a push, GitLab names the previous commit's pipeline until the next one has been made.
fn has_outdated_pipeline(request: &Value) -> bool {
    let pipeline = &request["head_pipeline"];
    // A pipeline of merged results or of a merge train runs on a commit of its own.
    let reference = words(&pipeline["ref"]);
    let is_of_a_merge = reference.starts_with("refs/merge-requests/") && !reference.ends_with("/head");
    pipeline["sha"].is_string() && pipeline["sha"] != request["sha"] && !is_of_a_merge
}

async fn checks(forge: &Forge<'_>, request: &Value) -> Result<Vec<ForgeCheck>> {
    if has_outdated_pipeline(request) {
        let name = words(&request["sha"]).chars().take(8).collect();
        return Ok(vec![ForgeCheck { name, state: ForgeCheckState::Pending, url: None, log_path: None }]);
    }
    let pipeline = &request["head_pipeline"];
    // The pipeline of a fork's merge request runs in the fork.
    let Some((project, id)) = pipeline["project_id"].as_u64().zip(pipeline["id"].as_u64()) else {
        return Ok(Vec::new());
    };
    let jobs = get_all(forge, &format!("projects/{project}/pipelines/{id}/jobs")).await?;
    let mut checks = Vec::from_iter(jobs.iter().map(|job| ForgeCheck {
        name: words(&job["name"]),
        state: state_of(job),
        url: filled(&job["web_url"]),
        log_path: job["id"].as_u64().map(|job| format!("projects/{project}/jobs/{job}/trace")),
    }));
    // No job shows a broken configuration, a pipeline downstream, or another service's check.
    let state = state_of(pipeline);
    if checks.iter().all(|check| check.state != state) {
        checks.push(ForgeCheck {
            name: format!("#{id}"),
            state,
            url: filled(&pipeline["web_url"]),
            log_path: None,
        });
    }
    Ok(checks)
}

fn state_of(job: &Value) -> ForgeCheckState {
    match job["status"].as_str() {
        Some("success") => ForgeCheckState::Passed,
        Some("skipped") => ForgeCheckState::Skipped,
        Some("failed" | "canceled" | "manual") if job["allow_failure"] == true => ForgeCheckState::Skipped,
        Some("failed" | "canceled") => ForgeCheckState::Failed,
        _ => ForgeCheckState::Pending,
    }
}

pub async fn merge(forge: &Forge<'_>, number: u32, commit: &str, method: MergeMethod) -> Result<()> {
    let body = json!({"sha": commit, "squash": method == MergeMethod::Squash});
    send(forge, "PUT", &format!("{}/merge", merge_request(forge, number)), body).await.map(drop)
}

#[test]
fn the_pipeline_of_an_earlier_commit_does_not_count() {
    for (pipeline, is_outdated) in [
        (json!({"sha": "old", "ref": "fix"}), true),
        (json!({"sha": "old", "ref": "refs/merge-requests/1/head"}), true),
        (json!({"sha": "new", "ref": "fix"}), false),
        (json!({"sha": "merged", "ref": "refs/merge-requests/1/merge"}), false),
        (json!({"sha": "merged", "ref": "refs/merge-requests/1/train"}), false),
        (Value::Null, false),
    ] {
        assert_eq!(
            has_outdated_pipeline(&json!({"sha": "new", "head_pipeline": pipeline})),
            is_outdated,
            "{pipeline}"
        );
    }
}
