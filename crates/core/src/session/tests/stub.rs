//! A stub host and a stub Claude Code. They answer Holdpoint's control requests, and otherwise do only what a test
//! tells them.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use holdpoint_agent::{AgentOutput, Ending, Launch, Line, Link};
use holdpoint_classifier::Checked;
use holdpoint_protocol::history::Anchor;
use holdpoint_protocol::{Result, *};
use holdpoint_settings::locate::Claude;
use holdpoint_settings::{ConfirmedRoute, Env, Home, Resolved, Settings};
use holdpoint_store::Store;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::session::{BudgetSource, Command, Handle, Host, Lock, Prepared};

pub const GATEWAY: &str = "one.example:443";
/// How long a process takes to start, and to end.
pub const MOMENT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct StubProcesses {
    pub base_url: String,
    /// It answers no request.
    pub is_hung: bool,
    pub panics: bool,
    pub alive: u32,
    /// For each process so far, whether it asks for server checks.
    pub started: Vec<bool>,
    pub received: Vec<Value>,
    output_sender: Option<mpsc::UnboundedSender<AgentOutput>>,
}

struct Stub {
    store: Store,
    processes: Arc<Mutex<StubProcesses>>,
}

impl Host for Stub {
    fn store(&self) -> &Store {
        &self.store
    }

    fn emit(&self, _: Event) {
        let panics = std::mem::take(&mut self.processes.lock().unwrap().panics);
        assert!(!panics, "a planted panic");
    }

    fn is_in_view(&self, _: &SessionId) -> bool {
        true
    }

    fn settings_changed(&self) {}

    fn send_telemetry(&self, _: &holdpoint_telemetry::Origin, _: &[holdpoint_telemetry::Fact]) {}

    fn store_abilities(&self, _: &Session, _: &Abilities) -> Result<()> {
        Ok(())
    }

    fn begin_turn(&self, _: &SessionId, _: bool) -> BoxFuture<'static, ()> {
        async {}.boxed()
    }

    fn end_turn(&self, _: &SessionId, _: Option<holdpoint_protocol::review::TurnSummary>) {}

    fn prepare(&self, session: Session, settings: Settings) -> BoxFuture<'static, Result<Prepared>> {
        let lock = Lock::try_take(settings.home(), &session.id).unwrap().expect("the lock is free");
        let claude = Claude { path: "claude".into(), version: semver::Version::new(2, 1, 358) };
        let resolved =
            Resolved { overlay: json!({}), base_url: format!("https://{GATEWAY}"), ..Resolved::default() };
        let measuring = async { Ok(()) }.boxed();
        tokio::time::sleep(MOMENT).map(|()| Ok(Prepared { lock, claude, resolved, measuring })).boxed()
    }

    fn start<'a>(&self, launch: &'a Launch<'a>) -> BoxFuture<'a, io::Result<Box<dyn Link>>> {
        let (output_sender, output_receiver) = mpsc::unbounded_channel();
        let mut processes = self.processes.lock().unwrap();
        processes.alive += 1;
        processes.started.push(launch.server_checks != Some(false));
        processes.output_sender = Some(output_sender.clone());
        let link: Box<dyn Link> =
            Box::new(StubLink { processes: self.processes.clone(), output_sender, output_receiver });
        async { Ok(link) }.boxed()
    }

    fn budget(
        &self,
        _: BudgetSource,
        _: Arc<ConfirmedRoute>,
        _: std::path::PathBuf,
    ) -> BoxFuture<'static, (BudgetSource, Result<Option<holdpoint_protocol::Budget>>)> {
        std::future::pending().boxed()
    }

    fn is_classifier_gone(
        &self,
        _: std::path::PathBuf,
        _: Arc<holdpoint_settings::Resolved>,
    ) -> BoxFuture<'static, bool> {
        std::future::ready(false).boxed()
    }

    fn gateway_failed(&self, _: &holdpoint_protocol::GatewayKey) {}

    fn classify(&self, _: crate::session::CheckRequest) -> BoxFuture<'static, Checked> {
        std::future::pending().boxed()
    }
}

struct StubLink {
    processes: Arc<Mutex<StubProcesses>>,
    output_sender: mpsc::UnboundedSender<AgentOutput>,
    output_receiver: mpsc::UnboundedReceiver<AgentOutput>,
}

impl Link for StubLink {
    fn send(&self, message: Value) {
        let mut processes = self.processes.lock().unwrap();
        if message["type"] == "control_request" && !processes.is_hung {
            let rows = [json!({"label": "Anthropic base URL", "value": processes.base_url})];
            let response = json!({"current_permission_mode": "auto", "sections": [{"rows": rows}]});
            let response =
                json!({"subtype": "success", "request_id": message["request_id"], "response": response});
            let _ = self.output_sender.send(AgentOutput::Line(Line::Message(
                json!({"type": "control_response", "response": response}),
            )));
        }
        processes.received.push(message);
    }

    fn receive(&mut self) -> BoxFuture<'_, AgentOutput> {
        self.output_receiver.recv().map(Option::unwrap).boxed()
    }

    fn end(self: Box<Self>, _: Ending) -> BoxFuture<'static, ()> {
        let processes = self.processes;
        tokio::time::sleep(MOMENT).map(move |()| processes.lock().unwrap().alive -= 1).boxed()
    }
}

