use houserules::dice::{Dice, seeded, tray};

fn dice(text: &str) -> Dice {
    Dice::read(text).unwrap_or_else(|misread| panic!("{text}: {misread}"))
}

#[test]
fn notation_is_read_as_meant() {
    let cases = [
        ("2W8+10", (12, 26), 19.0),
        ("1D20 + 4", (5, 24), 14.5),
        ("d20", (1, 20), 10.5),
        ("9+2d6", (11, 21), 16.0),
        ("1d20-1d4", (-3, 19), 8.0),
        ("1d20−1", (0, 19), 9.5),
        ("1d10 x 10", (10, 100), 55.0),
        ("(1d8+4)*2", (10, 24), 17.0),
        ("2d20kh", (1, 20), 13.825),
        ("2d20kl1", (1, 20), 7.175),
        ("4d6kh3", (3, 18), 15869.0 / 1296.0),
        ("4d6dl1", (3, 18), 15869.0 / 1296.0),
        ("2d6ro<3", (2, 12), 25.0 / 3.0),
        ("2d6ro<=2", (2, 12), 25.0 / 3.0),
        ("2d6ro>=5", (2, 12), 17.0 / 3.0),
        ("1d6ro=1", (1, 6), 47.0 / 12.0),
        ("4d6k3", (3, 18), 15869.0 / 1296.0),
        ("1d20 adv +5", (6, 25), 18.825),
        ("disadv 1d20+5", (6, 25), 12.175),
        ("1d20min10", (10, 20), 12.75),
        ("1d6!", (1, 126), 4.2),
        ("1d20+5 adv", (6, 25), 18.825),
        ("1d20+5 dis", (6, 25), 12.175),
        ("1d6[fire]", (1, 6), 3.5),
        ("d%", (1, 100), 50.5),
        ("15/2", (7, 7), 7.0),
        ("-15/2", (-8, -8), -8.0),
        ("0d6", (0, 0), 0.0),
        ("2d1000!kh0", (0, 0), 0.0),
        ("\u{feff} 2 d 6\u{a0}+1\r\n", (3, 13), 8.0),
        ("1000d6", (1000, 6000), 3500.0),
    ];
    for (text, range, mean) in cases {
        let dice = dice(text);
        assert_eq!(dice.range(), range, "{text}");
        assert!((dice.mean().unwrap() - mean).abs() < 1e-6, "{text}");
        assert!((dice.odds().unwrap().mean() - mean).abs() < 1e-6, "{text}");
        assert_eq!(Dice::read(&dice.to_string()).as_ref(), Ok(&dice), "{text}");
    }
}

#[test]
fn bad_notation_is_refused_at_its_place() {
    let cases = [
        ("1d0", 2),
        ("1d20+", 4),
        ("1/0", 2),
        ("1d1!", 3),
        ("1001d6", 0),
        ("600d6+600d6", 6),
        ("2d20khx", 6),
        ("1d20 5", 5),
        ("6/(1d2-1)", 2),
        ("2d6kh3", 3),
        ("2d6 adv", 4),
        ("99999999999", 0),
        ("", 0),
        (&"(".repeat(50), 20),
        (&"1+".repeat(5000), 200),
    ];
    for (text, at) in cases {
        assert_eq!(Dice::read(text).map_err(|misread| misread.at), Err(at), "{text}");
    }
}

#[test]
fn a_roll_shows_its_working() {
    let cases: [(&str, &[i64], i64, &str); 4] = [
        ("4d6kh3+2", &[5, 1, 3, 6], 16, "4d6kh3 [5, 1 dropped, 3, 6] + 2"),
        ("2d6ro<3", &[2, 1, 3], 4, "2d6ro<3 [2→1, 3]"),
        ("1d6!", &[6, 6, 2], 14, "1d6! [6!+6!+2]"),
        ("1d20min10-1d4", &[3, 4], 6, "1d20min10 [3→10] − 1d4 [4]"),
    ];
    for (text, faces, total, working) in cases {
        let mut faces = faces.iter();
        let roll = dice(text).roll_with(&mut |_| *faces.next().unwrap());
        assert_eq!((roll.total, roll.working.as_str()), (total, working));
    }
}

