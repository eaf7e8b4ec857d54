//! `scripted-api [BEHAVIOUR]` prints its URL and serves until its input closes.

use holdpoint_rehearsal::ScriptedApi;

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    let behaviour = std::env::args().nth(1).unwrap_or_else(|| "healthy".to_owned());
    let api = ScriptedApi::start_with_control(serde_json::from_value(behaviour.into())?).await?;
    println!("{}", api.url());
    tokio::io::copy(&mut tokio::io::stdin(), &mut tokio::io::sink()).await?;
    Ok(())
}
