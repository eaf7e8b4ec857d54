use super::*;

fn export(bodies: impl IntoIterator<Item = (Option<&'static str>, Body)>) -> String {
    let scratch = Scratch::new();
    bodies.into_iter().for_each(|(parent, body)| drop(scratch.add(parent, body)));
    let document = scratch.store.markdown(&scratch.id).unwrap();
    document.split_once(&format!("{}\n\n", scratch.id)).unwrap().1.to_owned()
}

#[test]
fn a_subagent_is_quoted_below_its_call() {
    let Body::Tool(mut card) = tool("a", ToolState::Failed) else { unreachable!() };
    card.set_output("```\n# not a heading");
    let document = export([
        (None, user("Go")),
        (None, Body::Tool(card)),
        (None, reply("**Done**")),
        (Some("a"), reply("one\ntwo")),
    ]);
    assert_eq!(
        document,
        "## You\n\nGo\n\n## Claude\n\n**Bash** (failed)\n\n```sh\ncargo test\n```\n\n\
         ````text\n```\n# not a heading\n````\n> \n> one\n> two\n\n**Done**\n"
    );
}

#[test]
fn a_reply_holds_no_html_loads_no_image_and_leaves_no_fence_open() {
    let document = export([(None, reply("<img src=x> ![a](//b) \n`Vec<u8>` <b>\n```rust\nVec<u8>"))]);
    assert_eq!(
        document,
        "## Claude\n\n&lt;img src=x> !&#91;a](//b) \n`Vec<u8>` &lt;b>\n```rust\nVec<u8>\n```\n"
    );
}