#[test]
fn a_die_stops_exploding_after_twenty_times() {
    assert_eq!(dice("1d6!").roll_with(&mut |sides| sides).total, 21 * 6);
}

#[test]
fn odds_agree_with_counting_every_throw() {
    for text in ["4d4kh2", "4d4kl3", "2d4ro1min2", "2d4ro>2kh", "1d4*1d4-2d4/1d4"] {
        let (dice, throws) = (dice(text), 4_i64.pow(5));
        let roll = |throw: i64| {
            let mut faces = (0..5).map(|die| throw / 4_i64.pow(die) % 4 + 1);
            dice.roll_with(&mut |_| faces.next().unwrap())
        };
        let totals: Vec<i64> = (0..throws).map(|throw| roll(throw).total).collect();
        for (total, chance) in dice.odds().unwrap().outcomes() {
            let counted = totals.iter().filter(|&&rolled| rolled == total).count();
            assert!((chance - counted as f64 / throws as f64).abs() < 1e-9, "{text}: {total}");
        }
    }
}

#[test]
fn intractable_odds_are_declined_and_the_dice_still_roll() {
    let dice = dice("1000d1000");
    assert_eq!((dice.odds(), dice.mean().map(f64::round)), (None, Some(500_500.0)));
    // Five standard deviations either way.
    assert!((455_000..546_000).contains(&dice.roll(&mut seeded(1)).total));
}

#[test]
fn the_tray_takes_words_as_a_comment_and_loses_no_part_of_the_roll() {
    let cases = [
        ("1D20+4 perception", "1d20+4", "perception"),
        ("1d20+4 Wisdom save", "1d20+4", "Wisdom save"),
        ("1d20+4 dexterity", "1d20+4", "dexterity"),
        ("1d20 disarm", "1d20", "disarm"),
        ("1d20 rope, mining", "1d20", "rope, mining"),
        ("2d6 xp", "2d6", "xp"),
        ("1d20+5, sleight-of-hand", "1d20+5", "sleight-of-hand"),
        ("Stealth: 1d20+5", "1d20+5", "Stealth"),
        ("1d20+5 adv stealth", "2d20kh1+5", "stealth"),
        ("1d20+5 stealth with disadvantage", "2d20kl1+5", "stealth with"),
        ("1d20 athletics +4", "1d20+4", "athletics"),
        ("2d6 fire + 1d4 cold", "2d6+1d4", "fire cold"),
        ("1d20+5 vs DC 15", "1d20+5", "vs DC 15"),
        ("1d20 # keep watch, 2nd night", "1d20", "keep watch, 2nd night"),
        ("1d6 [cold iron blade] x 2", "1d6[cold iron blade]*2", ""),
    ];
    for (typed, notation, comment) in cases {
        assert_eq!(tray::read(typed), Ok((dice(notation), comment.into())), "{typed}");
    }
}

#[test]
fn words_that_would_change_the_roll_are_never_taken_for_a_comment() {
    for typed in ["4d6 drop lowest", "1d20 + str + 2", "1d20 +dex", "1d20 bonus 4", "2d20khx"] {
        assert!(tray::read(typed).is_err(), "{typed}");
    }
    assert_eq!(tray::read("dégâts 1d0").map_err(|misread| misread.at), Err(9));
    assert!(Dice::read("1d8 slashng").is_err());
}

#[test]
fn a_tapped_die_joins_the_sum_and_keeps_what_was_typed() {
    let cases = [
        ("", 6, "1d6"),
        ("1d6", 6, "2d6"),
        ("1d20+5 adv", 4, "1d20+5+1d4 adv"),
        ("1d20+5+1d4 Disadvantage", 4, "1d20+5+2d4 Disadvantage"),
        ("1d20 disadv", 20, "1d20+1d20 disadv"),
        ("1d8+3 épée", 6, "1d8+3+1d6 épée"),
        ("stealth", 20, "1d20 stealth"),
        ("1d20-", 4, "1d20-1d4"),
        ("1d20-1d4", 4, "1d20-1d4+1d4"),
    ];
    for (typed, sides, after) in cases {
        assert_eq!(tray::with_one_more(typed, sides), after);
    }
}
