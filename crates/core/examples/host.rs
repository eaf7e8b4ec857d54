//! The core behind stdin and stdout, for the fault run, which kills it too often to wait for a window.
//!
//! Reads `{"id", "name", "input"}` a line. Writes `{"id", "output"}`, `{"id", "problem"}` and `{"event"}`.

use holdpoint_core::hub::Hub;
use holdpoint_core::settings::{Env, Home};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let shell = Env::current();
    let home = Home::locate(&shell)?;
    holdpoint_core::logs::start(&home);
    let (hub, mut events) = Hub::open(home, shell)?;
    hub.start_watching();
    tokio::spawn(async move {
        while let Some(event) = events.recv().await {
            println!("{}", json!({"event": event}));
        }
    });
    let mut lines = BufReader::new(tokio::io::stdin()).lines();
    while let Some(line) = lines.next_line().await? {
        let mut call: Value = serde_json::from_str(&line)?;
        let input = call["input"].take();
        match hub.call(call["name"].as_str().unwrap_or_default(), input).await {
            Ok(output) => println!("{}", json!({"id": call["id"], "output": output})),
            Err(problem) => println!("{}", json!({"id": call["id"], "problem": problem})),
        }
    }
    hub.shutdown().await;
    Ok(())
}
