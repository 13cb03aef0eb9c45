//! What is remembered apart from the campaigns, so that nothing mirrors it and no export has it.

use gloo_storage::{LocalStorage, SessionStorage, Storage};
use houserules::text::tree;
use leptos::prelude::window;
use serde::{Serialize, de::DeserializeOwned};

/// A browser may refuse to keep either.
#[derive(Clone, Copy)]
pub enum Memory {
    /// This tab's alone, through reloads.
    Tab,
    Device,
}

impl Memory {
    /// Gloo throws where the browser refuses, so the window is asked first.
    fn storage(self, key: &str) -> Option<web_sys::Storage> {
        let storage = match self {
            Self::Tab => window().session_storage(),
            Self::Device => window().local_storage(),
        };
        storage.ok()?.filter(|it| it.get_item(key).is_ok())
    }

    pub fn text(self, key: &str) -> Option<String> {
        self.storage(key)?.get_item(key).ok()?
    }

    pub fn recall<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        let json = self.storage(key).map(|_| match self {
            Self::Tab => SessionStorage::get(key),
            Self::Device => LocalStorage::get(key),
        });
        tree::read(&json?.ok()?).ok()
    }

    /// Says whether it was kept. If not, nothing older is left to be mistaken for it.
    pub fn remember<T: Serialize>(self, key: &str, value: &T) -> bool {
        let is_kept =
            self.storage(key).is_some_and(|it| it.set_item(key, &tree::write(value)).is_ok());
        if !is_kept {
            self.forget(key);
        }
        is_kept
    }

    pub fn forget(self, key: &str) {
        self.storage(key).inspect(|it| _ = it.remove_item(key));
    }
}
