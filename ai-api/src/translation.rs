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
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if let Some((name, rest)) = part.split_once('}')
            && let Some((_, value)) = values.iter().find(|(known, _)| *known == name)
        {
            text += &format!("{value}{rest}");
        } else {
            text.push('{');
            text += part;
        }
    }
    text
}
