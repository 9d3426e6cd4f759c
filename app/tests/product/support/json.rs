use serde_json::Value;

/// Reads JSON whose shape a test expects, and panics at any other.
pub trait Json {
    fn rows(&self) -> &[Value];
    fn text(&self) -> &str;
    fn number(&self) -> f64;
    fn count(&self) -> u64;

    /// One field of each row.
    fn column(&self, field: &str) -> Vec<Value> {
        self.rows().iter().map(|row| row[field].clone()).collect()
    }

    /// The first row whose `field` is `wanted`.
    #[track_caller]
    fn row(&self, field: &str, wanted: &str) -> &Value {
        let rows = self.rows();
        let found = rows.iter().find(|row| row[field] == wanted);
        found.unwrap_or_else(|| panic!("no {field} is {wanted} in {rows:?}"))
    }

    /// The sum of the wins, losses and draws.
    fn games(&self) -> u64;
}

impl Json for Value {
    #[track_caller]
    fn rows(&self) -> &[Value] {
        self.as_array().unwrap()
    }

    #[track_caller]
    fn text(&self) -> &str {
        self.as_str().unwrap()
    }

    #[track_caller]
    fn number(&self) -> f64 {
        self.as_f64().unwrap()
    }

    #[track_caller]
    fn count(&self) -> u64 {
        self.as_u64().unwrap()
    }

    fn games(&self) -> u64 {
        self["wins"].count() + self["losses"].count() + self["draws"].count()
    }
}
