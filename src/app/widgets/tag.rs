//! The two Leptos views that every widget is made of. Leptos's own elements ask the browser for
//! their name and bind their listeners anew on each patch. These compare in memory, and touch the
//! page only where it differs.

use leptos::prelude::{AnyView, IntoAny, document};
use leptos::tachys::html::attribute::Attribute;
use leptos::tachys::html::attribute::any_attribute::AnyAttribute;
use leptos::tachys::hydration::Cursor;
use leptos::tachys::view::add_attr::AddAnyAttr;
use leptos::tachys::view::any_view::AnyViewState;
use leptos::tachys::view::{Mountable, Position, PositionState, Render, RenderHtml};
use send_wrapper::SendWrapper;
use std::any::Any;
use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, Node};

type Listeners = Vec<(&'static str, SendWrapper<Rc<dyn Fn(Event)>>)>;
type Attributes = Vec<(&'static str, Cow<'static, str>)>;

#[derive(Default)]
pub struct Tag {
    name: &'static str,
    class: &'static str,
    attributes: Attributes,
    /// What a field holds.
    value: Option<String>,

    listeners: Listeners,
    children: Vec<AnyView>,
}

pub fn tag(name: &'static str, class: &'static str) -> Tag {
    Tag { name, class, ..Tag::default() }
}

impl Tag {
    pub fn with(self, attribute: &'static str, value: &'static str) -> Self {
        self.maybe(attribute, Some(value.into()))
    }

    pub fn with_text(self, attribute: &'static str, value: String) -> Self {
        self.maybe(attribute, Some(value.into()))
    }

    pub fn maybe(mut self, attribute: &'static str, value: Option<Cow<'static, str>>) -> Self {
        self.attributes.extend(value.map(|value| (attribute, value)));
        self
    }

    pub fn holding(self, value: String) -> Self {
        Self { value: Some(value), ..self }
    }

    pub fn on(mut self, event: &'static str, listener: Rc<dyn Fn(Event)>) -> Self {
        self.listeners.push((event, SendWrapper::new(listener)));
        self
    }

    pub fn around(self, children: Vec<AnyView>) -> AnyView {
        Self { children, ..self }.into_any()
    }

    pub fn saying(self, words: &str) -> AnyView {
        self.around(Vec::from_iter((!words.is_empty()).then(|| super::text(words))))
    }
}

pub struct Drawn {
    element: Element,
    /// Without its listeners and children.
    tag: Tag,
    listeners: Option<Rc<RefCell<Listeners>>>,
    children: Vec<AnyViewState>,
}

impl Drawn {
    fn set(&self, name: &str, value: &str) {
        // The security policy allows a style only as a property.
        match name {
            "style" => _ = js_sys::Reflect::set(&self.element, &name.into(), &value.into()),
            _ => _ = self.element.set_attribute(name, value),
        }
    }

    fn patch(&mut self, mut new: Tag) {
        let old = &self.tag;
        if new.class != old.class {
            self.set("class", new.class);
        }
        for (name, _) in
            old.attributes.iter().filter(|it| new.attributes.iter().all(|new| new.0 != it.0))
        {
            // A section that was opened to show a fault stays open while that is corrected.
            if *name != "open" {
                _ = self.element.remove_attribute(name);
            }
        }
        new.attributes
            .iter()
            .filter(|it| !old.attributes.contains(it))
            .for_each(|it| self.set(it.0, &it.1));

        self.children
            .drain(new.children.len().min(self.children.len())..)
            .for_each(|mut it| it.unmount());
        for (index, child) in new.children.drain(..).enumerate() {
            match self.children.get_mut(index) {
                Some(state) => child.rebuild(state),
                None => self.children.push(mounted(child, &self.element)),
            }
        }
        // After a menu's options, and even if it is as it was, since the user may have changed it.
        if let Some(value) = new.value.as_deref().map(JsValue::from) {
            _ = js_sys::Reflect::set(&self.element, &"value".into(), &value);
        }
        self.listeners.iter().for_each(|it| _ = it.replace(std::mem::take(&mut new.listeners)));
        self.tag = new;
    }

    fn can_become(&self, new: &Tag) -> bool {
        let hears_the_same = match &self.listeners {
            Some(old) => old.borrow().iter().map(|it| it.0).eq(new.listeners.iter().map(|it| it.0)),
            None => new.listeners.is_empty(),
        };
        hears_the_same && self.tag.name == new.name
    }
}

fn mounted(view: AnyView, parent: &Element) -> AnyViewState {
    let mut state = view.build();
    state.mount(parent, None);
    state
}

/// Binds each event once, to whichever listener is the newest.
fn listen(element: &Element, events: &Listeners) -> Rc<RefCell<Listeners>> {
    let newest = Rc::new(RefCell::new(Listeners::new()));
    for (index, (name, _)) in events.iter().enumerate() {
        let newest = Rc::downgrade(&newest);
        let relay = move |event: Event| {
            let listener = newest.upgrade().map(|all| Rc::clone(&all.borrow()[index].1));
            if let Some(listener) = listener {
                listener(event);
            }
        };
        let relay = Closure::<dyn Fn(Event)>::new(relay).into_js_value();
        _ = element.add_event_listener_with_callback(name, relay.unchecked_ref());
    }
    newest
}

impl Render for Tag {
    type State = Drawn;

    fn build(self) -> Drawn {
        let element = match self.name {
            "svg" | "path" => {
                document().create_element_ns(Some("http://www.w3.org/2000/svg"), self.name)
            }
            name => document().create_element(name),
        };
        let element = element.expect("the names of tags are our own");
        let listeners = (!self.listeners.is_empty()).then(|| listen(&element, &self.listeners));
        let mut drawn = Drawn { element, tag: tag(self.name, ""), listeners, children: Vec::new() };
        drawn.patch(self);
        drawn
    }

    fn rebuild(self, drawn: &mut Drawn) {
        if drawn.can_become(&self) {
            return drawn.patch(self);
        }
        let mut new = self.build();
        drawn.insert_before_this(&mut new);
        std::mem::replace(drawn, new).unmount();
    }
}

type Anything = SendWrapper<Box<dyn Any>>;

struct Kept {
    subject: Anything,
    is_like: fn(&dyn Any, &dyn Any) -> bool,
    draw: fn(&dyn Any) -> AnyView,
}

/// Something that is drawn from nothing but itself, and so need not be while it stays equal.
pub trait Keeps: PartialEq + 'static {
    fn draw(&self) -> AnyView;
}

