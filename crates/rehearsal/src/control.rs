//! The scripted API's methods over HTTP, for tests in other languages.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path};
use axum::http::StatusCode;
use axum::{Json, Router, routing};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Behaviour, BuiltIn, Classifier, Kind, Reply, Request, Route, ScriptedApi};

/// `POST /_control/<name>` with the fields as a JSON object. The names are those of the methods.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Command {
    Set { behaviour: Behaviour },
    SetHeader { name: String, value: String },
    RequireKey { key: String },
    Script { marker: String, replies: Vec<Reply> },
    Release { name: String },
    SetClassifier { classifier: Classifier },
    SetTitle { reply: Reply },
    QueueBuiltIn { answers: Vec<BuiltIn> },
    KeepRequests { limit: usize },
    BilledChecks {},
    Variables { route: Route },
    Requests(Filter),
    WaitFor(Filter),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Filter {
    kind: Option<Kind>,
    marker: Option<String>,
    contains: Option<String>,
    nth: Option<usize>,
}

impl Filter {
    fn fits(&self, request: &Request) -> bool {
        self.kind.is_none_or(|kind| kind == request.kind)
            && (self.marker.is_none() || self.marker == request.marker)
            && self.contains.as_ref().is_none_or(|text| request.contains(text))
    }
}

pub(crate) fn routes(api: Arc<ScriptedApi>) -> Router {
    let handle = |Path(name): Path<String>, body: Bytes| async move {
        let fields = if body.is_empty() { Ok(json!({})) } else { serde_json::from_slice(&body) };
        match fields.and_then(|fields| serde_json::from_value(json!({name: fields}))) {
            Ok(command) => Ok(Json(run(&api, command).await)),
            Err(error) => Err((StatusCode::BAD_REQUEST, error.to_string())),
        }
    };
    Router::new().route("/_control/{name}", routing::any(handle)).layer(DefaultBodyLimit::disable())
}

async fn run(api: &ScriptedApi, command: Command) -> Value {
    match command {
        Command::Set { behaviour } => api.set(behaviour),
        Command::SetHeader { name, value } => api.set_header(&name, &value),
        Command::RequireKey { key } => api.require_key(&key),
        Command::Script { marker, replies } => api.script(&marker, replies),
        Command::Release { name } => api.release(&name),
        Command::SetClassifier { classifier } => api.set_classifier(classifier),
        Command::SetTitle { reply } => api.set_title(reply),
        Command::QueueBuiltIn { answers } => api.queue_built_in(answers),
        Command::KeepRequests { limit } => api.keep_requests(limit),
        Command::BilledChecks {} => return json!(api.billed_checks()),
        Command::Variables { route } => return Value::from_iter(api.variables(route)),
        Command::Requests(filter) => {
            return json!(api.requests().iter().filter(|request| filter.fits(request)).collect::<Vec<_>>());
        }
        Command::WaitFor(filter) => {
            return json!(api.wait_for_nth(filter.nth.unwrap_or(1), |request| filter.fits(request)).await);
        }
    }
    Value::Null
}
