use super::{Scratch, session};

#[test]
fn the_latest_session_is_neither_archived_nor_a_scripts() {
    let Scratch { store, id: first, folder: _folder } = Scratch::new();
    let latest = || store.latest_session().unwrap().map(|session| String::from(session.id));
    let (second, third) = (session(&store, &[]), session(&store, &[]));
    assert_eq!(latest().as_ref(), Some(&third));
    store.update_session(&third, |session| session.archived = true).unwrap();
    store.update_session(&second, |session| session.is_scripted = true).unwrap();
    assert_eq!(latest().as_ref(), Some(&first));
    store.update_session(&first, |session| session.archived = true).unwrap();
    assert_eq!(latest(), None);
}
