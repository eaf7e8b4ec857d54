//! Prints the UI's `protocol.ts`.

fn main() {
    print!("{}", holdpoint_protocol::calls::typescript());
}
