//! Clears the unused space inside the database's pages.
//!
//! `secure_delete` overwrites a row where it is deleted. But when SQLite rebalances a tree, the page that a row has
//! left can keep a copy of it. `VACUUM` would remove those too, and hold up every writer until it had finished.
//! The layout of a page is documented at <https://www.sqlite.org/fileformat.html#b_tree_pages>.

use std::ops::Range;

use rusqlite::Connection;

/// Below this number, the first byte of a page that begins with a page number is no tree page's type.
const MOST_PAGES: u32 = 1 << 25;
/// The first page holds the file's header and the schema.
pub(super) const FIRST_PAGE: u32 = 2;

/// Clears these pages. Returns whether there are more to clear.
pub(super) fn clear_pages(db: &Connection, numbers: Range<u32>) -> rusqlite::Result<bool> {
    let [pages, auto_vacuum] = ["page_count", "auto_vacuum"]
        .map(|name| db.pragma_query_value(None, name, |row| row.get::<_, u32>(0)));
    let pages = pages?;
    // With `auto_vacuum`, which Holdpoint never turns on, there are pages of another kind that look the same.
    if pages >= MOST_PAGES || auto_vacuum? != 0 {
        return Ok(false);
    }
    (numbers.start..numbers.end.min(pages + 1)).try_for_each(|number| clear_page(db, number))?;
    Ok(numbers.end <= pages)
}

fn clear_page(db: &Connection, number: u32) -> rusqlite::Result<()> {
    let mut page: Vec<u8> = db
        .prepare_cached("SELECT data FROM sqlite_dbpage WHERE pgno = ?")?
        .query_row([number], |row| row.get(0))?;
    if let Some(gap) = gap_in(&page).and_then(|gap| page.get_mut(gap))
        && gap.iter().any(|byte| *byte != 0)
    {
        gap.fill(0);
        db.prepare_cached("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?")?.execute((page, number))?;
    }
    Ok(())
}

/// The space between a tree page's cell pointers and its cells. Other pages have none.
fn gap_in(page: &[u8]) -> Option<Range<usize>> {
    let [kind, _, _, cells_high, cells_low, start_high, start_low] = *page.first_chunk()?;
    let header = match kind {
        0x02 | 0x05 => 12,
        0x0a | 0x0d => 8,
        _ => return None,
    };
    let cells = usize::from(u16::from_be_bytes([cells_high, cells_low]));
    Some(header + 2 * cells..usize::from(u16::from_be_bytes([start_high, start_low])))
}