pub struct Scene {
    pub settings: Settings,
    pub store: Store,
    pub id: SessionId,
    pub handle: Handle,
    processes: Arc<Mutex<StubProcesses>>,
    _home: tempfile::TempDir,
}

impl Scene {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let settings = Settings::with_policy_dir(Home::at(home.path()), Env::default(), home.path().into());
        settings.trust(home.path()).unwrap();
        let (store, _) = Store::open(home.path()).unwrap();
        let session = Session::new(home.path().into());
        store.insert_session(&session).unwrap();
        let processes = Arc::new(Mutex::new(StubProcesses {
            base_url: format!("https://{GATEWAY}"),
            ..StubProcesses::default()
        }));
        let host = Arc::new(Stub { store: store.clone(), processes: processes.clone() });
        let id = session.id.clone();
        let handle = Handle::spawn(host, settings.clone(), session, None);
        Self { settings, store, id, handle, processes, _home: home }
    }

    /// Returns a session with a turn under way.
    pub async fn working() -> Self {
        let scene = Self::new();
        scene.send("first").await;
        scene
    }

    pub fn processes(&self) -> MutexGuard<'_, StubProcesses> {
        self.processes.lock().unwrap()
    }

    /// Lets this much time pass, and checks all the while that there is one process at most.
    pub async fn wait(&self, time: Duration) {
        for _ in 0..10 {
            tokio::time::sleep(time / 10).await;
            assert!(self.processes().alive <= 1);
        }
    }

    pub async fn settle(&self) {
        self.wait(MOMENT * 5).await;
    }

    /// No time passes.
    pub async fn try_tell(&self, intent: Intent) -> Result<()> {
        self.handle.ask(|reply| Command::Intent(intent, reply)).await
    }

    pub async fn tell(&self, intent: Intent) {
        self.try_tell(intent).await.unwrap();
        self.settle().await;
    }

    pub async fn send(&self, text: &str) {
        self.tell(message(text)).await;
    }

    pub async fn answer(&self, answer: Answer) {
        self.tell(Intent::Answer { ask: self.live().asks[0].id.clone(), answer }).await;
    }

    /// No time passes.
    pub fn post(&self, command: Command) {
        self.handle.post(command);
    }

    pub async fn settings_changed(&self) {
        self.handle.post(Command::SettingsChanged);
        self.settle().await;
    }

    pub async fn receive_output(&self, output: impl IntoIterator<Item = AgentOutput>) {
        let output_sender = self.processes().output_sender.clone().unwrap();
        output.into_iter().for_each(|output| output_sender.send(output).unwrap());
        self.settle().await;
    }

    pub async fn receive_messages(&self, lines: impl IntoIterator<Item = Value>) {
        self.receive_output(lines.into_iter().map(|line| AgentOutput::Line(Line::Message(line)))).await;
    }

    /// A reply with no results, and the hook of its one call.
    pub async fn calls(&self, id: &str) {
        let content = [json!({"type": "tool_use", "id": id, "name": "WebFetch", "input": {}})];
        let reply = json!({"type": "assistant", "message": {"id": id, "stop_reason": "tool_use", "content": content}});
        self.receive_messages([
            json!({"type": "system", "subtype": "status", "status": "requesting"}),
            reply,
            hook(id),
        ])
        .await;
    }

    pub async fn ends_turn(&self) {
        self.receive_messages([json!({"type": "result"})]).await;
    }

    /// Hands the deferred call to the next process.
    pub async fn hands_over(&self, id: &str) {
        assert_eq!(self.rulings().last().unwrap(), "defer");
        self.receive_messages([json!({"type": "result", "stop_reason": "tool_deferred"})]).await;
        self.receive_messages([hook(id)]).await;
    }

    /// The answers to hooks so far.
    pub fn rulings(&self) -> Vec<String> {
        let decision = |answer: &Value| {
            let decision = &answer["response"]["response"]["hookSpecificOutput"]["permissionDecision"];
            decision.as_str().unwrap_or("release").to_owned()
        };
        self.processes()
            .received
            .iter()
            .filter(|message| message["type"] == "control_response")
            .map(decision)
            .collect()
    }

    pub fn prompts(&self) -> Vec<String> {
        let prompt = |message: &Value| message["message"]["content"].as_str().map(str::to_owned);
        self.processes().received.iter().filter_map(prompt).collect()
    }

    pub fn live(&self) -> Live {
        self.handle.live()
    }

    pub fn notice(&self) -> Option<Notice> {
        self.live()
            .asks
            .into_iter()
            .find_map(|ask| if let About::Notice(notice) = ask.about { Some(notice) } else { None })
    }

    pub fn bodies(&self) -> Vec<Body> {
        let entries = self.store.entries(&self.id, None, Anchor::Latest, 500).unwrap().entries;
        entries.into_iter().map(|entry| entry.body).collect()
    }

    pub fn problems(&self) -> Vec<String> {
        let code =
            |body| if let Body::Problem(problem) = body { Some(problem.code.to_string()) } else { None };
        self.bodies().into_iter().filter_map(code).collect()
    }
}

pub fn message(text: &str) -> Intent {
    Intent::Send { text: text.to_owned(), images: Vec::new() }
}

fn hook(id: &str) -> Value {
    let input =
        json!({"tool_use_id": id, "tool_name": "WebFetch", "tool_input": {}, "permission_mode": "auto"});
    json!({"type": "control_request", "request_id": id, "request": {"subtype": "hook_callback", "input": input}})
}
