//! Damaged input is refused or read, and never panics. `PROPTEST_CASES` makes these run longer.

use crate::importing::character_file;
use crate::importing::monsters;
use crate::importing::{BEYOND, FOUNDRY};
use crate::properties::config;
use crate::sharing::FROZEN;
use crate::table::library;
use base32::Alphabet;
use houserules::content::compendium::Body;
use houserules::engine::{Answers, apply};
use houserules::exchange::import::{self, list};
use houserules::exchange::save::Save;
use houserules::exchange::share::handing::Receive;
use houserules::exchange::share::{Parcel, link};
use houserules::game::Units;
use houserules::rules::blank;
use houserules::rules::party::importing::Import;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

const ALPHABET: Alphabet = Alphabet::Rfc4648 { padding: false };

fn pointers(value: &Value, path: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|at: usize| at.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = children.into_iter().flat_map(|(key, it)| pointers(it, format!("{path}/{key}")));
    below.chain([path.clone()]).collect()
}

fn bestiaries() -> Vec<String> {
    let mut all = Vec::from_iter(
        std::fs::read_dir(monsters::FOLDER)
            .unwrap()
            .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()),
    );
    all.sort();
    all.extend([crate::stat_blocks::HERON, crate::stat_blocks::CLERK].map(String::from));
    all
}

/// Whatever monster is read can join a fight.
fn check_bestiary(text: &str) {
    for body in monsters::batch(&[("", text)]).iter().flat_map(monsters::bodies) {
        let Body::Monster(it) = body else { continue };
        apply(&blank(), &crate::arena::several(it.monster(), 1), &mut Answers::new(1))
            .map(drop)
            .unwrap();
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn mangled_character_files(which: Index, edits in prop::collection::vec(any::<(Index, Index)>(), 1..6)) {
        let oddities = json!([null, -1, 0, 1e300, -1e300, 2147483647, 0.5, "", "b1", "é", "d0", "1,5", "@prof / 0", "max(1, (", [], {}, true]);
        let others = ["foundry-5-magic-items", "foundry-5-invocation-own-feature", "foundry-6-conditions-expiry", "beyond-magic-items", "beyond-invocation-own-feature"];
        let files = [vec![FOUNDRY.to_string(), BEYOND.into()], others.map(|it| character_file(&format!("{it}.json"))).into()].concat();
        let mut file: Value = serde_json::from_str(which.get::<String>(&files)).unwrap();
        library();
        for (place, oddity) in edits {
            let pointer = place.get(&pointers(&file, String::new())).clone();
            *file.pointer_mut(&pointer).unwrap() = oddity.get(oddities.as_array().unwrap()).clone();
        }
        if let Ok(imported) = import::read(&file.to_string()) {
            let outcome = apply(&blank(), &Import { characters: vec![imported.character] }, &mut Answers::new(1));
            prop_assert!(outcome.is_ok());
        }
    }

    #[test]
    fn mangled_bestiaries(which: Index, edits in prop::collection::vec(any::<(Index, Index, Index)>(), 1..8)) {
        let noise = ["é", "İ", "99999999999", "-1", "0", "(", ")", "[[", "]]", "[", "{@", "}", "}}", "\n", ": ", "-\n", ". ", " or ", " twice", "d", "1d", "|", "**", "```", "/day", " in place of ", "Hit:", "Rule: {", "Note: ", "@"];
        let mut text = which.get(&bestiaries()).clone();
        for (place, length, added) in edits {
            let starts = Vec::from_iter(text.char_indices().map(|it| it.0).chain([text.len()]));
            let from = place.index(starts.len());
            text.replace_range(starts[from]..starts[(from + length.index(4) * length.index(9)).min(starts.len() - 1)], added.get::<&str>(&noise));
        }
        check_bestiary(&text);
    }

    #[test]
    fn bestiaries_with_odd_values(which: Index, edits in prop::collection::vec(any::<(Index, Index)>(), 1..6)) {
        let oddities = json!([null, -1, 0, 1e300, -2147483647, 2147483647, 0.5, "", "é", "d0", "[99999D99999]", "[[/damage]] [[lookup", "{@hit}", "@prof / 0", [], [[]], [{}], {}, true]);
        let mut file = which.get(&Vec::from_iter(bestiaries().iter().filter_map(|it| serde_json::from_str::<Value>(it).ok()))).clone();
        for (place, oddity) in edits {
            let pointer = place.get(&pointers(&file, String::new())).clone();
            *file.pointer_mut(&pointer).unwrap() = oddity.get(oddities.as_array().unwrap()).clone();
        }
        check_bestiary(&file.to_string());
    }

    #[test]
    fn mangled_fight_club_files(edits in prop::collection::vec(any::<(Index, Index)>(), 1..6)) {
        let oddities = ["", "-1", "0", "2147483647", "-99999999999", "0.5", "é", ",,,", "9,9", "<feat/>"];
        let mut pieces = Vec::from_iter(character_file("fight-club-paladin.xml").split_inclusive('>').map(String::from));
        for (place, oddity) in edits {
            let piece = place.get_mut(&mut pieces);
            if let Some(end) = piece.find("</") {
                piece.replace_range(..end, oddity.get::<&str>(&oddities));
            }
        }
        library();
        if let Ok(imported) = import::read(&pieces.concat()) {
            let outcome = apply(&blank(), &Import { characters: vec![imported.character] }, &mut Answers::new(1));
            prop_assert!(outcome.is_ok());
        }
    }

    #[test]
    fn mangled_saves_of_format_1(edits in prop::collection::vec(any::<(Index, Index)>(), 1..4)) {
            let oddities = json!([null, -1, 0, 2147483647, "", "prone", [], [[]], {}, true]);
            let mut file: Value = serde_json::from_str(crate::migrating::SAVES[0]).unwrap();
            for (place, oddity) in edits {
                let pointer = place.get(&pointers(&file, String::new())).clone();
                *file.pointer_mut(&pointer).unwrap() = oddity.get(oddities.as_array().unwrap()).clone();
            }
            if let Ok(save) = Save::read(&file.to_string()) {
                prop_assert_eq!(Save::read(&save.write()).unwrap(), save);
            }
    }

    /// The damage goes under the checksum, which would otherwise catch it all.
    #[test]
    fn mangled_codes(edits in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut packed = decompress_to_vec_zlib(&base32::decode(ALPHABET, FROZEN.trim()).unwrap()[1..]).unwrap();
        edits.iter().for_each(|(place, byte)| *place.get_mut(&mut packed) = *byte);
        let code = base32::encode(ALPHABET, &[vec![1], compress_to_vec_zlib(&packed, 1)].concat());
        if let Ok(parcel) = Parcel::read(&code) {
            prop_assert_eq!(&Parcel::read(&parcel.code()).unwrap(), &Parcel { is_old: false, ..parcel.clone() });
            _ = apply(&blank(), &Receive { parcel }, &mut Answers::new(1));
        }
    }

    #[test]
    fn mangled_lists_and_links(text in "([0-9]{1,12}|[ ,.;x×()\t\n\"é-]|lb|kg|gp|Torch|Qty|Weight|code=){0,20}") {
        prop_assert!(list::read(&text, Units::Metric).unwrap().len() <= text.lines().count() * 20);
        prop_assert!(link::extract(&text).is_ascii());
        link::gather(&mut Vec::new(), &link::extract(&text));
    }
}
