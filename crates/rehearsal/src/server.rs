//! Takes requests and picks their answers.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::DefaultBodyLimit;
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue};
use axum::response::Response;
use axum::serve::ListenerExt;
use futures_util::StreamExt;
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::watch;

use crate::conversation::{compacts, items, prompts};
use crate::log::{Kind, Log, Request};
use crate::wire::{Answer, Message, tokens, tool_use};
use crate::{Behaviour, BuiltIn, Classifier, Reply, Route, demo};

const MAX_REQUEST_BYTES: usize = 64 << 20;
const HANDBACK: &str = "SubagentHandback";

pub(crate) struct State {
    pub behaviour: Behaviour,
    pub headers: BTreeMap<String, String>,
    pub key: Option<String>,
    pub scripts: HashMap<String, Vec<Reply>>,
    pub released: HashSet<String>,
    pub classifier: Classifier,
    pub built_in: VecDeque<BuiltIn>,
    pub title: Reply,
    pub log: Log,
    pub stopped: bool,
}

pub(crate) async fn serve(listener: TcpListener, state: watch::Sender<State>, routes: Router) {
    let stopped = until(&state, |state| state.stopped);
    let router = routes
        .fallback(move |head, body| handle(state.clone(), head, body))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES));
    // Small events must not wait for each other.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let _ = axum::serve(listener, router).with_graceful_shutdown(stopped).await;
}

/// Ends when the condition holds or the server stops.
fn until<F: Fn(&State) -> bool>(state: &watch::Sender<State>, holds: F) -> impl Future<Output = ()> + use<F> {
    let mut changes = state.subscribe();
    async move { drop(changes.wait_for(move |state| state.stopped || holds(state)).await) }
}

async fn handle(state: watch::Sender<State>, head: Parts, body: Bytes) -> Response {
    let mut request = Request::read(&head, &body);
    let mut answer = Answer::Hang;
    state.send_modify(|state| {
        answer = state.answer(&mut request);
        if let Answer::Message(message) = &answer {
            request.usage = message.usage(request.bytes);
            request.calls = message.calls();
        }
        state.log.push(request.clone());
    });
    if matches!(answer, Answer::Hang) {
        until(&state, |_| false).await;
    }
    let pause = answer.pause();
    let released =
        until(&state, move |state| pause.as_ref().is_none_or(|name| state.released.contains(name)));
    let mut response = answer.into_response(&request, released);
    for (name, value) in &state.borrow().headers {
        if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) {
            response.headers_mut().insert(name, value);
        }
    }
    response.map(|body| Body::from_stream(body.into_data_stream().take_until(until(&state, |_| false))))
}

impl State {
    pub fn new(behaviour: Behaviour) -> Self {
        Self {
            behaviour,
            headers: BTreeMap::new(),
            key: None,
            scripts: HashMap::new(),
            released: HashSet::new(),
            classifier: Classifier::Allow,
            built_in: VecDeque::new(),
            title: Reply::text("A scripted title"),
            log: Log::new(),
            stopped: false,
        }
    }

    fn answer(&mut self, request: &mut Request) -> Answer {
        if !self.admits(request) {
            return match request.route {
                Route::Bedrock => Answer::error(403, "The security token included in the request is expired"),
                _ => Answer::unauthorized(),
            };
        }
        if request.kind != Kind::Model
            && let Some(answer) = self.behaviour.intercept(request)
        {
            return answer;
        }
        match request.kind {
            Kind::Model => self.model(request),
            Kind::Classifier => self.classifier.answer(&request.body),
            Kind::BuiltIn => self.built_in.pop_front().unwrap_or(BuiltIn::Allow).answer(),
            Kind::Title => self.title(),
            Kind::Other
                if ["/count_tokens", "/count-tokens"].iter().any(|end| request.path.contains(end)) =>
            {
                let key = if request.route == Route::Bedrock { "inputTokens" } else { "input_tokens" };
                Answer::Json(json!({key: tokens(request.bytes)}))
            }
            Kind::Other if compacts(&request.body) => Message::text("<summary>Scripted.</summary>").into(),
            Kind::Other if request.asks_for_message() => Message::text("A scripted answer.").into(),
            Kind::Other => Answer::error(404, "Not found"),
        }
    }

