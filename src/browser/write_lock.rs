//! Lets one tab write at a time.
//!
//! A lock alone is not enough: a browser hands localStorage writes to other tabs late, so the next
//! holder could build on an old revision. Each tab therefore keeps a second lock, named after the
//! last revision that it wrote, and a writer waits until it has seen every revision so named.

use houserules::campaign::Id;
use js_sys::{Array, Function, Promise, Reflect};
use leptos::prelude::window;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

const WRITER: &str = "houserules:writer";
const WROTE: &str = "houserules:wrote:";
/// After this long, a silent tab is taken to be frozen. A conflict would then be kept as a copy.
const PATIENCE_MS: u32 = 2000;
const POLL_MS: u32 = 5;

#[wasm_bindgen]
extern "C" {
    type LockManager;
    #[wasm_bindgen(method)]
    fn request(this: &LockManager, name: &str, options: &JsValue, granted: &JsValue) -> Promise;
    #[wasm_bindgen(method)]
    fn query(this: &LockManager) -> Promise;
}

type HasSeen = fn(&[(Id, i64)]) -> bool;
/// Returns the campaign and revision that it left in storage.
type Write = Box<dyn FnOnce() -> Option<(Id, i64)>>;

thread_local! {
    static WAITING: RefCell<VecDeque<Write>> = const { RefCell::new(VecDeque::new()) };
    static IS_WRITING: Cell<bool> = const { Cell::new(false) };
    static LAST_WRITE: Cell<Option<Held>> = const { Cell::new(None) };
}

/// Releases its lock when dropped.
struct Held(Function);

impl Drop for Held {
    fn drop(&mut self) {
        _ = self.0.call0(&JsValue::NULL);
    }
}

fn property(of: &JsValue, name: &str) -> JsValue {
    Reflect::get(of, &name.into()).unwrap_or_default()
}

impl LockManager {
    /// Plain http has none.
    fn find() -> Option<Self> {
        Some(property(&window().navigator(), "locks"))
            .filter(JsValue::is_object)
            .map(JsCast::unchecked_into)
    }

    async fn hold(&self, name: &str, mode: &str) -> Option<Held> {
        let options = js_sys::Object::new();
        _ = Reflect::set(&options, &"mode".into(), &mode.into());
        _ = Reflect::set(
            &options,
            &"signal".into(),
            &web_sys::AbortSignal::timeout_with_u32(PATIENCE_MS),
        );
        let granted = Promise::new(&mut |grant, refuse| {
            // The lock is held until the promise returned here resolves, which `Held` sees to.
            let on_grant = Closure::once_into_js(move || {
                Promise::new(&mut |release, _| _ = grant.call1(&JsValue::NULL, &release))
            });
            let request = self.request(name, &options, &on_grant);
            _ = property(&request, "catch").unchecked_into::<Function>().call1(&request, &refuse);
        });
        JsFuture::from(granted).await.ok().map(|release| Held(release.unchecked_into()))
    }

    async fn revisions_written(&self) -> Vec<(Id, i64)> {
        let Ok(locks) = JsFuture::from(self.query()).await else { return Vec::new() };
        let written = |lock: JsValue| {
            let name = property(&lock, "name").as_string()?;
            let (id, revision) = name.strip_prefix(WROTE)?.split_once(':')?;
            Some((Id::read(id)?, revision.parse().ok()?))
        };
        Array::from(&property(&locks, "held")).iter().filter_map(written).collect()
    }
}

async fn pause() {
    let timeout = Promise::new(&mut |wake, _| {
        _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&wake, POLL_MS as i32);
    });
    _ = JsFuture::from(timeout).await;
}

/// Runs `write` alone among the tabs, once `has_seen` is content with what the others last wrote.
pub fn exclusively(has_seen: HasSeen, write: Write) {
    // A tab asks for one turn at a time, so that its own backlog cannot use up its patience.
    WAITING.with_borrow_mut(|waiting| waiting.push_back(write));
    if IS_WRITING.replace(true) {
        return;
    }
    leptos::task::spawn_local(async move {
        while let Some(write) = WAITING.with_borrow_mut(VecDeque::pop_front) {
            take_turn(has_seen, write).await;
        }
        IS_WRITING.set(false);
    });
}

async fn take_turn(has_seen: HasSeen, write: Write) {
    let Some(locks) = LockManager::find() else {
        has_seen(&[]);
        write();
        return;
    };
    let _writer = locks.hold(WRITER, "exclusive").await;
    let written = locks.revisions_written().await;
    for _ in 0..PATIENCE_MS / POLL_MS {
        if has_seen(&written) {
            break;
        }
        pause().await;
    }
    if let Some((id, revision)) = write() {
        LAST_WRITE.set(locks.hold(&format!("{WROTE}{id}:{revision}"), "shared").await);
    }
}
