//! Letting a plugin out of the sandbox, and putting it back.

use std::path::PathBuf;
use std::rc::Rc;

use inarow_host::Source;
use tr::tr;

use super::{Notice, Request, Services, in_background};
use crate::widgets::confirm;
use crate::wording;

impl Services {
    pub fn ask_to_trust(self: &Rc<Self>, file: PathBuf) {
        let body = tr!(
            "Outside the sandbox, {name} can read or change any of your files, and use the network. \
             Trust it only if you know where it came from.",
            name = wording::isolated(&Source::File(file.clone()).short_name())
        );
        let services = self.clone();
        confirm::ask(&self.window, &tr!("Trust This Plugin?"), &body, &tr!("Trust"), move || {
            services.request(Request::Notice(Notice::Fault(None)));
            services.set_trusted(file.clone(), true);
        });
    }

    pub fn set_trusted(self: &Rc<Self>, file: PathBuf, trusted: bool) {
        let services = self.clone();
        let trust = self.launcher.sandbox.trust.clone();
        in_background(
            move || if trusted { trust.add(&file) } else { trust.remove(&file).map(drop) },
            move |stored| {
                if let Err(error) = stored {
                    confirm::tell_unchanged(&services.window, &error.to_string());
                }
                services.plugin_files_changed();
            },
        );
    }
}
