//! Who is at the window, and who else shares the computer.

use inarow_game::form::Form;
use inarow_record as record;
use inarow_store::{Person, PersonId};
use tr::tr;

use crate::wording;

/// There is always at least one person.
#[derive(Clone, Debug, PartialEq)]
pub struct People {
    all: Vec<Person>,
    present: PersonId,
}

impl People {
    /// `present` is taken to be the first person if they are not among `all`.
    pub fn new(all: Vec<Person>, present: PersonId) -> People {
        let is_there = all.iter().any(|person| person.id == present);
        People { all, present: if is_there { present } else { PersonId::FIRST } }
    }

    pub fn all(&self) -> &[Person] {
        &self.all
    }

    pub fn present(&self) -> PersonId {
        self.present
    }

    pub fn get(&self, id: PersonId) -> Option<&Person> {
        self.all.iter().find(|person| person.id == id)
    }

    /// What a person is called, who may have given no name.
    pub fn name(&self, person: &Person) -> String {
        let place = self.all.iter().take_while(|other| other.id != person.id).count();
        match record::label(&person.name) {
            Some(name) => wording::isolated(&name),
            None => tr!("Person {number}", number = place + 1),
        }
    }

    /// At most `count` people, the one who is present among them. With one person there are none.
    pub fn to_choose_from(&self, count: usize) -> Vec<&Person> {
        if self.all.len() == 1 {
            return Vec::new();
        }
        let others = self.all.iter().filter(|person| person.id != self.present);
        let mut shown: Vec<_> = others.take(count - 1).chain(self.get(self.present)).collect();
        shown.sort_by_key(|person| person.id);
        shown
    }

    /// Whether a person can be removed. The stores of the first and the present one are in use.
    pub fn can_remove(&self, id: PersonId) -> bool {
        id != PersonId::FIRST && id != self.present
    }

    /// The person that `id` would be under the name `typed`, or why they cannot have it.
    pub fn named(&self, id: PersonId, typed: &str) -> Result<Person, String> {
        let name = record::label(typed).ok_or_else(|| tr!("Type a name first."))?;
        let is_taken =
            |other: &Person| other.id != id && other.name.to_lowercase() == name.to_lowercase();
        if self.all.iter().any(is_taken) {
            return Err(tr!("Someone is called {name} already.", name = wording::isolated(&name)));
        }
        Ok(Person { id, name, ..self.get(id).cloned().unwrap_or_default() })
    }

    /// Adds a person, or replaces the one with that id.
    pub fn put(&mut self, person: Person) {
        match self.all.iter_mut().find(|known| known.id == person.id) {
            Some(known) => *known = person,
            None => self.all.push(person),
        }
    }

    pub fn remove(&mut self, id: PersonId) {
        self.all.retain(|person| person.id != id);
    }

    /// Makes `id` the one who is present, and exchanges `form` for theirs. Returns whoever left, to be stored.
    pub fn turn_to(&mut self, id: PersonId, form: &mut Form) -> Option<Person> {
        let theirs = self.get(id)?.form.clone();
        let left = self.all.iter_mut().find(|person| person.id == self.present)?;
        left.form = std::mem::replace(form, theirs);
        self.present = id;
        Some(left.clone())
    }
}

#[cfg(test)]
mod tests {
    use inarow_game::form::{Edit, Preset};
    use inarow_store::PeopleFolder;

    use super::*;
    use crate::testing;

    #[test]
    fn people_keep_their_names_their_forms_and_their_games_apart() {
        let home = tempfile::tempdir().unwrap();
        let folder = PeopleFolder::new(&testing::folders(home.path()));
        let mut people = People::new(folder.list(), PersonId::fresh());
        assert!(people.present() == PersonId::FIRST && people.to_choose_from(4).is_empty());
        let first = testing::library_in(&home);
        testing::add_played(&first, testing::board("44").into());
        first.flush().unwrap();

        let ann = people.named(PersonId::fresh(), " Ann\n").unwrap();
        folder.save(&ann).unwrap();
        people.put(ann.clone());
        assert!(
            people.named(PersonId::FIRST, "ANN").is_err() && people.named(ann.id, " ").is_err()
        );

        let mut form = Form::default();
        form.apply(Edit::Game(Preset::Renju));
        folder.save(&people.turn_to(ann.id, &mut form).unwrap()).unwrap();
        assert_eq!(form, Form::default());
        assert!(!people.can_remove(ann.id) && !people.can_remove(PersonId::FIRST));
        let games = |id| testing::positions(&testing::library_at(&folder.folders_of(id)));
        assert!(games(ann.id).is_empty() && games(PersonId::FIRST) == ["44"]);

        let mut people = People::new(folder.list(), ann.id);
        let names: Vec<_> = people.to_choose_from(4).iter().map(|it| people.name(it)).collect();
        assert_eq!(names, ["Person 1", "Ann"]);
        assert_eq!(people.to_choose_from(1), [&ann]);
        people.turn_to(PersonId::FIRST, &mut form);
        assert_eq!(form.game(), Preset::Renju);

        std::fs::write(folder.folders_of(ann.id).data.join("person.toml"), "name = ").unwrap();
        assert_eq!(folder.list()[1], Person { id: ann.id, ..Person::default() });
        folder.remove(ann.id).unwrap();
        assert!(folder.list().len() == 1 && games(PersonId::FIRST) == ["44"]);
    }
}
