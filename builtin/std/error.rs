//! The trait of errors, and boxing them.

use crate::any::TypeId;
use crate::fmt::{self, Debug, Display};

pub trait Error: Debug + Display {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        None
    }

    /// For downcasting. It is not to be overridden.
    fn error_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}

impl<E: Error> Error for Box<E> {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        E::source(&**self)
    }
}

impl<E: ?Sized + Error> Error for &E {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        E::source(&**self)
    }
}

struct Message(String);

impl Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

error_message!(Message, |message| &message.0);

// `Send` and `Sync` hold for every type, so `dyn Error + Send + Sync` is `dyn Error`.
conversions! {
    [E: Error] E => Box<dyn Error>, |error| Box::<E>::new(error);
    [] String => Box<dyn Error>, |text| Box::<Message>::new(Message(text));
    [] &str => Box<dyn Error>, |text| Box::<Message>::new(Message(String::from(text)));
}
