//! An empty Tauri window: the floor that the benchmarks measure Holdpoint against. It is not shipped.

fn main() -> tauri::Result<()> {
    tauri::Builder::default().run(tauri::generate_context!("bench/empty-window/tauri.conf.json"))
}
