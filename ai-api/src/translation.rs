use std::fmt::Display;

/// Puts English text in the user's language, and fills in its `{names}`. With two forms, `{n}` is
/// the count that chooses between them.
///
/// ```
/// use ai_api::{LocalHost, translate};
///
/// let host = &LocalHost::default();
/// assert_eq!(translate!(host, "Took {cell}.", cell = "b2"), "Took b2.");
/// assert_eq!(translate!(host, "{n} lesson" | "{n} lessons" % 3), "3 lessons");
/// ```
#[macro_export]
macro_rules! translate {
    ($host:expr, $text:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::fill_in(
            &$crate::Host::translate($host, $text, None),
            &[$((stringify!($name), &$value)),*],
        )
    };
    ($host:expr, $text:literal | $plural:literal % $count:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        let count = $count as u64;
        $crate::fill_in(
            &$crate::Host::translate($host, $text, Some(($plural, count))),
            &[("n", &count) $(, (stringify!($name), &$value))*],
        )
    }};
}

#[doc(hidden)]
pub fn fill_in(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut parts = template.split('{');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let named = part.split_once('}').and_then(|(name, rest)| {
            values.iter().find(|(known, _)| *known == name).map(|(_, value)| (value, rest))
        });
        match named {
            Some((value, rest)) => format!("{text}{value}{rest}"),
            None => format!("{text}{{{part}"),
        }
    })
}
