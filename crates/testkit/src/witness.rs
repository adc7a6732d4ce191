//! An observer that keeps every event, for a test to read while the game goes on.

use sandtable_core::Observer;
use std::cell::RefCell;
use std::rc::Rc;

/// Its copies share one list of events: give one to the game, and keep one.
pub struct Witness<Event>(Rc<RefCell<Vec<Event>>>);

impl<Event> Witness<Event> {
    /// Removes the events so far, and gives them.
    pub fn take(&self) -> Vec<Event> {
        self.0.take()
    }
}

impl<Event: Clone> Witness<Event> {
    /// The events so far.
    pub fn events(&self) -> Vec<Event> {
        self.0.borrow().clone()
    }
}

impl<Event> Default for Witness<Event> {
    fn default() -> Self {
        Witness(Rc::default())
    }
}

impl<Event> Clone for Witness<Event> {
    fn clone(&self) -> Self {
        Witness(Rc::clone(&self.0))
    }
}

impl<Event: Clone> Observer<Event> for Witness<Event> {
    fn notice(&mut self, event: &Event) {
        self.0.borrow_mut().push(event.clone());
    }
}
