//! Items and coins that both sides changed are neither made nor lost.

use super::*;

#[test]
fn an_item_that_the_dm_took_away_stays_gone_though_the_player_moved_it() {
    let mut dm = hard_roads();
    let who = dm.anyone();
    let pack = dm.gain(who, "Backpack", None);
    dm.gain(who, "Dagger", None);
    let mut player = player_of(&mut dm, who);
    dm.world.characters[0].inventory_mut().items.pop();
    player.world.characters[0].inventory_mut().items[1].inside = Some(pack);
    dm.play(TakeBack { parcel: sent_back(&player, who, 1), choices: vec![] });
    assert_eq!(dm.gear(who), ["Backpack"]);
}

#[test]
fn gold_and_goals_from_both_sides_add_up() {
    let mut dm = Table::under(Preset::Everything);
    let who = dm.anyone();
    dm.fund(who, 10);
    let mut player = player_of(&mut dm, who);
    dm.world.characters[0].inventory_mut().items[0].quantity = 110;
    player.world.characters[0].inventory_mut().items.clear();
    dm.play(SetGoal { who, text: "Pay the guild".into(), long_term: false });
    player.play(SetGoal { who, text: "Go home".into(), long_term: true });
    dm.play(settled(sent_back(&player, who, 1), Side::Both));
    assert_eq!((dm.purse(who).as_str(), dm.of(who).story.goals.len()), ("100 gp", 2));
}

#[test]
fn what_one_side_moved_and_the_other_spent_is_neither_made_nor_lost() {
    let stock = |table: &mut Table, who| {
        let (ware, pack) = (catalog::find("Torch").unwrap(), table.gain(who, "Backpack", None));
        table.play(AddWare { who, ware, quantity: 10, inside: None, paying: false });
        table.fund(who, 15);
        // Stacks for the moved ones to join.
        table.gain(who, "Torch", Some(pack));
        handle(table, who, "Gold pieces", Handling::Move(1, Some(pack)));
    };
    let loose = |table: &Table, who, name: &str| {
        table.of(who).inventory.contents(None).find(|it| it.name == name).unwrap().clone()
    };
    let spend = |table: &mut Table, who| {
        table.play(Transact { who, amount: Money::gold(-5) });
        table.play(Handle {
            who,
            item: loose(table, who, "Torch").id,
            handling: Handling::Remove(1),
        });
    };
    let pack_up = |table: &mut Table, who| {
        for Item { id, quantity, .. } in
            ["Torch", "Gold pieces"].map(|name| loose(table, who, name))
        {
            table.play(Handle {
                who,
                item: id,
                handling: Handling::Move(quantity, Some(table.item(who, "Backpack"))),
            });
        }
    };
    let (dm, who) = after(stock, spend, pack_up);
    assert_eq!(counted(&dm, who), ["Backpack", "Gold pieces ×10", "Torch ×10"]);
}

#[test]
fn a_sword_that_was_renamed_here_and_moved_there_is_one_sword() {
    let (dm, who) = after(
        |table, who| {
            ["Backpack", "Longsword"].into_iter().for_each(|name| _ = table.gain(who, name, None))
        },
        |table, who| rename(table, who, "Longsword", "Dawn"),
        |table, who| {
            handle(table, who, "Longsword", Handling::Move(1, Some(table.item(who, "Backpack"))))
        },
    );
    let inside: Vec<_> = dm.of(who).inventory.contents(Some(dm.item(who, "Backpack"))).collect();
    assert_eq!((dm.gear(who).len(), &*inside[0].name, &*inside[0].ware), (2, "Dawn", "longsword"));
}

#[test]
fn a_curse_stays_on_a_ring_that_is_split_off_and_renamed() {
    let mut rings = Item::new("Ring", 2, Weight::ZERO);
    (rings.magic.slot, rings.magic.cursed) = (Some(Slot::Ring), true);
    let (dm, who) = after(
        |table, who| table.play(AddItem { who, item: rings }),
        |_, _| (),
        |table, who| {
            handle(table, who, "Ring", Handling::Drop(1));
            rename(table, who, "Ring", "Precious");
        },
    );
    assert_eq!(counted(&dm, who), ["Precious", "Ring"]);
    assert!(dm.of(who).inventory.items.iter().all(|ring| ring.magic.cursed));
}

#[test]
fn money_merges_by_value_and_what_both_spent_is_named() {
    let spend = |copper: i64| {
        move |table: &mut Table, who| table.play(Transact { who, amount: Money(-copper) })
    };
    let (dm, who) = after(|table, who| table.fund(who, 15), spend(50), spend(20));
    assert_eq!(dm.purse(who), "14.3 gp");
    let (dm, who) = after(|table, who| table.fund(who, 15), spend(1000), spend(800));
    assert!(dm.purse(who) == "0 gp" && dm.has_said("Coins: 3 gp went on both sides at once."));
}

#[test]
fn what_a_player_stashes_reaches_the_stash_once() {
    let mut dm = hard_roads();
    let who = dm.anyone();
    dm.gain(who, "Dagger", None);
    let mut player = player_of(&mut dm, who);
    handle(&mut player, who, "Dagger", Handling::Stash(1));
    assert_eq!(player.load(who).carried, Weight::ZERO);
    (1..3).for_each(|serial| {
        dm.play(TakeBack { parcel: sent_back(&player, who, serial), choices: vec![] })
    });
    assert_eq!((dm.gear(who).len(), dm.world.stash.items[0].counted().as_str()), (0, "Dagger"));
}
