//! Reading what was picked or pasted, a little at a time.

use crate::app::kit::store;
use crate::browser::device::millis_since_1970 as now;
use crate::browser::{breathe, files};
use houserules::exchange::import::batch::{Batch, Work};
use leptos::prelude::{ArcTrigger, Notify, Track, Write};
use std::cell::RefCell;

/// How long it works before the page may be drawn again.
const STRETCH_MS: i64 = 40;

#[derive(Default)]
pub struct Import {
    pub batch: Batch,
    /// While it reads: how many pieces are done, and of how many.
    pub progress: Option<(usize, usize)>,
    is_canceled: bool,
}

thread_local! {
    static IMPORT: RefCell<Import> = RefCell::default();
    static CHANGES: ArcTrigger = ArcTrigger::new();
}

pub fn read<T>(look: impl FnOnce(&Import) -> T) -> T {
    CHANGES.with(Track::track);
    IMPORT.with_borrow(look)
}

pub fn change<T>(work: impl FnOnce(&mut Import) -> T) -> T {
    let result = IMPORT.with_borrow_mut(work);
    CHANGES.with(Notify::notify);
    result
}

pub fn cancel() {
    change(|it| it.is_canceled = true);
}

/// Says whether to go on.
async fn show(work: &Work<'_>) -> bool {
    change(|it| it.progress = Some((work.done(), work.total)));
    breathe().await;
    IMPORT.with_borrow(|it| !it.is_canceled)
}

async fn read_all(files: &[files::Read]) -> Option<()> {
    let mut work = Work::new(Some(store().world_now().rulebook.edition()));
    for (name, text) in files {
        show(&work).await.then_some(())?;
        if let Err(cause) = text.as_deref().map_err(Clone::clone).and_then(|it| work.add(name, it))
        {
            let name = if name.is_empty() { "What you pasted" } else { name };
            change(|it| it.batch.left_out.push((name.into(), cause)));
        }
    }
    while work.done() < work.total {
        show(&work).await.then_some(())?;
        let until = now() + STRETCH_MS;
        IMPORT.with_borrow_mut(|it| while work.step(&mut it.batch) && now() < until {});
    }
    Some(())
}

/// What is pasted has no name. What it finds joins whatever is being looked over.
pub fn take(files: Vec<files::Read>) {
    let begin = |it: &mut Import| {
        it.is_canceled = false;
        it.progress.replace((0, 0)).is_none().then(|| it.batch.mark())
    };
    let Some(mark) = change(begin) else { return };
    crate::app::library::changes::forget();
    wasm_bindgen_futures::spawn_local(async move {
        let is_whole = read_all(&files).await.is_some();
        let characters = change(|it| {
            if !is_whole {
                it.batch.go_back_to(mark);
            }
            it.progress = None;
            std::mem::take(&mut it.batch.characters)
        });
        store().imports.write().extend(characters);
    });
}
