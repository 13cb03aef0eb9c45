//! Line icons on a 24-unit square.

use super::pictures::drawing;
use leptos::prelude::AnyView;

#[derive(Clone, Copy)]
pub enum Icon {
    Breath,
    Challenge,
    Clock,
    Close,
    Dice,
    Fall,
    Fight,
    Forecast,
    Grid,
    Journal,
    Load,
    Magic,
    Coins,
    Quill,
    Sun,
    Minus,
    Party,
    Plus,
    Redo,
    Rules,
    Search,
    Settings,
    Share,
    Table,
    Tick,
    Tools,
    Travel,
    Undo,
}

pub fn icon(icon: Icon) -> AnyView {
    let outline = match icon {
        Icon::Breath => {
            "M2 17q2.5-2.5 5 0t5 0 5 0 5 0M9 7a3 3 0 1 0 .01 0M16 3a2 2 0 1 0 .01 0M16.5 10.5a1 1 0 1 0 .01 0"
        }
        Icon::Challenge => "M5 21V4h13l-3 4 3 4H5",
        Icon::Clock => "M7 3h10M7 21h10M8 3c0 6 8 6 8 18M16 3c0 6-8 6-8 18",
        Icon::Close => "M6 6l12 12M18 6 6 18",
        Icon::Dice => "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M3 17l4-1M21 17l-4-1",
        Icon::Fall => "M3 4h6v17M3 21h18M16 5v11M12.5 12.5 16 16l3.5-3.5",
        Icon::Fight => "M4 4l13 13M20 4 7 17M14 19l5-5M10 19l-5-5M17 17l3 3M7 17l-3 3",
        Icon::Forecast => "M12 3a7.5 7.5 0 1 0 .01 0M7.5 17 6 21h12l-1.5-4M8 10a4 4 0 0 1 3-3.5",
        Icon::Grid => "M3 3h18v18H3zM9 3v18M15 3v18M3 9h18M3 15h18",
        Icon::Journal => "M6 3h13v18H6zM4 8h4M4 16h4M11 8h5M11 12h5",
        Icon::Load => {
            "M9 6V5a3 3 0 0 1 6 0v1M5 21V10a4 4 0 0 1 4-4h6a4 4 0 0 1 4 4v11zM5 13h14M12 12v4"
        }
        Icon::Magic => "M4 20 15 9M17 3v4M15 5h4M20 11v3M18.5 12.5h3M10 3v3M8.5 4.5h3",
        Icon::Coins => "M5 7c0-4 14-4 14 0s-14 4-14 0v10c0 4 14 4 14 0V7M5 12c0 4 14 4 14 0",
        Icon::Quill => "M4 21C6 11 11 4 20 3c0 8-4 13-12 13M9 12h6",
        Icon::Sun => {
            "M12 8a4 4 0 1 0 .01 0M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2"
        }
        Icon::Minus => "M5 12h14",
        Icon::Party => {
            "M9 4a3.5 3.5 0 1 0 .01 0M2 20c0-8 14-8 14 0M16 4.5a3.3 3.3 0 0 1 0 6.3M18.5 14.5Q22 16 22 20"
        }
        Icon::Plus => "M5 12h14M12 5v14",
        Icon::Redo => "M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
        Icon::Rules => "M12 6Q8 3.5 3 5v14q5-1.5 9 1 4-2.5 9-1V5q-5-1.5-9 1v14",
        Icon::Search => "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 21 21",
        Icon::Settings => {
            "M3 7h10M17 7h4M3 17h4M11 17h10M15 5a2 2 0 1 0 .01 0M9 15a2 2 0 1 0 .01 0"
        }
        Icon::Share => "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h3v3h3v3M14 20h2M20 14v.01",
        Icon::Tick => "M5 13l5 5 9-11",

        Icon::Table => "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
        Icon::Tools => "M12 3v18M7 21h10M5 6h14M5 6l-3 8q3 3 6 0zM19 6l-3 8q3 3 6 0z",
        Icon::Travel => "M12 3a9 9 0 1 0 .01 0M16 8l-2.5 5.5L8 16l2.5-5.5z",
        Icon::Undo => "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
    };
    drawing("icon", "0 0 24 24".into(), outline.into())
}
