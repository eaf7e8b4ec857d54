//! Usage: checkpoint STORE CHECKOUT begin|end
//! Takes the checkpoint at the beginning or the end of a turn.

use std::error::Error;
use std::time::{Duration, Instant};

use holdpoint_checkpoints::{Beginning, Checkout, Checkpoints, Limits};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, store, root, moment] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: checkpoint STORE CHECKOUT begin|end".into());
    };
    let session = Checkpoints::new(store.into(), Limits::default()).of("bench");
    let root = Checkout::root_around(root.as_ref(), None).ok_or("no checkout")?;
    let checkout = Checkout { root, excluded: Vec::new(), variables: std::env::vars().collect() };
    let deadline = Instant::now() + Duration::from_secs(600);
    match moment.as_str() {
        "begin" => session.begin(&checkout, Beginning::Turn, 1, deadline)?,
        _ => session.end(&checkout, true, false)?,
    }
    Ok(())
}