pub fn kept<Subject: Keeps>(subject: Subject) -> AnyView {
    Kept {
        subject: SendWrapper::new(Box::new(subject)),
        is_like: |one, other| one.downcast_ref::<Subject>() == other.downcast_ref(),
        draw: |it| it.downcast_ref().map_or_else(super::nothing, Subject::draw),
    }
    .into_any()
}

struct KeptState {
    subject: Anything,
    element: AnyViewState,
}

impl Render for Kept {
    type State = KeptState;

    fn build(self) -> KeptState {
        KeptState { element: (self.draw)(&**self.subject).build(), subject: self.subject }
    }

    fn rebuild(self, state: &mut KeptState) {
        if !(self.is_like)(&**self.subject, &**state.subject) {
            (self.draw)(&**self.subject).rebuild(&mut state.element);
        }
        state.subject = self.subject;
    }
}

/// What Leptos asks of any view. Nothing here is rendered on a server.
macro_rules! in_the_browser_only {
    ($($view:ty: $state:ty),*) => {$(
        impl Mountable for $state {
            fn unmount(&mut self) {
                self.element.unmount();
            }

            fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
                self.element.mount(parent, marker);
            }

            fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
                self.element.insert_before_this(child)
            }

            fn elements(&self) -> Vec<Element> {
                self.element.elements()
            }
        }

        impl AddAnyAttr for $view {
            type Output<New: Attribute> = Self;

            fn add_any_attr<New: Attribute>(self, _: New) -> Self {
                self
            }
        }

        impl RenderHtml for $view {
            type AsyncOutput = Self;
            type Owned = Self;
            const MIN_LENGTH: usize = 0;

            fn dry_resolve(&mut self) {}

            async fn resolve(self) -> Self {
                self
            }

            fn to_html_with_buf(self, _: &mut String, _: &mut Position, _: bool, _: bool, _: Vec<AnyAttribute>) {}

            fn hydrate<const FROM_SERVER: bool>(self, _: &Cursor, _: &PositionState) -> $state {
                self.build()
            }

            fn into_owned(self) -> Self {
                self
            }
        }
    )*};
}

in_the_browser_only!(Tag: Drawn, Kept: KeptState);
