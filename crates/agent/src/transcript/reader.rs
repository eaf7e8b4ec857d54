//! Reads a transcript in bounded parts, from where the last reading stopped.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use holdpoint_protocol::{Problem, Result, problem};
use serde::{Deserialize, Serialize};

use super::{Line, Step, TranscriptFile};

const LARGEST_FILE_GIB: u64 = 4;
const LONGEST_LINE: u64 = crate::LINE_LIMIT as u64;
/// A batch is one transaction, which a running turn has to wait for.
const BATCH_LINES: usize = 200;
const BATCH_BYTES: usize = 512 << 10;
const TAIL_BYTES: u64 = 4096;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    offset: u64,
    /// A checksum of the bytes before `offset`. If they have changed, the file was rewritten and is read anew.
    tail: u32,
}

pub struct Batch {
    pub lines: Vec<Line>,
    pub end: Position,
    pub is_last: bool,
    /// The batch starts at the top of the file.
    pub is_first: bool,
}

impl TranscriptFile {
    pub fn read(&self, from: &Position) -> Result<Batch> {
        let file = File::open(&self.path).map_err(|cause| self.unreadable(&cause))?;
        if file.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_FILE_GIB << 30) {
            let path = self.path.display();
            return Err(problem!(
                TranscriptTooLarge,
                "transcript-too-large",
                path,
                largest_file_gib = LARGEST_FILE_GIB
            ));
        }
        self.read_batch(BufReader::with_capacity(64 << 10, file), from)
            .map_err(|cause| self.unreadable(&cause))
    }

    fn read_batch(&self, mut file: BufReader<File>, from: &Position) -> io::Result<Batch> {
        let start = if position(&mut file, from.offset)? == *from { from.offset } else { 0 };
        file.seek(SeekFrom::Start(start))?;
        let (mut lines, mut bytes) = (Vec::<Line>::new(), Vec::new());
        let (mut offset, mut kept_bytes, mut is_last) = (start, 0, true);
        while let Some((length, is_ended)) = next_line(&mut file, &mut bytes)? {
            let place = || format!("{}@{offset}", self.path.file_name().unwrap_or_default().display());
            let line = match Line::parse(&bytes, self.is_subagent) {
                // The last line may be half written.
                None if !is_ended && bytes.starts_with(b"{") && !bytes.contains(&b'\r') => break,
                None => Line::of(Step::Unreadable),
                Some(line) => line,
            };
            let is_repeated = line.is_unreadable() && lines.last().is_some_and(Line::is_unreadable);
            if !line.steps.is_empty() && !is_repeated {
                kept_bytes += bytes.len();
                lines.push(Line { id: if line.id.is_empty() { place() } else { line.id.clone() }, ..line });
            }
            offset += length;
            if lines.len() >= BATCH_LINES || kept_bytes >= BATCH_BYTES {
                is_last = false;
                break;
            }
        }
        Ok(Batch { lines, end: position(&mut file, offset)?, is_last, is_first: start == 0 })
    }

    fn unreadable(&self, cause: &io::Error) -> Problem {
        let path = self.path.display();
        problem!(TranscriptUnreadable, "transcript-unreadable", path, cause)
    }

    pub fn damaged(&self) -> Problem {
        let path = self.path.display();
        problem!(TranscriptDamaged, "transcript-damaged", path)
    }
}

/// Reads a line into `bytes`, and gives its length in the file and whether a line break ends it.
fn next_line(file: &mut BufReader<File>, bytes: &mut Vec<u8>) -> io::Result<Option<(u64, bool)>> {
    bytes.clear();
    let mut length = file.take(LONGEST_LINE).read_until(b'\n', bytes)? as u64;
    let is_too_long = length == LONGEST_LINE && !bytes.ends_with(b"\n");
    if is_too_long {
        length += file.skip_until(b'\n')? as u64;
        *bytes = b"too long".to_vec();
    }
    Ok((length > 0).then_some((length, is_too_long || bytes.ends_with(b"\n"))))
}

fn position(file: &mut BufReader<File>, offset: u64) -> io::Result<Position> {
    let start = file.seek(SeekFrom::Start(offset.saturating_sub(TAIL_BYTES)))?;
    let mut tail = Vec::new();
    file.take(offset - start).read_to_end(&mut tail)?;
    let tail = tail.iter().fold(0_u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    Ok(Position { offset, tail })
}
