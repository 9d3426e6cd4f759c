use crate::abi::*;
use crate::host::english;
use crate::{Host, Result, Store};

/// The host's C functions, behind the safe traits.
#[derive(Clone, Copy)]
pub(super) struct ForeignHost {
    raw: InarowHost,
    store: Option<InarowStore>,
    translation: Option<InarowTranslation>,
}

// SAFETY: the ABI lets any thread call the host while a call into the plugin is in progress, and
// plugin code only borrows this for such a call.
unsafe impl Sync for ForeignHost {}

impl ForeignHost {
    /// # Safety
    ///
    /// `host` stays valid for as long as the result is used.
    pub(super) unsafe fn new(host: *const InarowHost) -> ForeignHost {
        // SAFETY: the caller's promise; the ABI says which type goes with the extension's id.
        unsafe {
            let raw = *host;
            let extension = |id| (raw.get_extension)(raw.context, InarowBytes::text(id));
            ForeignHost {
                raw,
                store: extension(INAROW_EXT_STORE).cast::<InarowStore>().as_ref().copied(),
                translation: extension(INAROW_EXT_TRANSLATION)
                    .cast::<InarowTranslation>()
                    .as_ref()
                    .copied(),
            }
        }
    }

    pub(super) fn set_error(&self, message: &str) {
        // SAFETY: the host is valid, and the text outlives the call.
        unsafe { (self.raw.set_error)(self.raw.context, InarowBytes::text(message)) }
    }

    fn read(&self, call: impl FnOnce(InarowStore, &InarowSink)) -> Vec<Vec<u8>> {
        let mut items = Vec::new();
        if let Some(store) = self.store {
            collect_into(&mut items, |sink| call(store, sink));
        }
        items
    }

    fn write(&self, call: impl FnOnce(InarowStore) -> InarowStatus) -> Result<()> {
        match self.store.map(call) {
            Some(INAROW_OK) => Ok(()),
            _ => {
                Err("the store refused a write: it is too large, or not made while learning".into())
            }
        }
    }
}

impl Host for ForeignHost {
    fn should_stop(&self) -> bool {
        // SAFETY: the host is valid.
        unsafe { (self.raw.should_stop)(self.raw.context) != 0 }
    }

    fn log(&self, line: &str) {
        // SAFETY: the host is valid, and the text outlives the call.
        unsafe { (self.raw.log)(self.raw.context, InarowBytes::text(line)) }
    }

    fn store(&self) -> &dyn Store {
        self
    }

    fn translate(&self, text: &str, plural: Option<(&str, u64)>) -> String {
        let mut found = Vec::new();
        if let Some(InarowTranslation { translate }) = self.translation {
            let (plural, count) = plural.unwrap_or_default();
            let text = InarowBytes::text(text);
            let plural = InarowBytes::text(plural);
            // SAFETY: the host is valid, and the texts and the sink outlive the call.
            collect_into(&mut found, |sink| unsafe {
                translate(self.raw.context, text, plural, count, sink);
            });
        }
        let found = found.pop().and_then(|bytes| String::from_utf8(bytes).ok());
        found.unwrap_or_else(|| english(text, plural).to_owned())
    }
}

impl Store for ForeignHost {
    fn generation(&self) -> u64 {
        // SAFETY: the host is valid.
        self.store.map_or(0, |store| unsafe { (store.generation)(self.raw.context) })
    }

    fn get(&self, key: &[u8]) -> Option<Vec<u8>> {
        let key = InarowBytes::new(key);
        // SAFETY: the host is valid, and the key and the sink outlive the call.
        self.read(|store, sink| unsafe { (store.get)(self.raw.context, key, sink) }).pop()
    }

    fn scan(&self, prefix: &[u8]) -> Vec<(Vec<u8>, Vec<u8>)> {
        let prefix = InarowBytes::new(prefix);
        // SAFETY: the host is valid, and the prefix and the sink outlive the call.
        let items =
            self.read(|store, sink| unsafe { (store.scan)(self.raw.context, prefix, sink) });
        let mut items = items.into_iter();
        let mut entries = Vec::new();
        while let Some(key) = items.next()
            && let Some(value) = items.next()
        {
            entries.push((key, value));
        }
        entries
    }

    fn put(&self, key: &[u8], value: &[u8]) -> Result<()> {
        let key = InarowBytes::new(key);
        let value = InarowBytes::new(value);
        // SAFETY: the host is valid, and the key and the value outlive the call.
        self.write(|store| unsafe { (store.put)(self.raw.context, key, value) })
    }

    fn remove(&self, key: &[u8]) -> Result<()> {
        // SAFETY: the host is valid, and the key outlives the call.
        self.write(|store| unsafe { (store.remove)(self.raw.context, InarowBytes::new(key)) })
    }
}
