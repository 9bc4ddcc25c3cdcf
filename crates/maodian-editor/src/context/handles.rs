//! Handles to the chrome's widgets. Their ids are looked up once, so a wrong id stops the editor at its start.

use super::Context;
use crate::model::fault::Result;

/// The widgets of the chrome that one module works with. Declare them with `handles!`.
pub(crate) trait Handles: Copy + 'static {
    /// Looks the widgets up by their ids.
    fn find(context: &Context) -> Result<Self>;

    /// Finds the widgets and keeps them. A module calls it as it is installed, once its layout is open.
    fn install(context: &mut Context) -> Result {
        let handles = Self::find(context)?;
        *context.state::<Option<Self>>() = Some(handles);
        Ok(())
    }

    /// The widgets that `install` found.
    fn of(context: &Context) -> Self {
        context.peek::<Option<Self>>().copied().flatten().expect("a module installs its handles before it uses them")
    }
}

/// Declares a struct of [`Handles`]. Each field is named after the id of its widget.
macro_rules! handles {
    ($visibility:vis struct $name:ident { $($id:ident,)* }) => {
        #[derive(Clone, Copy)]
        $visibility struct $name {
            $($visibility $id: maodian::WidgetId,)*
        }

        impl $crate::context::handles::Handles for $name {
            fn find(context: &$crate::context::Context) -> $crate::model::fault::Result<Self> {
                Ok(Self { $($id: context.find(stringify!($id))?,)* })
            }
        }
    };
}
pub(crate) use handles;
