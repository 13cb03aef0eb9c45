//! Invitations, relays' addresses and MQTT's bytes.

use super::entropy;
use houserules::live::invitation::{Invitation, Relay};
use houserules::live::link::{Fault, Link};
use houserules::live::sealing::Secret;
use rand::Rng;

#[test]
fn an_invitation_survives_a_chat_app_and_a_damaged_one_says_so() {
    let relay = Relay {
        address: "wss://broker.example:8884/mqtt".into(),
        name: "dm".into(),
        password: "é #&".into(),
    };
    let invitation = Invitation { relay, secret: Secret::drawn(entropy) };
    let link = invitation.link("https://example.org/dnd/");
    let wrapped = format!("<{}\r\n {}>.", &link[..70], link[70..].to_lowercase());
    assert_eq!(Invitation::read(&wrapped), Ok(invitation));
    for end in 0..link.len() {
        assert!(Invitation::read(&link[..end]).unwrap_err().contains("cut short"), "{end}");
    }
}

#[test]
fn a_relays_address_is_read_as_people_type_it() {
    for (typed, is_secure, meant) in [
        (" WS://192.168.1.4:9001 ", false, "ws://192.168.1.4:9001"),
        ("broker.example:8884/mqtt", true, "wss://broker.example:8884/mqtt"),
        ("https://broker.example/mqtt", true, "wss://broker.example/mqtt"),
        ("ws://localhost:9001", true, "ws://localhost:9001"),
    ] {
        assert_eq!(Relay::address(typed, is_secure).as_deref(), Ok(meant));
    }
    for (typed, cause) in [
        ("mqtt://a:1883", "WebSocket"),
        ("ws://192.168.1.4", "https"),
        ("wss://me:pw@a", "own boxes"),
    ] {
        assert!(Relay::address(typed, true).unwrap_err().contains(cause), "{typed}");
    }
}

const ACCEPTED: [u8; 4] = [0x20, 2, 0, 0];
/// "hi", published on the topic "t".
const HI: [u8; 7] = [0x30, 5, 0, 1, b't', b'h', b'i'];

fn open() -> Link {
    let mut link = Link::new(&Relay::default(), "me", 0);
    link.hear(&ACCEPTED, 0).unwrap();
    link.listen_to(vec!["t".into()]);
    link
}

#[test]
fn a_message_may_come_in_pieces_and_one_too_large_is_passed_over() {
    let mut link = open();
    // Its length is 2 to the 21st, in four bytes.
    let huge = [vec![0x30, 0x80, 0x80, 0x80, 1], vec![0x30; 1 << 21], HI.to_vec()].concat();
    let heard = Vec::from_iter(huge.chunks(1023).flat_map(|it| link.hear(it, 0).unwrap()));
    assert_eq!(heard, [("t".into(), b"hi".to_vec())]);
}

#[test]
fn a_flood_a_silence_and_a_refusal_each_end_the_connection() {
    assert_eq!(open().hear(&HI.repeat(100), 0).unwrap().len(), 100);
    assert_eq!(open().hear(&HI.repeat(101), 0), Err(Fault::Flood(Some("t".into()))));
    assert_eq!(open().hear(&[0x20, 2, 0, 5], 0), Err(Fault::Refused));
    let mut link = open();
    // A tab that slept has asked nothing yet, and so has missed no answer.
    assert_eq!(
        [60_000, 64_000, 66_000].map(|now| link.keep_alive(now)),
        [Ok(()), Ok(()), Err(Fault::Silent)]
    );
}

#[test]
fn no_bytes_from_a_relay_are_taken_for_a_message_on_a_topic_that_was_not_asked_for() {
    let mut random = houserules::dice::seeded(3);
    for round in 0..200_000 {
        let mut bytes = [0; 10];
        random.fill_bytes(&mut bytes);
        (bytes[1], bytes[2], bytes[3]) = (round as u8 % 9, bytes[2] % 2, bytes[3] % 4);
        assert!(open().hear(&bytes, 0).unwrap_or_default().iter().all(|it| it.0 == "t"));
    }
}
