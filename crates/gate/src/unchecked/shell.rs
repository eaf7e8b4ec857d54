//! Takes a shell command apart, if it is no more than literal commands joined by `|`, `&&`, `||` or `;`.

use tree_sitter::{Node, Parser};

const MAX_BYTES: usize = 2000;
const MAX_COMMANDS: usize = 12;
const MAX_DEPTH: usize = 2 * MAX_COMMANDS;

/// Redirections that write no file.
const SILENCERS: [&str; 5] = ["2>&1", "2>/dev/null", "2> /dev/null", ">/dev/null", "> /dev/null"];

/// The words of each command, without their quotes.
pub fn simple_commands(source: &str) -> Option<Vec<Vec<String>>> {
    if source.len() > MAX_BYTES || is_suspect(source) {
        return None;
    }
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
    let tree = parser.parse(source, None).filter(|tree| !tree.root_node().has_error())?;
    let mut reader = Reader { source, read: 0, commands: Vec::new() };
    reader.statement(tree.root_node(), 0)?;
    let whole = source[reader.read..].trim().is_empty();
    (whole && (1..=MAX_COMMANDS).contains(&reader.commands.len())).then_some(reader.commands)
}

struct Reader<'a> {
    source: &'a str,
    /// How far the source is accounted for.
    read: usize,
    commands: Vec<Vec<String>>,
}

impl<'a> Reader<'a> {
    fn statement(&mut self, node: Node, depth: usize) -> Option<()> {
        match node.kind() {
            "program" | "list" | "pipeline" | "redirected_statement" if depth < MAX_DEPTH => {
                node.children(&mut node.walk()).try_for_each(|child| self.statement(child, depth + 1))
            }
            "|" | "&&" | "||" | ";" => self.take(node).map(drop),
            "file_redirect" => SILENCERS.contains(&self.take(node)?).then_some(()),
            "command" => {
                let words = shlex::split(self.take(node)?)?;
                let literal = node.children(&mut node.walk()).all(|word| self.is_literal(word));
                // A second opinion on where the words begin and end.
                (literal && words.len() == node.children(&mut node.walk()).len())
                    .then(|| self.commands.push(words))
            }
            _ => None,
        }
    }

    /// The node's text, unless the parser skipped anything but spaces before it.
    fn take(&mut self, node: Node) -> Option<&'a str> {
        let skipped = self.source.get(self.read..node.start_byte())?;
        self.read = node.end_byte();
        self.source.get(node.byte_range()).filter(|_| skipped.trim().is_empty())
    }

    fn is_literal(&self, node: Node) -> bool {
        let Some(text) = self.source.get(node.byte_range()) else { return false };
        match node.kind() {
            "command_name" => text.chars().all(|c| c.is_ascii_lowercase()),
            "concatenation" => {
                !text.starts_with(['"', '\''])
                    && node.children(&mut node.walk()).all(|part| self.is_literal(part))
            }
            "word" | "number" => {
                let text = text.strip_prefix("HEAD~").unwrap_or(text);
                let plain =
                    |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "%+,-./:@_".contains(c));
                match text.split_once('=') {
                    Some((flag, value)) => flag.starts_with("--") && plain(flag) && plain(value),
                    None => plain(text),
                }
            }
            "raw_string" => !text.contains(['$', '"']),
            "string" => !text.contains(['$', '!']),
            _ => false,
        }
    }
}

/// What some shell might expand, or what Claude Code distrusts even in quotes.
fn is_suspect(source: &str) -> bool {
    let odd = |c: char| "`{}".contains(c) || !(c.is_ascii_graphic() || c == ' ' || c.is_alphanumeric());
    source.contains(odd)
        || ["\\ ", "\\\"", "\\\\", "~[", "/proc/"].iter().any(|part| source.contains(part))
        || source.split('<').skip(1).any(|rest| rest.starts_with(|c: char| c == '-' || c.is_ascii_digit()))
        || source.trim_end().ends_with(';')
}
