//! Whose work an entry of a download is, by the way that Moodle and Canvas name them.

/// What the name of a downloaded file or folder says.
#[derive(Debug, PartialEq, Eq)]
pub struct Labelled {
    pub student: String,
    /// The site's number for the student, which tells namesakes apart.
    pub number: String,
    /// The name that the student gave the file. A folder's is empty.
    pub own_name: String,
}

pub fn read(name: &str) -> Option<Labelled> {
    moodle(name).or_else(|| canvas(name))
}

/// Reads `Alex North_101_assignsubmission_file`, after which a file's own name may follow.
fn moodle(name: &str) -> Option<Labelled> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, number) = owner.rsplit_once('_')?;
    let own_name = rest.split_once('_').map_or("", |(_kind, own_name)| own_name);
    labelled(student, number, own_name)
}

/// Reads `northalex_2001_90001_agent.py`, where `LATE_` may follow the student.
fn canvas(name: &str) -> Option<Labelled> {
    let (student, rest) = name.split_once('_')?;
    let rest = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest);
    let (number, rest) = rest.split_once('_')?;
    if ["text.html", "link.html"].contains(&rest) {
        return labelled(student, number, rest);
    }
    let (attachment, own_name) = rest.split_once('_')?;
    // A date, as in `bot_2026_03_14.py`, has no number that is this long in its second place.
    if !is_number(attachment) || attachment.len() < 3 {
        return None;
    }
    labelled(student, number, own_name)
}

/// Takes off the `-1` that Canvas adds to a file that is handed in again, and that would break an
/// `import` of it.
pub fn without_count(name: &str) -> String {
    if let Some((stem, extension)) = name.rsplit_once('.')
        && let Some((original, count)) = stem.rsplit_once('-')
        && is_number(count)
        && count.len() <= 2
        && !original.is_empty()
    {
        return format!("{original}.{extension}");
    }
    name.to_owned()
}

fn labelled(student: &str, number: &str, own_name: &str) -> Option<Labelled> {
    if student.trim().is_empty() || !is_number(number) {
        return None;
    }
    Some(Labelled { student: student.into(), number: number.into(), own_name: own_name.into() })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_site_is_read_and_other_names_are_left_alone() {
        for (name, expected) in [
            ("Alex North_101_assignsubmission_file", "Alex North|101|"),
            ("A_B O'Hara_7_assignsubmission_onlinetext_", "A_B O'Hara|7|"),
            ("Иван Юг_12_assignsubmission_file_my_bot.py", "Иван Юг|12|my_bot.py"),
            ("southsam_LATE_2002_90003_agent-1.py", "southsam|2002|agent-1.py"),
            ("eastrobin_2003_text.html", "eastrobin|2003|text.html"),
            ("bot_2026_03_14.py", ""),
            ("my_agent.py", ""),
        ] {
            let found = read(name).map(|it| [it.student, it.number, it.own_name].join("|"));
            assert_eq!(found.unwrap_or_default(), expected);
        }
        assert_eq!(without_count("agent-12.py"), "agent.py");
        assert_eq!(without_count("net-2026.bin"), "net-2026.bin");
    }
}
