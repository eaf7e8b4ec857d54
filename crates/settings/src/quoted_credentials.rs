//! Hides what an error calls a key, a token or a credential header, whatever its shape.

pub(crate) const HIDDEN: &str = "[hidden]";

/// The last part of a name that announces a credential, as in `x-api-key`, `accessToken` or `Bearer`.
const LABELS: &str = "auth authorization bearer credential credentials jwt key password secret token vk";
/// These can stand between a label and its value.
const FILLERS: &str =
    "api authorization basic bearer given header is key passed provided received token value was x-api-key";
/// These say what is wrong with a credential.
const REASONS: &str = "authentication authenticationerror blocked denied disabled empty expired failed false \
    forbidden format hidden inactive incorrect invalid malformed missing none null required revoked scheme true \
    unauthorized undefined unknown";
/// After one of these, a "key" is a field of the request.
const ABOUT_FIELDS: &str = "duplicate extra unexpected unrecognised unrecognized unsupported";
const QUOTES: [char; 3] = ['"', '\'', '`'];

pub fn hide_quoted_credentials(text: &str) -> String {
    let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
    let (mut shown, mut rest, mut previous) = (String::new(), text, "");
    while !rest.is_empty() {
        shown.push_str(take(&mut rest, |letter| !is_in_name(letter)));
        let name = take(&mut rest, is_in_name);
        shown.push_str(name);
        if is_label(name) && !(is_among(previous, ABOUT_FIELDS) && name.eq_ignore_ascii_case("key")) {
            hide_value(name, &mut rest, &mut shown);
        }
        previous = name;
    }
    shown
}

/// Moves the value that follows `label` from `rest` to `shown`.
fn hide_value<'a>(mut label: &'a str, rest: &mut &'a str, shown: &mut String) {
    let is_in_value = |letter: char| !letter.is_whitespace() && !"\"'`\\,;()[]{}<>".contains(letter);
    let mut is_assigned = false;
    loop {
        let gap = take(rest, |letter| " \t:=\"'`\\([<)".contains(letter));
        shown.push_str(gap);
        if gap.is_empty() {
            return;
        }
        is_assigned |= gap.contains([':', '=']);
        let mut after_word = *rest;
        let word = take(&mut after_word, |letter| is_in_value(letter) && !matches!(letter, ':' | '='));
        if is_among(word, FILLERS) {
            shown.push_str(word);
            (label, *rest) = (word, after_word);
            continue;
        }
        let whole = take(rest, is_in_value);
        let value = whole.trim_end_matches(['.', ':', '!', '?']);
        let is_word =
            value.chars().all(char::is_alphabetic) && !value.chars().skip(1).any(char::is_uppercase);
        let is_secret = if gap.ends_with(QUOTES) || label.eq_ignore_ascii_case("bearer") {
            true
        } else if is_assigned {
            // A short word that others follow begins a sentence.
            !(is_word && value.len() < 12 && rest.starts_with(' ') && whole == value)
        } else {
            !is_word && (value.len() >= 12 || value.contains(|letter: char| letter.is_ascii_digit()))
        };
        if is_secret && !is_harmless(value) {
            shown.extend([HIDDEN, &whole[value.len()..]]);
        } else {
            shown.push_str(whole);
        }
        return;
    }
}

fn is_harmless(value: &str) -> bool {
    let is_count = value.len() < 8 && value.starts_with(|letter: char| letter.is_ascii_digit());
    value.len() < 4
        || is_count
        || is_among(value, REASONS)
        || value.starts_with("claude-")
        || value.contains("://")
}

fn is_label(name: &str) -> bool {
    let last = name.rsplit(['-', '_']).next().unwrap_or_default();
    is_among(last, LABELS)
        || last.eq_ignore_ascii_case("apikey")
        || last.ends_with("Key")
        || last.ends_with("Token")
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Takes the letters that fit from the start of `rest`.
fn take<'a>(rest: &mut &'a str, fits: impl Fn(char) -> bool) -> &'a str {
    let (taken, left) = rest.split_at(rest.find(|letter| !fits(letter)).unwrap_or(rest.len()));
    *rest = left;
    taken
}
