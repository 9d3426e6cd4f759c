//! Rows of JSON as CSV that a spreadsheet opens safely.

use std::io;

use csv::Writer;
use serde_json::Value;

/// Without this mark, Excel reads UTF-8 in the system's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Writes an array of objects that have the same fields.
pub fn table(rows: &Value) -> io::Result<Vec<u8>> {
    let mut table = Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    let rows = rows.as_array().into_iter().flatten().filter_map(Value::as_object);
    for (index, row) in rows.enumerate() {
        if index == 0 {
            table.write_record(row.keys())?;
        }
        table.write_record(row.values().map(cell))?;
    }
    table.into_inner().map_err(|error| error.into_error())
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => inert(text),
        Value::Number(number) => {
            ((number.as_f64().unwrap_or_default() * 1000.0).round() / 1000.0).to_string()
        }
        other => other.to_string(),
    }
}

/// Puts an apostrophe before what a spreadsheet would take for a formula or a number, such as the
/// moves `4453`. Where the decimal mark is a comma, a semicolon begins a cell too.
fn inert(text: &str) -> String {
    let guarded = |part: &str| {
        let is_live = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@'])
            || part.parse::<f64>().is_ok();
        if is_live { format!("'{part}") } else { part.to_owned() }
    };
    Vec::from_iter(text.split(';').map(guarded)).join(";")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let rows =
            json!([{ "a": "=1+1", "b": "x; @y", "c": "4453", "d": -2.5, "e": "Бот, \"Б\"" }]);
        let text = String::from_utf8(super::table(&rows).unwrap()).unwrap();
        assert_eq!(text, "\u{feff}a,b,c,d,e\n'=1+1,x;' @y,'4453,-2.5,\"Бот, \"\"Б\"\"\"\n");
    }
}
