use houserules::content::{File, shared};
use houserules::rulebook::Edition;
use houserules::text::keyed::Keyed;

/// All of both editions.
pub fn load() {
    for file in Edition::ALL.iter().flat_map(|&it| File::of(it)) {
        let path = format!("{}/data/{}", env!("CARGO_MANIFEST_DIR"), file.name());
        shared().supply(file, std::fs::read_to_string(path).unwrap().leak());
    }
}
