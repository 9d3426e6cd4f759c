use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;
use relm4::prelude::*;

use super::accessible::Accessible;

/// A component that is made when it is first shown, which shortens start-up.
pub struct Lazy<Page: Component> {
    holder: adw::Bin,
    state: Rc<RefCell<State<Page>>>,
}

struct State<Page: Component> {
    /// What makes the page, until it has been made.
    make: Option<Box<dyn FnOnce() -> Controller<Page>>>,
    page: Option<Controller<Page>>,
    /// The latest message that came before the page was made.
    waiting: Option<Page::Input>,
}

impl<Page: Component<Root: IsA<gtk::Widget>>> State<Page> {
    fn new(make: impl FnOnce() -> Controller<Page> + 'static) -> State<Page> {
        State { make: Some(Box::new(make)), page: None, waiting: None }
    }

    fn make_in(&mut self, holder: &adw::Bin) {
        if let Some(make) = self.make.take() {
            let page = self.page.insert(make());
            holder.set_child(Some(page.widget()));

            if let Some(message) = self.waiting.take() {
                page.emit(message);
            }
        }
    }
}

impl<Page: Component<Root: IsA<gtk::Widget>>> Lazy<Page> {
    pub fn new(init: Page::Init) -> Lazy<Page> {
        Lazy::made_by(|| Page::builder().launch(init).detach())
    }

    /// Like [`Lazy::new`], for a component whose outputs go to `parent`, wrapped by `wrap`.
    pub fn forwarding<M: 'static>(
        init: Page::Init,
        parent: &relm4::Sender<M>,
        wrap: fn(Page::Output) -> M,
    ) -> Lazy<Page> {
        let parent = parent.clone();
        let lazy = Lazy::made_by(move || Page::builder().launch(init).forward(&parent, wrap));
        // Its parent may have been greyed out before it was made.
        lazy.holder.connect_map(|holder| holder.expose_sensitivity());
        lazy
    }

    fn made_by(make: impl FnOnce() -> Controller<Page> + 'static) -> Lazy<Page> {
        let holder = adw::Bin::new();
        let state = Rc::new(RefCell::new(State::new(make)));
        let shown = Rc::downgrade(&state);
        holder.connect_map(move |holder| {
            if let Some(state) = shown.upgrade() {
                state.borrow_mut().make_in(holder);
            }
        });
        holder.expose_only_while_shown();
        Lazy { holder, state }
    }

    pub fn widget(&self) -> &gtk::Widget {
        self.holder.upcast_ref()
    }

    /// Sends a message. Of those that come before the page is made, it gets only the last.
    pub fn emit(&self, message: Page::Input) {
        let mut state = self.state.borrow_mut();
        match &state.page {
            Some(page) => page.emit(message),
            None => state.waiting = Some(message),
        }
    }

    /// Drops the page. The next is made with `init`.
    pub fn renew(&self, init: Page::Init) {
        self.holder.set_child(gtk::Widget::NONE);
        self.state.replace(State::new(|| Page::builder().launch(init).detach()));
        if self.holder.is_mapped() {
            self.state.borrow_mut().make_in(&self.holder);
        }
    }
}
