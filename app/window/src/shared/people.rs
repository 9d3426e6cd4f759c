//! The people who share the computer, who are stored and announced as they change.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use inarow_game::form::Form;
use inarow_model::library::Saver;
use inarow_model::people::People;
use inarow_store::{PeopleFolder, Person, PersonId, StoreError};

use super::{Change, Shell};

#[derive(Clone)]
pub struct SharedPeople {
    pub folder: PeopleFolder,
    people: Rc<RefCell<People>>,
    saver: Arc<Saver>,
    shell: Shell,
}

impl SharedPeople {
    pub fn new(
        people: People,
        folder: PeopleFolder,
        saver: Arc<Saver>,
        shell: Shell,
    ) -> SharedPeople {
        SharedPeople { people: Rc::new(people.into()), folder, saver, shell }
    }

    pub fn get(&self) -> Ref<'_, People> {
        self.people.borrow()
    }

    /// Gives a name to a person, who may be new, or says why they cannot have it.
    pub fn name(&self, id: PersonId, typed: &str) -> Result<(), String> {
        let person = self.get().named(id, typed)?;
        self.people.borrow_mut().put(person.clone());
        self.save(person);
        Ok(())
    }

    pub fn remove(&self, id: PersonId) {
        if self.get().can_remove(id) {
            self.people.borrow_mut().remove(id);
            self.write(move |folder| folder.remove(id));
        }
    }

    /// Makes `id` the one who is present, and exchanges `form` for theirs.
    pub fn turn_to(&self, id: PersonId, form: &mut Form) {
        let left = self.people.borrow_mut().turn_to(id, form);
        if let Some(left) = left {
            self.save(left);
        }
    }

    fn save(&self, person: Person) {
        self.write(move |folder| folder.save(&person));
    }

    fn write(&self, write: impl Fn(&PeopleFolder) -> Result<(), StoreError> + Send + 'static) {
        let folder = self.folder.clone();
        self.saver.write(move || write(&folder));
        self.shell.tell(Change::People);
    }
}
