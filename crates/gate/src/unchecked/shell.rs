//! Takes a shell command apart, if it is no more than literal commands joined by `|`, `&&`, `||` or `;`.

use tree_sitter::{Node, Parser};

const MAX_BYTES: usize = 2000;
const MAX_COMMANDS: usize = 12;
const MAX_DEPTH: usize = 2 * MAX_COMMANDS;

/// Redirections that write no file.
const SILENCERS: [&str; 5] = ["2>&1", "2>/dev/null", "2> /dev/null", ">/dev/null", "> /dev/null"];

/// Variables that Claude Code looks past when it compares a command with a rule.
pub const HARMLESS_VARIABLES: [&str; 4] = ["CI", "NODE_ENV", "RUST_BACKTRACE", "RUST_LOG"];

pub struct Script {
    pub commands: Vec<Command>,
    /// The files that output is redirected to.
    pub written: Vec<String>,
}

pub struct Command {
    /// The command as a rule sees it: with its quotes, and without harmless variables.
    pub text: String,
    /// The words without their quotes. This is `None` unless each is literal, or a file pattern such as `src/*.rs`.
    pub words: Option<Vec<String>>,
    /// The positions of the file patterns among the words.
    pub patterns: Vec<usize>,
}

/// The words of each command, if all are literal and no file is written.
pub fn simple_commands(source: &str) -> Option<Vec<Vec<String>>> {
    let script = parse(source).filter(|script| script.written.is_empty() && !is_suspect(source))?;
    script.commands.into_iter().map(|command| command.words.filter(|_| command.patterns.is_empty())).collect()
}

pub fn parse(source: &str) -> Option<Script> {
    if source.len() > MAX_BYTES || source.trim_end().ends_with(';') {
        return None;
    }
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
    let tree = parser.parse(source, None).filter(|tree| !tree.root_node().has_error())?;
    let mut reader = Reader { source, read: 0, script: Script { commands: Vec::new(), written: Vec::new() } };
    reader.statement(tree.root_node(), 0)?;
    let whole = is_blank(&source[reader.read..]);
    (whole && (1..=MAX_COMMANDS).contains(&reader.script.commands.len())).then_some(reader.script)
}

struct Reader<'a> {
    source: &'a str,
    /// How far the source is accounted for.
    read: usize,
    script: Script,
}

impl<'a> Reader<'a> {
    fn statement(&mut self, node: Node, depth: usize) -> Option<()> {
        match node.kind() {
            "program" | "list" | "pipeline" | "redirected_statement" if depth < MAX_DEPTH => {
                node.children(&mut node.walk()).try_for_each(|child| self.statement(child, depth + 1))
            }
            "|" | "&&" | "||" | ";" => self.take(node).map(drop),
            "file_redirect" => {
                let text = self.take(node)?;
                if !SILENCERS.contains(&text) {
                    let file =
                        [">>", ">", "2>"].iter().find_map(|sign| text.strip_prefix(sign))?.trim_start();
                    self.script.written.push(is_bare(file).then(|| file.to_owned())?);
                }
                Some(())
            }
            "command" => self.command(node),
            _ => None,
        }
    }

    fn command(&mut self, node: Node) -> Option<()> {
        let whole = self.take(node)?;
        let parts: Vec<Node> = node.children(&mut node.walk()).collect();
        let texts: Vec<&str> =
            parts.iter().map(|part| self.source.get(part.byte_range())).collect::<Option<_>>()?;
        let is_spaced =
            |pair: &[Node]| self.source.get(pair[0].end_byte()..pair[1].start_byte()).is_some_and(is_blank);
        if !parts.windows(2).all(is_spaced) {
            return None;
        }
        let is_pattern = |index: &usize| {
            let text = texts[*index];
            parts[*index].kind() == "word" && text.contains('*') && is_bare(&text.replace('*', "x"))
        };
        let patterns: Vec<usize> = (0..parts.len()).filter(is_pattern).collect();
        let is_literal = |index: usize| patterns.contains(&index) || self.is_literal(parts[index]);
        let words = shlex::split(whole).filter(|words| {
            // This checks a second time where the words begin and end.
            words.len() == parts.len() && (0..parts.len()).all(is_literal) && !is_suspect(whole)
        });
        let variables = texts.iter().take_while(|text| is_harmless_variable(text)).count();
        let is_known = |index: usize| match parts[index].kind() {
            "command_name" => is_bare(texts[index]),
            "string" | "raw_string" => is_prose(texts[index]),
            _ => is_literal(index) && !is_suspect(texts[index]),
        };
        if words.is_none() && !(variables..parts.len()).all(is_known) {
            return None;
        }
        self.script.commands.push(Command { text: texts[variables..].join(" "), words, patterns });
        Some(())
    }

    /// The node's text, unless the parser skipped anything but spaces before it.
    fn take(&mut self, node: Node) -> Option<&'a str> {
        let skipped = self.source.get(self.read..node.start_byte())?;
        self.read = node.end_byte();
        self.source.get(node.byte_range()).filter(|_| is_blank(skipped))
    }

    fn is_literal(&self, node: Node) -> bool {
        let Some(text) = self.source.get(node.byte_range()) else { return false };
        match node.kind() {
            "command_name" => text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()),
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

/// Whether the source holds anything that some shell might expand, or that Claude Code distrusts even in quotes.
fn is_suspect(source: &str) -> bool {
    let odd = |c: char| "`{}".contains(c) || !(c.is_ascii_graphic() || c == ' ' || c.is_alphanumeric());
    source.contains(odd)
        || ["\\ ", "\\\"", "\\\\", "~[", "/proc/"].iter().any(|part| source.contains(part))
        || source.split('<').skip(1).any(|rest| rest.starts_with(|c: char| c == '-' || c.is_ascii_digit()))
}

fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| byte == b' ')
}

/// Whether the text is one word that needs no quotes.
fn is_bare(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-./_".contains(c))
}

fn is_harmless_variable(text: &str) -> bool {
    text.split_once('=').is_some_and(|(name, value)| HARMLESS_VARIABLES.contains(&name) && is_bare(value))
}

/// A quoted text in which nothing is expanded. It may have several lines, also in the form that commit messages take.
fn is_prose(quoted: &str) -> bool {
    let document = quoted.strip_prefix("\"$(cat <<'EOF'\n").and_then(|rest| rest.strip_suffix("\nEOF\n)\""));
    let is_plain = |line: &str| {
        !is_suspect(line)
            && !line.contains(['$', '\\'])
            && !line.trim_start().starts_with(['#', ')'])
            && !line.contains("EOF")
    };
    document.unwrap_or(quoted).split('\n').all(is_plain)
}
