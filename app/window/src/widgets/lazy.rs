use std::cell::LazyCell;
use std::rc::Rc;

use adw::prelude::*;
use relm4::prelude::*;

use super::accessible::Accessible;

type Made<Page> = LazyCell<Controller<Page>, Box<dyn FnOnce() -> Controller<Page>>>;

/// A component that is made when it is first shown, which shortens start-up.
pub struct Lazy<Page: Component> {
    holder: adw::Bin,
    _page: Rc<Made<Page>>,
}

impl<Page: Component<Root: IsA<gtk::Widget>>> Lazy<Page> {
    pub fn new(init: Page::Init) -> Lazy<Page> {
        let make = || Page::builder().launch(init).detach();
        let holder = adw::Bin::new();
        let page: Rc<Made<Page>> = Rc::new(LazyCell::new(Box::new(make)));
        let shown = Rc::downgrade(&page);
        holder.connect_map(move |holder| {
            if let Some(page) = shown.upgrade() {
                holder.set_child(Some(page.widget()));
            }
        });
        holder.expose_only_while_shown();
        Lazy { holder, _page: page }
    }

    pub fn widget(&self) -> &gtk::Widget {
        self.holder.upcast_ref()
    }
}