    fn admits(&self, request: &Request) -> bool {
        self.key.as_ref().is_none_or(|key| {
            ["x-api-key", "api-key"].iter().any(|name| request.headers.get(*name) == Some(key))
                || request.headers.get("authorization").is_some_and(|value| {
                    *value == format!("Bearer {key}") || value.contains(&format!("Credential={key}/"))
                })
        })
    }

    fn title(&self) -> Answer {
        match &self.title.fail {
            Some(failure) => Answer::error(failure.status, "A scripted failure"),
            None => {
                let message = Message::text(&json!({"title": self.title.text}).to_string());
                Message { pause: self.title.pause.clone(), ..message }.into()
            }
        }
    }

    fn model(&mut self, request: &mut Request) -> Answer {
        let mut unscripted = Reply::text("Done.");
        let step = self.step(request);
        let reply = match &step {
            Some((marker, step)) => self.scripts.get_mut(marker).and_then(|script| script.get_mut(*step)),
            None => {
                unscripted = demo::reply(&request.body, self.behaviour);
                None
            }
        };
        let reply = reply.unwrap_or(&mut unscripted);
        request.marker = step.map(|(marker, _)| marker);
        if let Some(failure) = reply.fail.as_mut().filter(|failure| failure.times > 0) {
            failure.times -= 1;
            return Answer::error(failure.status, failure.message.as_deref().unwrap_or("A scripted failure"));
        }
        let behaviour = reply.behaviour.unwrap_or(self.behaviour);
        behaviour.intercept(request).unwrap_or_else(|| {
            let message = message(reply, behaviour, request);
            reply.shape.take_if(|shape| shape.happens_once());
            message.into()
        })
    }

    /// The script's marker, and how many of its replies were given.
    fn step(&self, request: &Request) -> Option<(String, usize)> {
        prompts(&request.body).iter().find_map(|prompt| {
            let markers = self.scripts.keys().filter(|marker| prompt.text.contains(*marker));
            markers.max_by_key(|marker| marker.len()).map(|marker| (marker.clone(), prompt.replies_since))
        })
    }
}

fn message(reply: &Reply, behaviour: Behaviour, request: &Request) -> Message {
    let mut content = Vec::new();
    if let Some(thinking) = &reply.thinking {
        content.push(json!({"type": "thinking", "thinking": thinking, "signature": "c2NyaXB0ZWQ="}));
    }
    if let Some(text) = &reply.text {
        content.push(json!({"type": "text", "text": text}));
        // A subagent that has this tool is asked again and again until it ends with it.
        if reply.calls.is_empty() && items(&request.body["tools"]).iter().any(|tool| tool["name"] == HANDBACK)
        {
            content.push(tool_use(HANDBACK, &json!({"message": text})));
        }
    }
    if behaviour == Behaviour::OnlyText {
        content.push(json!({"type": "text", "text": "I would rather not."}));
    } else {
        content.extend(reply.calls.iter().map(|(name, input)| tool_use(name, input)));
    }
    let mut message = Message::new(content);
    if behaviour == Behaviour::Refuses {
        message.stop_reason = "refusal".to_owned();
    }
    let calls = message.calls();
    let asked = request.body["safeguards"].is_array();
    let ids = calls.iter().map(|call| call.id.as_str());
    Message {
        results: behaviour.results(ids, reply.flagged).filter(|_| asked),
        delivery: behaviour.delivery(!calls.is_empty()),
        shape: reply.shape,
        pace: reply.slow,
        pause: reply.pause.clone(),
        ..message
    }
}
