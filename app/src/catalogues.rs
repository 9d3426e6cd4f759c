/// Each language but English, with its catalogue. They are embedded last of all, so that a change
/// to one rebuilds no library.
pub const CATALOGUES: &[(&str, &str)] = &[
    ("ru", include_str!("../../data/po/ru.po")),
    ("zh_CN", include_str!("../../data/po/zh_CN.po")),
    ("ja", include_str!("../../data/po/ja.po")),
];
