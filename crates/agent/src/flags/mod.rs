//! The flags of `claude -p`, read as Claude Code reads them. What nobody takes out is passed on.

mod files;
mod intercepted;
mod known;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

use known::Arity;
use tempfile::TempPath;

#[derive(Clone, Debug, Default)]
pub struct Flags {
    /// The flags by their full names. A flag with several values is here once for each.
    list: Vec<(String, Option<String>)>,
    /// The words that belong to no flag.
    pub prompt: Vec<String>,
    /// These temporary copies of files last as long as the flags that name them.
    copies: Vec<Arc<TempPath>>,
}

impl Flags {
    /// `help` is what `claude --help` prints. It matters only for [`Self::has_unknown`] flags.
    pub fn read(words: &[String], help: &str) -> Self {
        let (mut flags, mut words) = (Self::default(), VecDeque::from(words.to_vec()));
        while let Some(word) = words.pop_front() {
            if word == "--" {
                flags.prompt.extend(words.drain(..));
            } else if is_flag(&word) {
                flags.read_flag(&word, &mut words, help);
            } else {
                flags.prompt.push(word);
            }
        }
        flags
    }

    fn read_flag(&mut self, word: &str, words: &mut VecDeque<String>, help: &str) {
        let is_long = word.starts_with("--");
        let (name, joined) = match word.split_once('=').filter(|_| is_long) {
            Some((name, value)) => (name, Some(value)),
            None if is_long => (word, None),
            None => {
                let (name, rest) = word.split_at(word.ceil_char_boundary(2));
                (name, Some(rest).filter(|rest| !rest.is_empty()))
            }
        };
        let name = known::full_name(name);
        // If not even the help lists a flag, only a word after the prompt is surely its value.
        let guess = if self.prompt.is_empty() { Arity::Nothing } else { Arity::Optional };
        let takes = known::takes(name).or_else(|| known::takes_by_help(name, help)).unwrap_or(guess);
        let bare = |words: &mut VecDeque<String>| words.pop_front_if(|next| !is_flag(next));
        let value = match (joined, takes) {
            (Some(more), Arity::Nothing) if !is_long => {
                words.push_front(format!("-{more}"));
                None
            }
            (Some(value), _) => Some(value.to_owned()),
            (None, Arity::Nothing) => None,
            (None, Arity::One | Arity::Many) => words.pop_front(),
            (None, Arity::Optional) => bare(words),
        };
        self.list.push((name.to_owned(), value));
        while let Some(value) = (takes == Arity::Many && joined.is_none()).then(|| bare(words)).flatten() {
            self.list.push((name.to_owned(), Some(value)));
        }
    }

    /// Whether the first word that is no flag is one of the commands that `help` lists.
    pub fn names_command(words: &[String], help: &str) -> bool {
        Self::read(words, help).prompt.first().is_some_and(|word| known::is_command(word, help))
    }

    pub fn has_unknown(&self) -> bool {
        self.list.iter().any(|(name, _)| known::takes(name).is_none())
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Whether it has none of the flags that Holdpoint knows.
    pub fn has_only_unknown(&self) -> bool {
        self.list.iter().all(|(name, _)| known::takes(name).is_none())
    }

    pub fn has(&self, flag: &str) -> bool {
        self.list.iter().any(|(name, _)| name == flag)
    }

    /// Returns the flag's value. If it was given several times, the last one counts.
    pub fn value<'a>(&'a self, flag: &'a str) -> Option<&'a str> {
        self.values(flag).last()
    }

    pub fn values<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        self.list.iter().filter(move |(name, _)| name == flag).filter_map(|(_, value)| value.as_deref())
    }

    /// Takes these flags out.
    pub fn take(&mut self, flags: &[&str]) -> Self {
        let list = self.list.extract_if(.., |(name, _)| flags.contains(&name.as_str())).collect();
        Self { list, ..Self::default() }
    }

    fn set(&mut self, flag: &str, value: Option<String>) {
        self.take(&[flag]);
        self.list.push((flag.to_owned(), value));
    }

    /// A value is joined to its flag, so that none is read as a flag or as the prompt.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.list.iter().map(|(name, value)| match value {
            Some(value) if name.starts_with("--") => format!("{name}={value}"),
            value => format!("{name}{}", value.as_deref().unwrap_or_default()),
        })
    }
}

fn is_flag(word: &str) -> bool {
    word.len() > 1 && word.starts_with('-')
}
