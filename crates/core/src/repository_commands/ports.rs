//! Finds free ports on this machine, and tells whether a server answers on one.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener};
use std::ops::Range;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::timeout;

/// Each checkout has this many ports.
pub const BLOCK: u16 = 10;
/// These ports lie above those that projects usually name, and below those that systems give to outgoing connections.
const RANGE: Range<u16> = 20_000..30_000;
const LOOPBACK: [IpAddr; 2] = [IpAddr::V4(Ipv4Addr::LOCALHOST), IpAddr::V6(Ipv6Addr::LOCALHOST)];
/// Windows takes seconds to refuse a connection.
const CONNECT_TIMEOUT: Duration = Duration::from_millis(200);

/// Returns the first port of a block that is free and not among the `reserved` ones.
pub fn free_block(reserved: &HashSet<u16>) -> Option<u16> {
    let mut blocks = Vec::from_iter(RANGE.step_by(BLOCK.into()));
    // Other users of this machine have reservations too, which cannot be seen. So the search starts anywhere.
    let start = uuid::Uuid::new_v4().as_fields().0 as usize % blocks.len();
    blocks.rotate_left(start);
    blocks.into_iter().find(|first| !reserved.contains(first) && (*first..*first + BLOCK).all(can_bind))
}

/// A machine with no IPv6 refuses that address for another reason.
fn can_bind(port: u16) -> bool {
    let is_in_use =
        |address| TcpListener::bind((address, port)).is_err_and(|error| error.kind() == ErrorKind::AddrInUse);
    !LOOPBACK.into_iter().any(is_in_use)
}

/// On macOS and Windows, loopback can be bound even while a server listens on all addresses.
pub async fn is_free(port: u16) -> bool {
    can_bind(port) && !answers(port).await
}

pub async fn answers(port: u16) -> bool {
    for address in LOOPBACK {
        if matches!(timeout(CONNECT_TIMEOUT, TcpStream::connect((address, port))).await, Ok(Ok(_))) {
            return true;
        }
    }
    false
}

#[test]
fn a_block_is_neither_reserved_nor_in_use() {
    let first = free_block(&HashSet::new()).unwrap();
    let mut others: HashSet<_> = RANGE.step_by(BLOCK.into()).collect();
    assert_eq!(free_block(&others), None);
    others.remove(&first);
    let _last = TcpListener::bind((Ipv4Addr::LOCALHOST, first + BLOCK - 1)).unwrap();
    assert_eq!(free_block(&others), None);
}
